import type { ChangePictures, ComparisonResult } from "../compare/format.js";
import type { OutlinedPicture } from "../explore/protocol/observed.js";
import { documentOf } from "./document.js";

export interface ComparisonData {
  comparison: ComparisonResult;
  /** By the id of a picture, which is its change's id and its side: `c1-before`. */
  boxes: Record<string, OutlinedPicture["boxes"]>;
}

export function comparisonReportOf(comparison: ComparisonResult, pictures: ChangePictures): Iterable<string> {
  const all = comparison.changes.flatMap(({ id }) =>
    Object.entries(pictures.get(id) ?? {}).flatMap(([side, picture]) =>
      picture ? { id: `${id}-${side}`, ...picture } : [],
    ),
  );
  const data: ComparisonData = { comparison, boxes: Object.fromEntries(all.map(({ id, boxes }) => [id, boxes])) };
  return documentOf(
    "comparison",
    data,
    all.map(({ id, jpeg }) => [id, Buffer.from(jpeg, "base64")]),
  );
}
