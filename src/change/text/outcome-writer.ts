import { spliceOf } from "../../model/common-ends.js";
import type { Line, Snapshot } from "../../model/line.js";
import type { ElementDiff, Outcome, PageEvents } from "../../model/outcome.js";
import type { PlanningProfile } from "../../model/reading.js";
import type { ActionName } from "../../model/step.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { linesIn } from "../../snapshot/stable.js";
import { count, type Style, targetText } from "../../snapshot/style.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { lineText, NOTICE, pageText } from "../../snapshot/text/line-text.js";
import { type Edit, keyOf, type LineAlignment, linesOf, withoutTicks } from "../diff/align.js";
import { diffElements } from "../diff/element-diff.js";
import { alignRecords } from "../diff/records.js";
import { isSamePage } from "../told.js";
import type { BatchStep } from "./batch-text.js";
import { type Budget, Condenser, type FoldedPage, folded, isBrief } from "./condenser.js";
import { diffText } from "./diff-text.js";
import { eventsText, NO_EVENTS, timesSaid, warningsText, withoutGoodReads } from "./events.js";
import { fitsWhole } from "./overview.js";
import { isProse, runsOf } from "./runs.js";
import { viewText, withLooks } from "./view-text.js";

export const NOT_SETTLED = "not settled, still waiting for";
const TICKS_WRITTEN = 3;
/** On a new page, this many lines in a row that the last page had too are written as one. */
const SHARED_RUN = 4;
/** So few lines say what went as well as what is there, and that is worth more than a shorter text. */
const FEW_CHANGES = 8;

interface OutcomeInput {
  /** What was done, such as `click button "Save"`. */
  cause: string | undefined;
  action?: ActionName;
  before: Snapshot | undefined;
  after: Snapshot;
  events?: PageEvents;
  pending?: string[];
  profile: PlanningProfile;
  budget?: Budget;
}

type WrittenOutcome = Pick<Outcome, "diff" | "lines" | "addedText" | "text" | "notes"> &
  Pick<BatchStep, "isNothing" | "notesIn">;

/** How two snapshots differ. */
interface SnapshotDiff {
  alignment: LineAlignment;
  /** Its edits without the `ticks`. */
  edits: Edit[];
  ticks: Line[];
  diff: ElementDiff;
  style: Style;
  newPage: boolean;
  /** Its address or its title has changed. */
  moved: boolean;
}

/** Tells what changed from one snapshot to the next, and of that only what the caller has not been given before. */
export class OutcomeWriter {
  constructor(private readonly condenser = new Condenser()) {}

  async write(input: OutcomeInput): Promise<WrittenOutcome> {
    const { before, after, profile, events = NO_EVENTS, pending = [] } = input;
    const style: Style = { profile, urls: false, base: after.url };
    const { went, came } = spliceOf(before?.lines ?? [], after.lines);
    const controls = diffElements(controlsOf(went), controlsOf(came));
    const diff = withLooks(controls, events.view);
    const alignment = alignRecords(linesIn(profile, before?.lines ?? []), linesIn(profile, after.lines));
    const textsOf = (op: Edit["op"]): string[] => linesOf(alignment.edits, op).map((line) => lineText(line, style));
    const lines = { added: textsOf("added"), removed: textsOf("removed") };

    const { edits, ticks } = withoutTicks(alignment.edits);
    const newPage = !before || !isSamePage(before, after);
    const page = pageText(after, style);
    const moved = !before || newPage || pageText(before, style) !== page;
    const isQuiet = !moved && edits.every(({ op }) => op === "same") && controls.stateChanged.length === 0;
    const view = newPage ? [] : viewText(events.view, input.action, isQuiet);
    const textOf = (some: PageEvents): string[] => [
      ...eventsText(some, style, (message) => timesSaid(after.lines, message) > 0),
      ...view,
    ];
    const happened = textOf(events);
    const isNothing = isQuiet && happened.length + diff.stateChanged.length === 0;
    const waiting = pending.length > 0 ? [`${NOT_SETTLED} ${pending.join("; ")}`] : [];
    const eventsIn = (brief: boolean): string[] => {
      if (isNothing) return warningsText(events);
      // On a quiet page, the reads may be all that has happened.
      return brief && !isQuiet ? textOf(withoutGoodReads(events)) : happened;
    };
    const notesIn = (brief: boolean): string[] => [...waiting, ...eventsIn(brief)];
    const notes = eventsIn(isBrief(input.budget));
    const told = await this.changesText(input, { alignment, edits, ticks, diff, style, newPage, moved });
    const body = [...notes, ...told];
    const summary = summaryOf(input, diff, edits, !isNothing || ticks.length > 0);
    const text = [body.length > 0 ? `${summary} ${NOTICE}` : summary, ...waiting, ...body].join("\n");
    const addedText = linesOf(alignment.edits, "added").filter(isProse).map(wordsOf);
    return { diff, lines, addedText, text, notes: [...waiting, ...notes], notesIn, isNothing };
  }

