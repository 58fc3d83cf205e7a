import { runInNewContext } from "node:vm";
import { PagedeltaError } from "../model/errors.js";
import { tidy } from "../model/words.js";

/** A pattern that backtracks without end would stop the whole process. */
const PATTERN_MS = 1000;

/** Gives the indexes of the texts that match, in any letter case. */
type Matcher = (texts: string[]) => number[];

/** For words, or a `/pattern/`. */
export const matcherOf = (wanted: string): Matcher => patternMatcherOf(wanted) ?? byWords(wanted);

/** Undefined for plain words, and for a path such as `/docs/intro`. */
export function patternMatcherOf(wanted: string): Matcher | undefined {
  const source = /^\/(.+)\/[a-z]*$/s.exec(wanted)?.[1];
  return source === undefined || /^\/[\w-]+\/(?![gimsu]*$)/.test(wanted) ? undefined : byPattern(source);
}

const indexesOf = (texts: string[], test: (text: string) => boolean): number[] =>
  texts.flatMap((text, index) => (test(text) ? index : []));

/** The words as a phrase; or, if no text has that, all of them in any order. */
function byWords(wanted: string): Matcher {
  const phrase = tidy(wanted).toLowerCase();
  return (texts) => {
    const lower = texts.map((text) => text.toLowerCase());
    const whole = indexesOf(lower, (text) => text.includes(phrase));
    return whole.length > 0
      ? whole
      : indexesOf(lower, (text) => phrase.split(" ").every((word) => text.includes(word)));
  };
}

function byPattern(source: string): Matcher {
  const fault = (cause: string): PagedeltaError =>
    new PagedeltaError("bad-input", `Cannot search for that pattern: ${cause}.`);
  return (texts) => {
    try {
      const pattern = new RegExp(source, /\\p\{/i.test(source) ? "iu" : "i");
      const run = (): number[] => indexesOf(texts, (text) => pattern.test(text));
      return runInNewContext("run()", { run }, { timeout: PATTERN_MS });
    } catch (error) {
      if (error instanceof SyntaxError) throw fault(error.message.replace(/.*: /s, "").toLowerCase());
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw fault(`it did not end within ${PATTERN_MS / 1000} s`);
    }
  };
}
