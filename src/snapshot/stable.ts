import type { Line, Piece } from "../model/line.js";
import type { PlanningProfile } from "../model/reading.js";
import { groupBy } from "./group-by.js";
import { isPassive } from "./text/control-text.js";

export const isDecorative = (piece: Piece): boolean => piece.type === "image" && piece.decorative === true;

/** The page after one outcome is the page before the next. */
const shown: Record<PlanningProfile, WeakMap<Line[], Line[]>> = { default: new WeakMap(), stable: new WeakMap() };

/** The lines that a profile shows. */
export function linesIn(profile: PlanningProfile, all: Line[]): Line[] {
  const lines =
    shown[profile].get(all) ?? (profile === "default" ? withoutEchoes(all) : withoutNoise(linesIn("default", all)));
  shown[profile].set(all, lines);
  return lines;
}

function withoutNoise(lines: Line[]): Line[] {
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

/** A shorter label may equal the text after it by chance. */
const SPELLED_LENGTH = 20;

/** Without the text that the label of a clickable card has just said. */
function withoutEchoes(lines: Line[]): Line[] {
  let unsaid = "";
  return lines.filter((line) => {
    const first = line.kind === "flow" ? line.pieces[0] : undefined;
    const element = first?.type === "control" && first.element;
    if (element) {
      if (isPassive(element) && element.label.length >= SPELLED_LENGTH) unsaid = `${element.label} `;
      return true;
    }
    const isEcho = first?.type === "text" && unsaid.startsWith(`${first.text} `);
    unsaid = isEcho ? unsaid.slice(first.text.length + 1) : "";
    return !isEcho;
  });
}
