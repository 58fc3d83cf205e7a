// What one version shows after an action and the other does not. Wrappers that split or join lines make no difference.
import { likeness } from "../../effect/difference.js";
import { withoutNumbers } from "../../effect/marks.js";
import type { Noise } from "../../effect/noise.js";
import { shownText } from "../../effect/text.js";
import { CELL, type Effect, type Shown } from "../../model/effect.js";
import { MASK } from "../../model/element.js";
import { namesControl, type Target } from "../../model/target.js";
import { shorten } from "../../model/words.js";
import { groupBy } from "../../snapshot/group-by.js";
import { quote } from "../../snapshot/style.js";
import { targetText } from "../../snapshot/targets/text.js";
import { type Contrast, contrastOf } from "./contrast.js";
import { areAlike, isNumeric, keysOf, spansOf } from "./spans.js";

/** A line is sought among this many of the other side's unmatched lines, so that the cost grows only with the page. */
const WINDOW = 40;
/** A wrapper joins at most this many lines. */
const MOST_JOINED = 8;
/** More controls in a row are another part of the page, and not the old ones with new labels. */
const MOST_RENAMED = 3;
const LEAST_LIKENESS = 0.45;
const LONGEST_QUOTE = 90;

interface ShownLine {
  shown: Shown;
  index: number;
  text: string;
  partner?: ShownLine;
}

const linesOf = (shows: Shown[] = []): ShownLine[] =>
  shows.map((shown, index) => ({ shown, index, text: shownText({ ...shown, section: undefined }) }));

const unmatched = (lines: ShownLine[]): ShownLine[] => lines.filter(({ partner }) => !partner);

const nameOfShown = (shown: Shown): string =>
  namesControl(shown) ? targetText(targetOfShown(shown)) : quote(shorten(shown.text ?? "", LONGEST_QUOTE));

const targetOfShown = ({ role, label, beside, placeholder, text, url, frame }: Shown): Target => ({
  ...{ role, label, beside, placeholder, frame },
  text: text?.replaceAll(CELL, " "),
  url: (label ?? beside ?? placeholder) === undefined ? url : undefined,
});

const wordsOf = ({ text, label, beside, placeholder }: Shown): string | undefined =>
  text?.split(CELL)[0] ?? label ?? beside ?? placeholder;

/** Whether it can be expected to be absent: the page had nothing like it before, and it has words to be known by. */
const isUnique = (shown: Shown): boolean => !shown.again && (wordsOf(shown) ?? shown.url) !== undefined;

export function contrastPages(before: Effect, after: Effect, noise: Noise): Contrast[] {
  const [old, now] = [linesOf(before.shows), linesOf(after.shows)];
  const equals = groupBy(now, ({ text }) => text);
  for (const line of old) match(line, equals.get(line.text)?.shift());
  const order = contrastOrder(old);
  matchBest(old, now, (a, b) => Number(areAlike(a.text, b.text, noise)));
  matchJoined(old, now);
  matchJoined(now, old);
  const edited = [...matchBest(old, now, likenessOf), ...matchRenamed(old, now)];
  const near = (lines: ShownLine[], { index }: ShownLine): string | undefined =>
    lines
      .slice(Math.max(0, index - WINDOW), index)
      .flatMap(({ partner, shown }) => (partner && wordsOf(shown)) || [])
      .at(-1);
  // Of several equal lines, all have to be expected for one that is missing to show.
  const copies = groupBy(old, ({ text }) => text);
  const expected = ({ text }: ShownLine): Effect => ({ shows: copies.get(text)?.map(({ shown }) => shown) });
  const [wentRuns, cameRuns] = [runsIn(old), runsIn(now)];
  // A mask stands for a text that looked secret. Not every stored run has one there.
  const told = (lines: ShownLine[]): ShownLine[] => unmatched(lines).filter(({ shown }) => shown.text !== MASK);
  const gone = told(old);
  const neighbours = groupBy(gone, (line) => wentRuns.get(line));
  const went = gone.map((line) => {
    const among = neighbours.get(wentRuns.get(line))?.length;
    const outline = { before: wordsOf(line.shown), near: near(old, line) };
    const details = { before: line.text, expected: expected(line), outline, run: `went ${wentRuns.get(line)}` };
    const lost = line.shown.text ?? wordsOf(line.shown);
    return contrastOf("went", "page", `${nameOfShown(line.shown)} is gone`, { ...details, lost, among });
  });
  // A row that has stayed is listed only because its list has changed.
  const came = told(now)
    .filter(({ shown }) => !shown.kept)
    .map((line) => {
      const outline = { after: wordsOf(line.shown), near: near(now, line) };
      const details = {
        after: line.text,
        unexpected: isUnique(line.shown) ? targetOfShown(line.shown) : undefined,
        outline,
        run: `came ${cameRuns.get(line)}`,
      };
      return contrastOf("came", "page", `${nameOfShown(line.shown)} is new`, details);
    });
  const edits = edited.flatMap((line) => contrastEdit(line, line.partner as ShownLine, expected(line), noise));
  return [...went, ...edits, ...order, ...came, ...contrastRemovals(before, after)];
}

