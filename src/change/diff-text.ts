// Writes the edits between two readings as the few lines that a reader needs.
import type { Line } from "../model/line.js";
import { shorten } from "../model/words.js";
import { controlsOf } from "../snapshot/assemble.js";
import { controlHead } from "../snapshot/control-text.js";
import type { WrittenLine } from "../snapshot/layout.js";
import { wordsOf } from "../snapshot/line-parts.js";
import { count, quote } from "../snapshot/style.js";
import type { Edit } from "./align.js";
import { detailText } from "./element-diff.js";
import { type Comparison, HunkWriter } from "./hunk-text.js";
import { PlaceTracker } from "./place.js";
import { type SiftedList, siftedLists } from "./records.js";

/** So few records that stayed are named, and more are only counted. */
const KEPT_NAMED = 5;
const KEPT_LENGTH = 40;

/** Edits that follow each other under one title. */
interface Hunk {
  title: Line | undefined;
  place: string;
  edits: Edit[];
}

/** Changes of state come first, since they stand under no place. `after` is all lines that the page now has. */
export function diffText(comparison: Comparison & { after: Line[] }): WrittenLine[] {
  const writer = new HunkWriter(comparison);
  const lists = new Map(siftedLists(comparison.edits).map((list) => [list.lastEdit, list]));
  const out: WrittenLine[] = stateLines(comparison).map((text) => ({ text }));
  let lastPlace = "";
  for (const { place, edits } of hunksOf(comparison.edits, writer)) {
    const lines = writer.write(edits);
    if (lines.length > 0) {
      // A hunk with no place of its own must not seem to stand under the last one's.
      const heading = needsPlace(edits, writer) ? place : "";
      if (heading ? heading !== lastPlace : lastPlace && !lastPlace.startsWith(place || "\n")) {
        lastPlace = heading;
        out.push({ text: `${heading || "elsewhere"}:` });
      }
    }
    for (const line of lines) out.push(line);
    for (const list of edits.flatMap((edit) => lists.get(edit) ?? [])) out.push({ text: keptText(list) });
  }
  return out;
}

function stateLines({ diff, after, style }: Comparison & { after: Line[] }): string[] {
  if (diff.stateChanged.length === 0) return [];
  const changes = new Map(diff.stateChanged.map(({ element, changes }) => [element.ref, changes]));
  return controlsOf(after).flatMap((control) => {
    const newTarget = style.urls ? undefined : detailText("href", control.element);
    const texts = changes.get(control.element.ref)?.map((text) => (text === newTarget ? "link target changed" : text));
    return texts ? `~ ${controlHead(control)}: ${texts.join(", ")}` : [];
  });
}

function hunksOf(edits: Edit[], writer: HunkWriter): Hunk[] {
  const places = { removed: new PlaceTracker(), added: new PlaceTracker() };
  /** For each title of the old page that has stayed, its line in the new one. */
  const titles = new Map<Line | undefined, Line>();
  const hunks: Hunk[] = [];
  let hunk: Hunk | undefined;
  let own = new Set<Line | undefined>();
  for (const edit of edits) {
    const { op, line } = edit;
    if (op === "same") {
      hunk = undefined;
      places.removed.pass(edit.old);
      places.added.pass(line);
      if (line.kind !== "flow") titles.set(edit.old, line);
      continue;
    }
    const place = places[op];
    const found = place.titleOf(line);
    const title = titles.get(found) ?? found;
    const hasMoved = writer.hasMoved(edit);
    if (
      !hunk ||
      (title !== hunk.title && !own.has(title)) ||
      (hasMoved && op === "added" && hunk.edits.at(-1)?.op === "removed")
    ) {
      hunk = { title, place: place.text(line, hasMoved), edits: [] };
      hunks.push(hunk);
      own = new Set();
    }
    hunk.edits.push(edit);
    own.add(line);
    place.pass(line);
  }
  return hunks;
}

/** A removed control is placed by its ref, and a dialog or a menu at the top level floats over the page. */
function needsPlace(hunk: Edit[], writer: HunkWriter): boolean {
  const floats =
    hunk.every(({ line }, index) => line.kind === "group" || (index > 0 && line.depth > 0)) &&
    hunk[0]?.line.depth === 0;
  return (
    !floats &&
    hunk.some((edit) => edit.op === "added" || (controlsOf([edit.line]).length === 0 && !writer.hasMoved(edit)))
  );
}

function keptText({ kept, total }: SiftedList): string {
  const nameOf = (lines: Line[]): string => quote(shorten(lines.map(wordsOf).join(" ").trim(), KEPT_LENGTH));
  const names = kept.length <= KEPT_NAMED ? `: ${kept.map(({ lines }) => nameOf(lines)).join(", ")}` : "";
  return `= the list now has ${count(total, "item")}, ${kept.length} of them as before${names}`;
}
