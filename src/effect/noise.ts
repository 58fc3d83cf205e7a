// Which differences between a recorded text and a later one are noise. Each needs evidence: the clock, this run's own
// write, a mark that two runs have earned, or a token that is random both times.
import { type TimeSpan, timesIn } from "../language/clock.js";
import { MASK } from "../model/element.js";
import { literal } from "../model/fit.js";
import type { ClockNoise } from "./clock-noise.js";
import { MARK, wordPattern } from "./marks.js";

/** A part of a recorded text that may differ. */
export interface Hole {
  recorded: string;
  /** Of a pattern with no groups. */
  source: string;
  accepts?(actual: string): boolean;
  /** It is a value that the step's write made. */
  isMade?: boolean;
}

export type Template = (string | Hole)[];

/** Where a text stands. An `identity` may say which record a write is for. */
export type TextKind = "text" | "parameter" | "identity";

export interface NoiseEvidence {
  /** Absent for an effect that does not say when it happened. */
  clock?: ClockNoise;
  /** What the steps so far have entered. */
  typed: string[];
  /** For each value that a write made in the recording: what it is in this run, once that is known. */
  made: Map<string, string | undefined>;
  /** Whether a row of the page is known by a token. */
  namesRecord(token: string): boolean;
}

const ANY_TEXT = String.raw`[^\n]*?`;
const WITH_DIGIT = String.raw`[^\s/]*\d[^\s/]*?`;
/** A random code may happen to have no digit. */
const ANY_CODE = String.raw`(?!undefined|null|NaN)[^\s/]+?`;
/** It ends where its digits do. What it holds is checked afterwards. */
const ANY_TIME = String.raw`[^\n\t|]{1,70}?(?![:./-]?\d)`;
/** A hash or a UUID, or the digest under which a flow stores one. */
const HASH =
  /\bredacted_hex\w+|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[\da-f]*\d)(?=\d*[a-f])[\da-f]{7,}\b/gi;
/** Outside the page's text, a long run in which digits and both cases of letters mix is random too. */
const TOKEN = new RegExp(String.raw`${HASH.source}|(?=[\w-]*\d)(?=[\w-]*[a-z])(?=[\w-]*[A-Z])[\w-]{16,}`, "g");
/** A shorter number turns up by chance. */
export const SHORTEST_ID = 3;
/** Such as ", " or " um ", between a date and its time. */
const LONGEST_JOINT = 6;

const sourceOfKind = (recorded: string): string =>
  !/^[^\s\d]*\d\S*$/.test(recorded) ? ANY_TEXT : /[a-z].*[a-z]/i.test(recorded) ? ANY_CODE : WITH_DIGIT;

type PlacedHole = [start: number, hole: Hole];

/** Cuts holes in the parts of a template that have none yet. */
const cut = (template: Template, find: (text: string) => PlacedHole[]): Template =>
  template.flatMap((part) => {
    if (typeof part !== "string") return part;
    let at = 0;
    const pieces = find(part).flatMap(([start, hole]) => {
      const before = part.slice(at, start);
      at = start + hole.recorded.length;
      return [before, hole];
    });
    return [...pieces, part.slice(at)].filter((piece) => piece !== "");
  });

const matching =
  (pattern: RegExp, holeFor: (recorded: string) => Omit<Hole, "recorded"> | undefined) =>
  (text: string): PlacedHole[] =>
    [...text.matchAll(pattern)].flatMap(({ 0: recorded, index }): PlacedHole[] => {
      const hole = holeFor(recorded);
      return hole ? [[index, { recorded, ...hole }]] : [];
    });

const masksIn = matching(new RegExp(`${literal(MASK)}(?: *${literal(MASK)})*`, "g"), () => ({ source: ANY_TEXT }));

/** The source of a pattern with a group for each hole. `words` gives the source for the text between them. */
export const sourceOf = (template: Template, words: (text: string) => string = literal): string =>
  template.map((part) => (typeof part === "string" ? words(part) : `(${part.source})`)).join("");

const holesOf = (template: Template): Hole[] => template.filter((part) => typeof part !== "string");

export const isAccepted = (template: Template, groups: string[]): boolean =>
  holesOf(template).every(({ accepts }, at) => accepts?.(groups[at] ?? "") ?? true);

export class Noise {
  private readonly templates = new Map<string, Template>();
  readonly clock: ClockNoise | undefined;
  readonly typed: string[];

  constructor(private readonly evidence: NoiseEvidence) {
    this.clock = evidence.clock;
    this.typed = evidence.typed;
  }

  /** Whether a text can be compared as it stands, with no value of this run's own in it. */
  isLiteral(expected: string): boolean {
    return ![...this.evidence.made.keys()].some((value) => expected.includes(value));
  }

