import type { Line } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { quote } from "../../snapshot/style.js";
import { isTitle, wordsOf } from "../../snapshot/text/line-parts.js";
import { groupName } from "../../snapshot/text/line-text.js";

const PLACE_LENGTH = 60;
const NEIGHBOUR_LENGTH = 32;

/** Whether a title rules a line that follows it. */
function rules(title: Line, line: Line): boolean {
  if (title.kind !== "heading") return title.depth < line.depth;
  if (title.depth !== line.depth) return title.depth < line.depth;
  const section = title.sections?.at(-1);
  if (section !== undefined && !line.sections?.includes(section)) return false;
  return line.kind !== "heading" || line.level > title.level;
}

/** A heading in a section of its own hides the outer one only until that section ends. */
const outlasts = (title: Line, line: Line): boolean =>
  rules(title, line) ||
  (title.kind === "heading" &&
    line.kind === "heading" &&
    title.depth === line.depth &&
    (line.sections?.length ?? 0) > (title.sections?.length ?? 0) &&
    rules(title, { ...line, kind: "flow" }));

/** Where the lines passed so far have led: the groups and headings around the next line, and the line before it. */
export class PlaceTracker {
  private titles: Line[] = [];
  private last: Line | undefined;
  /** The first line of each record around the last line. */
  private leads: Line[] = [];

  /** Passes all these lines. Only those of the last record can be the lead of a later line. */
  constructor(lines: Line[] = []) {
    const recordOf = (line: Line | undefined): number | undefined => line?.records?.[0]?.[1];
    const record = recordOf(lines.at(-1));
    const start = lines.findLastIndex((line) => record === undefined || recordOf(line) !== record);
    for (let at = 0; at < start; at++) this.passTitle(lines[at] as Line);
    for (const line of lines.slice(Math.max(0, start))) this.pass(line);
  }

  pass(line: Line): void {
    this.passTitle(line);
    const { last, leads } = this;
    this.leads =
      line.records?.map(([, node], level) => (last?.records?.[level]?.[1] === node ? (leads[level] as Line) : line)) ??
      [];
    this.last = line;
  }

  private passTitle(line: Line): void {
    const stays = (title: Line): boolean => outlasts(title, line);
    if (!this.titles.every(stays)) this.titles = this.titles.filter(stays);
    if (isTitle(line)) this.titles.push(line);
  }

  /** The group or the heading that a line is under. */
  titleOf(line: Line): Line | undefined {
    return this.titles.findLast((title) => rules(title, line));
  }

  /** The first line of the record that a line is a later line of. */
  leadOf(line: Line): Line | undefined {
    return this.leads.findLast(
      (lead, level) => lead.records?.[level]?.[1] === line.records?.[level]?.[1] && wordsOf(lead) !== "",
    );
  }

  /** `in section "Cart", after [ab123]`. With `inFull`, it names what a line follows even if that is only text. */
  text(line: Line, inFull: boolean): string {
    const title = this.titleOf(line);
    const lead = this.leadOf(line);
    const { last } = this;
    const isNear = last !== undefined && last !== title && (!title || rules(title, last));
    const control = isNear ? controlsOf([last]).at(-1) : undefined;
    const words = isNear && inFull && wordsOf(last) && quote(shorten(wordsOf(last), NEIGHBOUR_LENGTH));
    const neighbour = [control && `[${control.element.ref}]`, last !== lead && words].filter(Boolean).join(" ");
    const parts = [
      title && titleText(title),
      lead && lead !== title && `at ${quote(shorten(wordsOf(lead), NEIGHBOUR_LENGTH))}`,
      neighbour ? `after ${neighbour}` : inFull && !isNear && "at the start",
    ];
    return parts.filter(Boolean).join(", ");
  }
}

export function titleText(line: Line): string {
  const label = shorten(wordsOf(line), PLACE_LENGTH);
  if (line.kind === "heading") return `under ${quote(label)}`;
  return `in ${groupName({ role: line.kind === "group" ? line.role : "frame", label })}`;
}

/** A shorter number is a count. */
const IDENTIFIER = /\d{3,}|(?<=#|[A-Z]-)\d+/g;

function titleOver(lines: Line[], ref: string): string {
  const place = new PlaceTracker();
  for (const line of lines) {
    if (line.pieces.some((piece) => piece.type === "control" && piece.element.ref === ref)) {
      const title = place.titleOf(line);
      return title && !title.ticking ? wordsOf(title) : "";
    }
    place.pass(line);
  }
  return "";
}

/**
 * The title that a control now stands under, if that names another record than before, as "Invoice 2001" does.
 * A pane may be reused for another record, and keep its buttons.
 */
export function newRecordOver(ref: string, before: Line[], after: Line[]): string | undefined {
  const [old, now] = [titleOver(before, ref), titleOver(after, ref)];
  return old !== now && old.replace(IDENTIFIER, "0") === now.replace(IDENTIFIER, "0") ? now : undefined;
}
