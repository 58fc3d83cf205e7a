// Chooses what a long text keeps: the page's structure, what is on the screen, and the first few of each long list.

import type { Line } from "../../model/line.js";
import { FIELD_ROLES } from "../../model/roles.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import type { WrittenLine } from "../../snapshot/text/layout.js";
import { isTitle, type ListRecord, recordsOf } from "../../snapshot/text/line-parts.js";
import { estimateTokens } from "../../snapshot/text/tokens.js";
import { runsOf } from "./runs.js";

/** A list keeps this many records, and more of them while they fit in `LIST_SHARE` of the budget, as a menu's do. */
const FIRST_RECORDS = 3;
const LIST_SHARE = 0.15;
/** About what the line costs that stands for a gap. A smaller gap is written out. */
const GAP_TOKENS = 20;
/** The headings of a long document must leave room for what is on the screen. */
const STRUCTURE_SHARE = 0.4;
/** Less is too little for a picture of the page, and goes to its alerts and dialogs alone. */
export const LEAST_TOKENS = 100;
const ANNOUNCING_ROLES = /^(?:alert|status|dialog|alertdialog)$/;
const LANDMARKS = /^(?:main|banner|navigation|complementary|contentinfo|search|form|region)$/;
const MAIN_LEVEL = 2;
const DIALOG_BUTTONS = 3;
const FORM_ROLES = new Set([...FIELD_ROLES, "button", "tab"]);

interface OverviewInput {
  tokens: number;
  /** Without it, every line counts as being on the screen. */
  onScreen?: ReadonlySet<Line>;
  /** It will be folded, and so costs next to nothing. */
  isKnown?(line: Line): boolean;
  wasLeftOut?(line: Line): boolean;
}

/** From the most wanted. The others are left out. */
const RANKS = ["way out", "announced", "structure", "on screen", "form", "subheading"] as const;

type Rank = (typeof RANKS)[number] | undefined;

const costOf = ({ text, line }: WrittenLine, isKnown?: OverviewInput["isKnown"]): number =>
  line && isKnown?.(line) ? 0 : estimateTokens(text) + 1;

/** Whether all of a text fits. A huge one is not measured to its end. */
export function fitsWhole(written: WrittenLine[], tokens: number, isKnown?: OverviewInput["isKnown"]): boolean {
  let left = tokens;
  return written.every((one) => {
    left -= costOf(one, isKnown);
    return left >= 0;
  });
}

/** The lines to leave out. */
export function surplusOf(written: WrittenLine[], input: OverviewInput): Set<WrittenLine> {
  const ranks = ranksOf(written, input);
  const kept = fitsWhole(written, input.tokens, input.isKnown)
    ? written.map(({ line }, at) => ranks[at] !== undefined || !line || !input.wasLeftOut?.(line))
    : fill(written, ranks, input);
  const gaps = runsOf(written, (_, at) => kept[at]).flatMap(({ kind, items }) => (kind ? [] : [items]));
  const isWorthIt = (gap: WrittenLine[]): boolean =>
    gap.length > GAP_TOKENS || gap.reduce((sum, one) => sum + costOf(one), 0) > GAP_TOKENS;
  return new Set(gaps.filter(isWorthIt).flat());
}

/** Takes lines rank by rank, from the top, for as long as they and the gaps between them fit. */
function fill(written: WrittenLine[], ranks: Rank[], { tokens, isKnown }: OverviewInput): boolean[] {
  const kept = written.map(() => false);
  let left = tokens - GAP_TOKENS;
  for (const rank of RANKS) {
    const floor = rank === "structure" ? left - tokens * STRUCTURE_SHARE : 0;
    for (const [at, one] of written.entries()) {
      if (ranks[at] !== rank) continue;
      const gapsMade = Number(kept[at - 1] === false) + Number(kept[at + 1] === false) - 1;
      const cost = costOf(one, isKnown) + gapsMade * GAP_TOKENS;
      if (cost > left - Math.max(0, floor)) break;
      kept[at] = true;
      left -= cost;
    }
  }
  return kept;
}

function ranksOf(written: WrittenLine[], { tokens, onScreen }: OverviewInput): Rank[] {
  const late = lateLines(written, tokens * LIST_SHARE);
  const ways = waysOut(written);
  let announcedFrom: number | undefined;
  return written.map(({ line }): Rank => {
    if (!line) return "on screen";
    if (announcedFrom !== undefined && line.depth <= announcedFrom) announcedFrom = undefined;
    if (line.kind === "group" && (line.modal || ANNOUNCING_ROLES.test(line.role))) announcedFrom ??= line.depth;
    if (ways.has(line)) return "way out";
    if (late.has(line)) return undefined;
    if (announcedFrom !== undefined || controlsOf([line]).some(({ element }) => ANNOUNCING_ROLES.test(element.role)))
      return "announced";
    if (tokens < LEAST_TOKENS) return undefined;
    const isMinor =
      line.kind === "heading" ? line.level > MAIN_LEVEL : line.kind === "group" && !LANDMARKS.test(line.role);
    if (isTitle(line) && !isMinor) return "structure";
    if (onScreen?.has(line) ?? true) return "on screen";
    if (line.kind === "heading") return "subheading";
    const isOfForm = !line.records && controlsOf([line]).some(({ element }) => FORM_ROLES.has(element.role));
    return isOfForm ? "form" : undefined;
  });
}

/** The title of each dialog, and its last few buttons, which confirm or leave it. */
function waysOut(written: WrittenLine[]): Set<Line> {
  const dialogs: { title: Line; buttons: Line[] }[] = [];
  let open: (typeof dialogs)[number] | undefined;
  for (const { line } of written) {
    if (!line) continue;
    if (open && line.depth <= open.title.depth) open = undefined;
    if (line.kind === "group" && line.role.endsWith("dialog")) {
      open = { title: line, buttons: [] };
      dialogs.push(open);
    } else if (line.kind === "flow" && controlsOf([line])[0]?.element.role === "button") open?.buttons.push(line);
  }
  return new Set(dialogs.flatMap(({ title, buttons }) => [title, ...buttons.slice(-DIALOG_BUTTONS)]));
}

/** The lines of the records that come after the first few of their list. */
function lateLines(written: WrittenLine[], listTokens: number): Set<Line> {
  const texts = new Map(written.flatMap(({ line, text }) => (line ? [[line, text] as const] : [])));
  const isChosen = ({ lines }: ListRecord): boolean =>
    controlsOf(lines).some(({ element }) => element.current || element.selected);
  const late = new Set<Line>();
  for (const records of groupBy(recordsOf([...texts.keys()]), ({ list }) => list).values()) {
    let left = listTokens;
    const first = records.findIndex(({ lines }, index) => {
      for (const line of lines) left -= estimateTokens(texts.get(line) as string) + 1;
      return index >= FIRST_RECORDS && left < 0;
    });
    // A count in the place of one or two records saves little.
    if (first < 0 || records.length - first < FIRST_RECORDS) continue;
    for (const record of records.slice(first).filter((one) => !isChosen(one)))
      for (const line of record.lines) late.add(line);
  }
  return late;
}
