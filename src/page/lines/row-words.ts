// The words that say which record a row or a card shows.
import { hasWord, tidy, wordCount } from "../../model/words.js";
import { GONE, INVISIBLE, pastLooksOf } from "../dom/look.js";
import { plain } from "../dom/tree.js";
import { hoverSelector } from "../style/hover-rules.js";
import { type Box, cachedFor, isBox, isWordless } from "../walk/box.js";
import { isTicking } from "../watch/ticks.js";

const ROW_WORDS = 24;
const RUN_LENGTH = 60;
/** Text that is different a moment later in the same row. */
const PASSING_TIME =
  /\b(?:\d+|an?|a few|one) ?[a-z]+ ago\b|\bjust now\b|\b\d+:\d\d:\d\d(?:\.\d+)?\b|\b\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?)\b/gi;

export interface RowWords {
  /** Its first runs of text. */
  runs: string[];
  /** Those of them that are no control's label. */
  plain: string[];
  /** One of them changes by itself. */
  ticks: boolean;
}

export const isRow = (box: Box): boolean =>
  box.role === "row" || box.role === "listitem" || box.tag === "li" || box.tag === "tr";

const HIDDEN_BY = [
  ["display", GONE],
  ["visibility", INVISIBLE],
] as const;

/** For a part of a row that is under the pointer. A rule may only repeat what holds anyway, so it must have been seen hidden. */
const isBroughtOut = ({ element }: Box): boolean =>
  HIDDEN_BY.some(([effect, flag]) => {
    const shown = pastLooksOf(element) & flag ? hoverSelector(effect) : "";
    return shown !== "" && plain(element).matches(shown);
  });

/**
 * Leaves out what changes while the row stays the same: nested rows, menus and messages; and after the first run,
 * buttons and what the pointer brings out.
 */
export function wordsOfParts(parts: (Box | string)[], holder: Box): RowWords {
  const found: RowWords = { runs: [], plain: [], ticks: false };
  const isHovered = plain(holder.element).matches(":hover");
  let words = 0;
  const add = (text: string, box: Box, inControl: boolean): void => {
    const cut = tidy(text).slice(0, RUN_LENGTH);
    const run = /\d[: ]?[\dms]|ago|now/i.test(cut) ? tidy(cut.replace(PASSING_TIME, "")) : cut.trimEnd();
    if (!hasWord(run)) return;
    found.runs.push(run);
    if (!inControl) found.plain.push(run);
    found.ticks ||= isTicking(box.element);
    words += wordCount(run);
  };
  const read = (children: (Box | string)[], box: Box, inControl: boolean): void => {
    for (const child of children) {
      if (words >= ROW_WORDS) return;
      if (!isBox(child)) {
        if (box.ownCharacters > 0) add(child, box, inControl);
        continue;
      }
      const { role, meaning } = child;
      if (child.showing === 0 || isRow(child) || role === "timer" || meaning.group) continue;
      if (isHovered && words > 0 && isBroughtOut(child)) continue;
      const isRead =
        !meaning.control || /^(?:generic|link|(?:grid)?cell)$/.test(role) || (role === "button" && words === 0);
      if (meaning.image) add(isWordless(meaning.image) ? "" : meaning.image.label, child, inControl);
      else if (isRead) read(child.children, child, inControl || meaning.control !== undefined);
    }
  };
  read(parts, holder, false);
  return found;
}

export const wordsOfRow = cachedFor((row: Box) => wordsOfParts(row.children, row));
