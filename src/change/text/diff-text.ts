// Writes the edits between two readings as the few lines that a reader needs.
import { withoutPlace } from "../../model/element.js";
import type { Line } from "../../model/line.js";
import type { StateChange } from "../../model/outcome.js";
import { shorten } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { count, quote, type Style } from "../../snapshot/style.js";
import { controlHead } from "../../snapshot/text/control-text.js";
import type { WrittenLine } from "../../snapshot/text/layout.js";
import { type ListRecord, wordsOf } from "../../snapshot/text/line-parts.js";
import { nest } from "../../snapshot/text/nesting.js";
import { allEditsOf, type Edit, isChange, type LineAlignment } from "../diff/align.js";
import { detailText } from "../diff/element-diff.js";
import { type SiftedList, siftedLists } from "../diff/records.js";
import { type HunkInput, HunkWriter } from "./hunk-text.js";
import { PlaceTracker } from "./place.js";

/** So few records that stayed are named, and more are only counted. */
const KEPT_NAMED = 5;
const KEPT_LENGTH = 40;
/** An app that puts its place in every link changes them all at once. */
const TARGETS_NAMED = 3;

/** Edits that follow each other under one title. */
interface Hunk {
  title: Line | undefined;
  place: string;
  edits: Edit[];
}

/** Changes of state come first, since they stand under no place. */
export function diffText(input: HunkInput): WrittenLine[] {
  const writer = new HunkWriter(input);
  const lists = new Map(siftedLists(input.alignment).map((list) => [list.lastEdit, list]));
  const out: WrittenLine[] = stateLines(input).map((text) => ({ text }));
  const unseen = new Set(
    lists.size > 0
      ? allEditsOf(input.alignment).flatMap((edit) =>
          edit.op === "same" && input.wasLeftOut(edit.old) ? edit.line : [],
        )
      : [],
  );
  let lastPlace = "";
  for (const { place, edits } of hunksOf(input.alignment, writer)) {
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
    for (const list of edits.flatMap((edit) => lists.get(edit) ?? []))
      out.push(...keptLines(list, unseen, input.style));
  }
  return out;
}

const hasOnlyShifted = ({ before, element, changes }: StateChange): boolean =>
  changes.length === 1 && before.hint !== element.hint && withoutPlace(before.hint) === withoutPlace(element.hint);

function stateLines({ diff, after, style, alignment }: HunkInput): string[] {
  if (diff.stateChanged.length === 0) return [];
  const changes = new Map(diff.stateChanged.map(({ element, changes }) => [element.ref, changes]));
  const isRetargeted = ({ element, changes }: StateChange): boolean =>
    !style.urls && changes.every((text) => text === detailText("href", element));
  const retargeted = diff.stateChanged.filter(isRetargeted);
  const areMany = retargeted.length > TARGETS_NAMED;
  if (areMany) for (const { element } of retargeted) changes.delete(element.ref);
  // What comes or goes shifts all the shapes after it.
  if (alignment.edits.some(isChange))
    for (const { element } of diff.stateChanged.filter(hasOnlyShifted)) changes.delete(element.ref);
  const lines = controlsOf(after).flatMap((control) => {
    const newTarget = style.urls ? undefined : detailText("href", control.element);
    const texts = changes.get(control.element.ref)?.map((text) => (text === newTarget ? "link target changed" : text));
    return texts ? `~ ${controlHead(control)}: ${texts.join(", ")}` : [];
  });
  return areMany ? [...lines, `~ ${retargeted.length} links have new targets`] : lines;
}

function hunksOf({ before, after, start, edits }: LineAlignment, writer: HunkWriter): Hunk[] {
  if (!edits.some(isChange)) return [];
  const places = { removed: new PlaceTracker(before.slice(0, start)), added: new PlaceTracker(after.slice(0, start)) };
  /** For the lines of the old page that have stayed, their lines in the new one. */
  const successors = new Map<Line | undefined, Line>();
  for (let at = 0; at < start; at++)
    if (!Object.is(before[at], after[at])) successors.set(before[at], after[at] as Line);
  const hunks: Hunk[] = [];
  let hunk: Hunk | undefined;
  let own = new Set<Line | undefined>();
  for (const edit of edits) {
    const { op, line } = edit;
    if (op === "same") {
      hunk = undefined;
      places.removed.pass(edit.old);
      places.added.pass(line);
      successors.set(edit.old, line);
      continue;
    }
    const place = places[op];
    const found = place.titleOf(line);
    const title = successors.get(found) ?? found;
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

/** The records that have stayed, and that no text has shown, are written out. */
function keptLines({ kept, total }: SiftedList, unseen: ReadonlySet<Line>, style: Style): WrittenLine[] {
  const isUnseen = ({ lines }: ListRecord): boolean => lines.some((line) => unseen.has(line));
  const [shown, others] = [kept.filter((record) => !isUnseen(record)), kept.filter(isUnseen)];
  const nameOf = (lines: Line[]): string => quote(shorten(lines.map(wordsOf).join(" ").trim(), KEPT_LENGTH));
  const isFew = shown.length > 0 && shown.length <= KEPT_NAMED;
  const names = isFew ? `: ${shown.map(({ lines }) => nameOf(lines)).join(", ")}` : "";
  const more = others.length > 0 ? `; ${others.length} that were left out follow` : "";
  const lines = nest([...new Set(others.flatMap(({ lines }) => lines))], style);
  return [
    { text: `= the list now has ${count(total, "item")}, ${shown.length} of them as before${names}${more}` },
    ...lines.map(({ line, text }) => ({ line, text: `= ${text}` })),
  ];
}
