// The stable profile: which lines are noise. It only chooses among lines, so it cannot touch the page or a ref.
import type { Line, Piece } from "../model/line.js";
import type { PlanningProfile } from "../model/reading.js";
import { groupBy } from "./group-by.js";
import { withoutEchoes } from "./text/echoes.js";

export const isDecorative = (piece: Piece): boolean => piece.type === "image" && piece.decorative === true;

/** The lines that a profile shows. */
export function linesIn(profile: PlanningProfile, all: Line[]): Line[] {
  const lines = withoutEchoes(all);
  if (profile === "default") return lines;
  const adverts = groupBy(
    lines.flatMap(({ ad }) => ad ?? []),
    ({ marker }) => marker,
  );
  const repeated = new Set(
    [...adverts].filter(([, marks]) => marks.some(({ node }) => node !== marks[0]?.node)).map(([marker]) => marker),
  );
  const isNoise = (line: Line): boolean => {
    if (line.kind === "frame") return line.tiny && line.label === "";
    if (line.kind === "flow" && line.pieces.every(isDecorative)) return true;
    if (line.pieces.some((piece) => piece.type === "control")) return false;
    return line.ad !== undefined && !line.ad.holdsControl && repeated.has(line.ad.marker);
  };
  return lines.filter((line) => !isNoise(line));
}
