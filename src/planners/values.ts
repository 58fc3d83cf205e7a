import { randomInt } from "node:crypto";
import { runInNewContext } from "node:vm";
import RandExp from "randexp";
import { givenFor, plainLabel } from "../explore/graph/forms.js";
import { isPassword, labelOf } from "../explore/graph/labels.js";
import { SAMPLE_DIGITS, SAMPLE_PASSWORD, SAMPLE_WORD } from "../explore/graph/patterns.js";
import type { Constraints, Control } from "../index.js";
import { FIELD_KINDS, REPEATS } from "../language/field-hints.js";
import { wordsIn } from "../language/words.js";

const DATES: Record<string, string> = {
  date: "2031-03-10",
  time: "10:30",
  "datetime-local": "2031-03-10T10:30",
  month: "2031-03",
  week: "2031-W11",
};
/** Ten is a valid day, month, hour and minute, so their order does not matter. */
const DATE_PARTS: Record<string, string> = { yyyy: "2031", yy: "31", mm: "10", dd: "10", hh: "10", ss: "10" };
/** Hosts under `.invalid` never resolve, so the app can send nothing to them. */
const GUESSES: Record<keyof typeof FIELD_KINDS, (word: string) => string> = {
  email: (word) => `${word}@example.invalid`,
  url: (word) => `https://example.invalid/${word}`,
  telephone: () => "2025550142",
  colour: () => "#336699",
  card: () => "4242424242424242",
  postcode: () => "12345",
  code: () => "123456",
  date: () => DATES.date as string,
  number: () => "21",
};
const KINDS = Object.keys(GUESSES) as (keyof typeof GUESSES)[];
const FIRST_SAMPLE = 10 ** (SAMPLE_DIGITS - 1);
const PATTERN_TRIES = 40;
/** A page's pattern may take for ever to fail. */
const PATTERN_MS = 100;
const LONGEST_VALUE = 10_000;
/** A longer one is an id or a telephone number. */
export const WHOLE_NUMBER = /^\d{1,6}$/;

/** What to type into a field. */
export class FieldValues {
  /** The count starts at random, so that a sample of this run is no other run's. */
  readonly made = { count: randomInt(FIRST_SAMPLE, 9 * FIRST_SAMPLE) };

  constructor(private readonly byLabel: Record<string, string>) {}

  given(control: Control): string | undefined {
    return givenFor(control, this.byLabel);
  }

  fileFor({ constraints }: Control): string {
    const accept = constraints?.accept ?? "";
    return `${SAMPLE_WORD}.${/image|png/.test(accept) ? "png" : (/[./](\w+)/.exec(accept.replace("text/plain", ""))?.[1] ?? "txt")}`;
  }

  /** What to put in the place of a stored value. A number moves by one step, so that it stays plausible. */
  other(control: Control): string {
    const { type, value = "", constraints = {} } = control;
    if (type !== "number" && !WHOLE_NUMBER.test(value)) return this.madeUp(control);
    const unit = Number(constraints.step) > 0 ? Number(constraints.step) : 1;
    const next = Number(value) + (Number(value) + unit > Number.parseFloat(constraints.max ?? "") ? -unit : unit);
    return String(Number(next.toPrecision(12))).padStart(value.length, "0");
  }

  /** A value that satisfies the field's type, pattern, length and range. Names are numbered, as apps want them unique. */
  madeUp(control: Control): string {
    const { type = "text", constraints = {}, placeholder = "" } = control;
    if (type === "number" || type === "range")
      return numberFor(constraints, type === "range" ? Number(control.value) : undefined);
    const date = DATES[type];
    if (date && constraints.min && date < constraints.min) return constraints.min;
    if (date) return constraints.max && date > constraints.max ? constraints.max : date;

    // A field that repeats another needs the same value.
    if (!REPEATS.test(labelOf(control))) this.made.count++;
    const word = SAMPLE_WORD + String(this.made.count).padStart(SAMPLE_DIGITS, "0");
    const guessBy = (words: string): string | undefined => {
      const kind = KINDS.find((one) => FIELD_KINDS[one].test(words));
      return kind && GUESSES[kind](word);
    };
    const guess = isPassword(control)
      ? SAMPLE_PASSWORD
      : (guessBy(type) ??
        formatShownIn(placeholder) ??
        guessBy(plainLabel(labelOf(control))) ??
        guessBy(codeWordsOf(control)) ??
        word);
    const fitted = fit(guess, constraints);
    if (!constraints.pattern) return fitted;
    const example = placeholder.replace(/^e\.?g\.?,? /i, "");
    const candidates = [fitted, example, ...generated(constraints.pattern, constraints)];
    const fitting = candidates.filter((value) => value !== "" && fit(value, constraints) === value);
    return firstMatch(fitting, constraints.pattern) ?? fitted;
  }
}