  /** The changes, or the page itself if that is shorter. */
  private async changesText({ before, after, budget }: OutcomeInput, difference: SnapshotDiff): Promise<string[]> {
    const { alignment, edits, ticks, diff, style, newPage, moved } = difference;
    const shown = alignment.after;
    const { condenser } = this;
    const { given } = condenser;
    // A run that has only moved is not one that returns, so what leaves now is remembered afterwards.
    const returning = given.recurrences(newPage ? [] : linesOf(edits, "added"), style);
    const runOf = (line: Line): object | undefined => returning.get(line)?.run;
    const changes = [
      ...diffText({
        alignment: { ...alignment, edits },
        diff,
        style,
        runOf,
        wasLeftOut: (line) => given.isLeftOut(line),
        after: after.lines,
      }),
      ...ticksText(ticks, style).map((text) => ({ text })),
    ];
    const leave = (): void => given.remember(alignment.before, style);
    const whole = (): FoldedPage => condenser.recurring(shown, style, SHARED_RUN);
    const isShort = isBrief(budget) && before !== undefined;
    const page = pageText(after, style, isShort ? targetText(after.url, { ...style, base: before.url }) : undefined);
    if (newPage) leave();

    // Writing the page out is worth trying only when much of it changed.
    const isMuch = changes.length > (newPage ? 0 : Math.max(FEW_CHANGES, shown.length / 2));
    // Of a new page that is too long either way, an overview says more than the first of its changes.
    const isLong = newPage && budget !== undefined && !fitsWhole(changes, budget.tokens);
    const ownSize = size([newPage ? page : "", ...changes.map(({ text }) => text)]);
    const tried = isMuch ? whole() : undefined;
    if (tried && (isLong || size([page, ...folded(tried, style)]) < ownSize)) {
      // What leaves the same page is remembered only now, and more may then fold.
      if (!newPage) leave();
      const body = await condenser.page(newPage ? tried : whole(), after, style, budget);
      return [body.length === 0 && isShort ? `now at ${page}` : `${page} now reads:`, ...body];
    }
    const olds = newPage ? [] : alignment.edits.filter(({ op }) => op !== "added");
    for (const { kind, items } of runsOf(olds, ({ op }) => op))
      if (kind === "removed") given.remember(linesOf(items, kind), style);
    if (before !== after) given.follow(alignment);
    return [...(moved ? [`now at ${page}`] : []), ...condenser.changes(changes, after, budget)];
  }
}

const size = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length + 1, 0);

function summaryOf(
  { cause, before, after, budget }: OutcomeInput,
  diff: ElementDiff,
  edits: Edit[],
  hasBody: boolean,
): string {
  if (isBrief(budget) && before?.document !== after.document) return `${cause ? `${cause}: ` : ""}page loaded.`;
  const tallies = [
    [diff.added.length, "added"],
    [diff.removed.length, "removed"],
    [diff.stateChanged.length, "changed"],
  ] as const;
  const parts = tallies
    .filter(([number]) => number > 0)
    .map(([number, verb], index) => `${index === 0 ? count(number, "control") : number} ${verb}`);
  if (parts.length === 0 && edits.some(({ op }) => op !== "same"))
    parts.push(isReordering(edits) ? "order changed" : "text changed");
  if (before?.document !== after.document) parts.unshift("page loaded");
  else if (before.url !== after.url) parts.unshift("address changed");
  else if (before.title !== after.title) parts.push("title changed");
  const result = parts.join(", ") || (hasBody ? "no control changed" : "nothing changed");
  return `${cause ? `${cause}: ` : ""}${result}.`;
}

function isReordering(edits: Edit[]): boolean {
  const keysOf = (op: Edit["op"]): string => String(linesOf(edits, op).map(keyOf).sort());
  return keysOf("added") === keysOf("removed");
}

function ticksText(ticks: Line[], style: Style): string[] {
  if (ticks.length === 0) return [];
  const more = ticks.length - TICKS_WRITTEN;
  return [
    `numbers that change by themselves${more > 0 ? `, in ${ticks.length} lines such as` : ""}:`,
    ...ticks.slice(0, TICKS_WRITTEN).map((line) => `~ ${lineText(line, style)}`),
  ];
}