/** For each unmatched line, the index of the last matched one before it. */
function runsIn(lines: ShownLine[]): Map<ShownLine, number> {
  const runs = new Map<ShownLine, number>();
  let last = -1;
  for (const line of lines) {
    if (line.partner) last = line.index;
    else runs.set(line, last);
  }
  return runs;
}

function match(line: ShownLine, partner: ShownLine | undefined): void {
  if (!partner) return;
  line.partner = partner;
  partner.partner = line;
}

/** Matches the pairs with the best scores first, and gives the old lines that it has matched. */
function matchBest(old: ShownLine[], now: ShownLine[], scoreOf: (a: ShownLine, b: ShownLine) => number): ShownLine[] {
  const [left, right] = [unmatched(old), unmatched(now)];
  const pairs = left.flatMap((line, at) => {
    const middle = Math.round((at * right.length) / left.length);
    return right
      .slice(Math.max(0, middle - WINDOW), middle + WINDOW)
      .filter(({ shown }) => shown.role === line.shown.role)
      .map((other) => ({ line, other, score: scoreOf(line, other) }))
      .filter(({ score }) => score >= LEAST_LIKENESS);
  });
  for (const { line, other } of pairs.sort((a, b) => b.score - a.score))
    if (!line.partner && !other.partner) match(line, other);
  return left.filter(({ partner }) => partner);
}

/** A control is known by its name or by its address, and a text by its words. */
function likenessOf({ shown: a, text }: ShownLine, { shown: b, text: other }: ShownLine): number {
  if (withoutNumbers(text) === withoutNumbers(other)) return 1 + likeness(text, other);
  if (!namesControl(a)) return likeness(a.text ?? "", b.text ?? "");
  const [name, newName] = [a, b].map((shown) => wordsOf(shown) ?? "") as [string, string];
  return name === newName
    ? 1 + likeness(text, other)
    : Math.max(likeness(name, newName), Number(a.url !== undefined && a.url === b.url));
}

/** Matches the controls that stand just where others of their roles stood, and gives the old lines that it has matched. */
function matchRenamed(old: ShownLine[], now: ShownLine[]): ShownLine[] {
  const [wentRuns, cameRuns] = [runsIn(old), runsIn(now)];
  const places = groupBy(unmatched(now), (line) => now[cameRuns.get(line) ?? -1]?.partner);
  return [...groupBy(unmatched(old), (line) => old[wentRuns.get(line) ?? -1])].flatMap(([last, went]) => {
    const came = places.get(last) ?? [];
    const isRenamed = ({ shown: { role, label, url } }: ShownLine, at: number): boolean =>
      Boolean(label && came[at]?.shown.label) && role === came[at]?.shown.role && url === came[at]?.shown.url;
    if (went.length !== came.length || went.length > MOST_RENAMED || !went.every(isRenamed)) return [];
    for (const [at, line] of went.entries()) match(line, came[at]);
    return went;
  });
}

/** A row has the labels of its controls as cells. */
function renamesIn({ shown: old }: ShownLine, { shown: now }: ShownLine): Contrast["renames"] {
  const [was = [], is = []] = [old, now].map(({ text, label }) => (text ?? label)?.split(CELL));
  return was.length === is.length ? was.flatMap((cell, at) => (cell === is[at] ? [] : [[cell, is[at] as string]])) : [];
}

/** Matches a line with the run of the other side's lines that has just its words. */
function matchJoined(wholes: ShownLine[], others: ShownLine[]): void {
  const plain = ({ shown }: ShownLine): string =>
    (shown.text ?? shown.label ?? "").replaceAll(CELL, "").replaceAll(" ", "");
  const isText = ({ shown }: ShownLine): boolean => shown.text !== undefined;
  const byText = groupBy(unmatched(wholes).filter(isText), plain);
  // A list that has one item left reads as no list, and the control that was in its row stands by itself.
  const parts = unmatched(others).filter((line) => plain(line) !== "");
  for (const start of parts.keys()) {
    let joined = "";
    for (const [length, part] of parts.slice(start, start + MOST_JOINED).entries()) {
      if (part.partner) break;
      joined += plain(part);
      const [run, equals = []] = [parts.slice(start, start + length + 1), byText.get(joined)];
      // Only a row's text holds its controls' labels. Elsewhere a control that has become plain words is gone.
      const fits = run.every(isText) || (length > 0 && equals[0]?.shown.list !== undefined);
      const whole = fits ? equals.shift() : undefined;
      if (whole) for (const one of run) match(whole, one);
    }
  }
}