/** A field's name, id and first class. These are mostly English, whatever language its label is in. */
export const codeWordsOf = ({ name = "", id = "", shape = "" }: Control): string =>
  wordsIn(`${name} ${id} ${/^\w+\.(\S*)/.exec(shape)?.[1] ?? ""}`);

/** A placeholder such as `12/31/2026 10:30`, `0.00` or `dd.mm.yyyy` shows a format, in any language. */
function formatShownIn(placeholder: string): string | undefined {
  const example = placeholder.trim().replace(/yyyy|yy|mm|dd|hh|ss/gi, (part) => DATE_PARTS[part.toLowerCase()] ?? part);
  if (!/^\d[\d\s.,:/-]*(?:[ap]m)?$/i.test(example)) return undefined;
  // An example of a date is often the present moment, which would differ from run to run.
  if (!/\d[.:/-]\d+[./-]\d|\d:\d/.test(example)) return example;
  return example.replace(/\d+/g, (digits) => (digits.length === 4 ? "2031" : "10")).replace(/pm$/i, "am");
}

/** Pads and cuts at the front, where an email address can bear it. */
function fit(value: string, { minlength, maxlength }: Constraints): string {
  const least = Math.min(Number(minlength) || 0, LONGEST_VALUE);
  const most = Number(maxlength) || Number.POSITIVE_INFINITY;
  const [, scheme = "", rest = ""] = /^(https:\/\/)?(.*)/s.exec(value) ?? [];
  return (
    scheme +
    rest.padStart(least - scheme.length, /^\d+$/.test(rest) ? "1" : "a").slice(Math.max(0, value.length - most))
  );
}

/** `other` is a value to move away from, as a slider has to be moved to do anything. */
function numberFor({ min, max, step }: Constraints, other: number | undefined): string {
  const [low, high] = [Number.parseFloat(min ?? ""), Number.parseFloat(max ?? "")];
  const unit = Number(step) > 0 ? Number(step) : 1;
  const base = Number.isNaN(low) ? 0 : low;
  const stepped = (near: number, round: (steps: number) => number): number => base + round((near - base) / unit) * unit;
  let value = stepped(Math.max(base, 1), Math.ceil);
  if (value === other) value += unit;
  if (value > high) value = stepped(high, Math.floor);
  return String(Number(value.toPrecision(12)));
}

function generated(pattern: string, { minlength }: Constraints): string[] {
  // Look-aheads are left to the final test, and a huge count would take the memory.
  const source = pattern.replace(/\(\?[=!](?:[^()]|\([^()]*\))*\)/g, "").replaceAll("\\p{L}", "a");
  const counts = [...source.matchAll(/\{(\d+)/g)].map(([, count]) => Math.max(1, Number(count)));
  const growth = counts.reduce((product, count) => product * count, 1);
  if (growth > 100 * LONGEST_VALUE || /\{\d*,?\d{5}/.test(source)) return [];
  try {
    const generator = new RandExp(source);
    let seed = 1;
    generator.max = /[+*}]\)[+*{]/.test(source) ? 2 : Math.max(4, Math.min(Number(minlength) || 0, 100) * 2);
    generator.randInt = (from, to) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return from + (seed % (to - from + 1));
    };
    return Array.from({ length: PATTERN_TRIES }, () => generator.gen());
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

/** https://html.spec.whatwg.org/multipage/input.html#compiled-pattern-regular-expression */
function firstMatch(candidates: string[], pattern: string): string | undefined {
  const find = (): string | undefined => candidates.find((value) => new RegExp(`^(?:${pattern})$`, "v").test(value));
  try {
    return runInNewContext("find()", { find }, { timeout: PATTERN_MS });
  } catch {
    // The browser ignores a pattern that does not compile, and one that is too slow cannot be met anyway.
    return undefined;
  }
}