  fits(expected: string, actual: string, kind: TextKind = "text"): boolean {
    return this.madeIn(expected, actual, kind) !== undefined;
  }

  /** If a text fits: the values that this run has made in it, each by its recorded value. */
  madeIn(expected: string, actual: string, kind: TextKind = "text"): [string, string][] | undefined {
    if (expected === actual && this.isLiteral(expected)) return [];
    const template = this.templateOf(expected, kind);
    if (holesOf(template).length === 0) return expected === actual ? [] : undefined;
    const groups = new RegExp(`^${sourceOf(template)}$`).exec(actual.replaceAll("\n", " "))?.slice(1);
    return groups && isAccepted(template, groups) ? madeAmong(template, groups) : undefined;
  }

  /** Notes this run's values. The first that is seen for each one stands. */
  bind(pairs: [string, string][]): void {
    for (const [recorded, now] of pairs) this.evidence.made.set(recorded, this.evidence.made.get(recorded) ?? now);
  }

  templateOf(expected: string, kind: TextKind = "text"): Template {
    const key = `${kind} ${expected}`;
    const template = this.templates.get(key) ?? this.parse(expected.replaceAll("\n", " "), kind);
    this.templates.set(key, template);
    return template;
  }

  private parse(expected: string, kind: TextKind): Template {
    const { typed, made, namesRecord } = this.evidence;
    let template = cut([expected], marksIn);
    template = cut(template, masksIn);
    template = cut(template, (text) => this.timesIn(text));
    for (const recorded of made.keys()) {
      const accepts = (actual: string): boolean =>
        actual === (made.get(recorded) ?? actual) || (actual === recorded && recorded.length < SHORTEST_ID);
      const madeIn = matching(wordPattern(recorded), () => ({ source: sourceOfKind(recorded), accepts, isMade: true }));
      template = cut(template, madeIn);
    }
    if (kind === "identity") return template;
    const random = kind === "text" ? HASH : TOKEN;
    const holeFor = (recorded: string): Omit<Hole, "recorded"> | undefined => {
      if (typed.some((value) => value.includes(recorded))) return undefined;
      const isRandom = (actual: string): boolean => actual.match(random)?.[0] === actual && !namesRecord(actual);
      return {
        source: String.raw`[\w-]+`,
        accepts: (actual) => actual === recorded || (isRandom(actual) && !namesRecord(recorded)),
      };
    };
    return cut(template, matching(random, holeFor));
  }

  /** A date, its time and its zone are one hole. */
  private timesIn(text: string): PlacedHole[] {
    const { clock } = this;
    const runs: TimeSpan[][] = [];
    for (const span of clock ? timesIn(text).filter((one) => clock.mayDiffer(one)) : []) {
      const last = runs.at(-1)?.at(-1);
      const joint = last ? text.slice(last.start + last.text.length, span.start) : "|";
      if (joint.length <= LONGEST_JOINT && !/[|\d]/.test(joint) && last?.kind !== span.kind) runs.at(-1)?.push(span);
      else runs.push([span]);
    }
    return runs.map((run) => {
      const [{ start }, last] = [run[0], run.at(-1)] as [TimeSpan, TimeSpan];
      const end = last.start + last.text.length;
      const recorded =
        text.slice(start, end) + (last.kind === "time" ? (clock?.zoneLeading(text.slice(end)) ?? "") : "");
      const accepts = (actual: string): boolean => actual === recorded || clock?.explains(run, actual) === true;
      return [start, { recorded, source: ANY_TIME, accepts }];
    });
  }
}

/** A mark takes a value of its own kind. The word after a count may be declined, as in "1 item" and "2 items". */
function marksIn(text: string): PlacedHole[] {
  const counted = new RegExp(String.raw`${MARK.source}(?:(?<=\d\}\}) (\p{L}{3,}))?`, "gu");
  return [...text.matchAll(counted)].map(({ 0: recorded, 1: value = "", 2: noun, index }): PlacedHole => {
    const ending = noun ? String.raw` ${noun.slice(0, Math.max(3, noun.length - 2))}[^\s\d]*?` : "";
    const isTime = !/^\d+$/.test(value) && timesIn(value)[0]?.start === 0;
    const accepts = isTime ? (actual: string): boolean => timesIn(actual).length > 0 : undefined;
    return [index, { recorded, source: (isTime ? ANY_TIME : sourceOfKind(value)) + ending, accepts }];
  });
}

export const madeAmong = (template: Template, groups: string[]): [string, string][] =>
  holesOf(template).flatMap(({ recorded, isMade }, at) =>
    isMade ? [[recorded, groups[at] ?? ""] as [string, string]] : [],
  );