function contrastEdit(old: ShownLine, now: ShownLine, expected: Effect, noise: Noise): Contrast[] {
  const kind = old.shown.url === undefined ? "text" : "parameter";
  const renames = renamesIn(old, now);
  return spansOf(old.text, now.text, noise, kind).map((span) => {
    const cellWith = ({ shown }: ShownLine, words: string): string | undefined =>
      shown.text?.split(CELL).find((cell) => words.trim() !== "" && cell.includes(words.trim())) ?? wordsOf(shown);
    const [was, is] = [span.before, span.after].map((text) =>
      quote(shorten(text.replace(/^[ |]+|[ |]+$/g, ""), LONGEST_QUOTE)),
    );
    const place = nameOfShown(old.shown);
    const isInAddress = span.before === "" ? now.shown.url?.includes(span.after) : old.shown.url?.includes(span.before);
    const words =
      isInAddress && wordsOf(old.shown) === wordsOf(now.shown)
        ? `${place} now leads to ${now.shown.url}`
        : span.after === ""
          ? `${was} is gone from ${place}`
          : span.before === ""
            ? `${is} is new in ${place}`
            : `${was} is now ${is} in ${place}`;
    return {
      kind: span.after === "" && !isInAddress ? "went" : "differs",
      subject: isNumeric(span) ? "number" : "page",
      ...{ words, before: old.text, after: now.text, expected, ...keysOf(span) },
      lost: span.after === "" && !isInAddress ? span.before : undefined,
      renames,
      swap: span.before && span.after && `${span.before} → ${span.after}`,
      // An expected text is also found in a longer one.
      unexpected: span.before === "" && !namesControl(now.shown) ? targetOfShown(now.shown) : undefined,
      outline: { before: cellWith(old, span.before), after: cellWith(now, span.after) },
    };
  });
}

/** The first two rows of each list that have changed places. Equal rows cannot be told apart. */
function contrastOrder(old: ShownLine[]): Contrast[] {
  const copies = groupBy(old, ({ text }) => text);
  const rows = old.filter(
    ({ shown, partner, text }) => shown.list && shown.text !== undefined && partner && copies.get(text)?.length === 1,
  );
  return [...groupBy(rows, ({ shown }) => shown.list).values()].flatMap((list) => {
    const at = list.findIndex((row, nth) => (row.partner?.index ?? 0) < (list[nth - 1]?.partner?.index ?? 0));
    const [first, second] = [list[at - 1], list[at]];
    if (!first || !second) return [];
    const words = `${nameOfShown(second.shown)} now comes before ${nameOfShown(first.shown)}`;
    const texts = { before: `${first.text}, and then ${second.text}`, after: `${second.text}, and then ${first.text}` };
    const outline = { before: wordsOf(second.shown), after: wordsOf(second.shown) };
    const expected = { shows: [first.shown, second.shown] };
    return contrastOf("differs", "page", words, { ...texts, expected, outline }, words);
  });
}

/** What goes was on the page before, where its own differences are told. So it only counts whether anything goes. */
function contrastRemovals({ hides: old = [] }: Effect, { hides: now = [] }: Effect): Contrast[] {
  const hasRow = (hides: Shown[]): boolean => hides.some(({ list }) => list !== undefined);
  const onlyIn = (one: Shown[], other: Shown[]): Shown | undefined =>
    other.length === 0 ? one[0] : hasRow(other) ? undefined : one.find(({ list }) => list !== undefined);
  const [stays, goes] = [onlyIn(old, now), onlyIn(now, old)];
  const told = (shown: Shown, verb: string, details: Partial<Contrast>): Contrast =>
    contrastOf("differs", "page", `${nameOfShown(shown)} ${verb} away`, details);
  return [
    stays && told(stays, "no longer goes", { before: `- ${shownText(stays)}`, expected: { hides: [stays] } }),
    goes && told(goes, "now goes", { after: `- ${shownText(goes)}`, expected: { shows: [{ ...goes, kept: true }] } }),
  ].filter((contrast) => contrast !== undefined);
}
