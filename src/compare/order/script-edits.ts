// The words near each edit of a script. Code names the controls that it serves, by their classes, ids and labels.
import { commonEnds } from "../../model/common-ends.js";
import { hunksBetween, type SourceHunk } from "./source-diff.js";

/** A script that differs in more places was built anew, and they say nothing of what was edited. */
const MOST_EDITS = 60;
/** A word this many characters from an edit counts half. */
const HALF_DISTANCE = 60;
const FARTHEST = 400;
/** `js-save-note` says more than `save` and `note` do. */
const PART_WEIGHT = 0.5;
/** A word counts less the more often its script has it, between these two numbers of times. */
const [RARE, COMMON] = [8, 1000];

/** These say what a control sends, which forms and links show by themselves. */
const SENT_ATTRIBUTE = /\s(?:name|value|href|action)=(?:"[^"]*"|\S*)/g;

export interface ScriptEdit {
  /** The changed code, by which one edit is known again in another page's copy of the script. */
  key: string;
  /** In lower case, each with a weight of up to 1, the heaviest first. */
  words: Map<string, number>;
}

/** The names in a text, each with its place, and the words that each is made of. */
export function namesIn(text: string): { name: string; parts: string[]; at: number }[] {
  return [...text.replace(/%[\da-f]{2}|\\[nt]/gi, "   ").matchAll(/\p{L}[\p{L}_-]*\p{L}/gu)].map((found) => {
    const parts = found[0].split(/[_-]+|(?<=\p{Ll})(?=\p{Lu})/u).map((part) => part.toLowerCase().replace(/s$/, ""));
    return { name: found[0].toLowerCase(), parts: parts.filter(({ length }) => length > 2), at: found.index };
  });
}

/** A page's own script often holds its settings and records, which name no control. */
const isData = ({ went, came }: SourceHunk): boolean =>
  [...went, ...came].every((piece) => /"\w+":[^()]*$/.test(piece));

export function editsBetween(old: string, now: string, counts = (_: SourceHunk) => true): ScriptEdit[] {
  const hunks = old && now ? hunksBetween(old, now).filter((hunk) => counts(hunk) && !isData(hunk)) : [];
  if (hunks.length === 0 || hunks.length > MOST_EDITS) return [];
  const source = old.toLowerCase();
  const rarityOf = (word: string): number => Math.min(1, RARE / (source.split(word, COMMON).length || 1)) ** 0.25;
  return hunks.map((hunk) => editOf(hunk, rarityOf));
}

/** A tag with other attributes may have lost the name by which a script knows its control. */
export function editsOfTags(hunks: SourceHunk[]): ScriptEdit[] {
  const tagOf = ([piece = ""]: string[]): string => piece.replace(/>.*/s, "").replace(SENT_ATTRIBUTE, "");
  // The items of a list are edited alike, and make one hunk. The first stands for all.
  return hunks.flatMap(({ went, came }) => {
    const [was, is] = [tagOf(went), went.length === came.length ? tagOf(came) : ""];
    return /^\w+\s+[\w-]+=/.test(was) && is && was !== is
      ? editOf({ went: [was], came: [is], before: [], after: [] }, () => 1)
      : [];
  });
}

function editOf({ before, went, came, after }: SourceHunk, rarityOf: (word: string) => number): ScriptEdit {
  const [was, is] = [went.join(" "), came.join(" ")];
  const [head, tail] = commonEnds([...was], [...is]);
  const lead = `${before.join(" ")} `.slice(-FARTHEST);
  const [start, end] = [lead.length + head, lead.length + was.length - tail];
  const text = `${lead}${was} ${after.join(" ")}`.slice(0, end + FARTHEST);
  const words = new Map<string, number>();
  for (const { name, parts, at } of namesIn(text)) {
    const weight = HALF_DISTANCE / (HALF_DISTANCE + Math.max(0, start - at - name.length, at - end));
    for (const word of [name, ...parts])
      words.set(word, Math.max(words.get(word) ?? 0, word === name ? weight : weight * PART_WEIGHT));
  }
  const weighed = [...words].map(([word, weight]) => [word, weight * rarityOf(word)] as const);
  return { key: `${was} ${is}`.replace(/\d+/g, "0"), words: new Map(weighed.sort(([, a], [, b]) => b - a)) };
}
