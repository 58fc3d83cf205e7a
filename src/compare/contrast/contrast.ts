// One way in which the two versions differ in one action.
import { withoutNumbers } from "../../effect/marks.js";
import type { Effect } from "../../model/effect.js";
import type { Target } from "../../model/target.js";
import type { ChangeKind } from "../format.js";

export interface Contrast {
  kind: ChangeKind;
  /** What differs. Within a page, numbers are kept apart from words, as they seldom share a cause. */
  subject: "failure" | "response" | "request" | "event" | "page" | "number";
  /** Such as `link "Export" is gone`. */
  words: string;
  before?: string;
  after?: string;
  /** The same when another try differs in the same way. */
  key: string;
  /** The same at other places that differ for the same reason, with whatever numbers. */
  cause: string;
  /** The same for neighbouring lines that have all gone, or all come. */
  run?: string;
  /** How many lines that run has, if they have gone. */
  among?: number;
  /** The words that have gone from the page. */
  lost?: string;
  /** The name of the request's field that differs. */
  field?: string;
  /** The part of a line that is now another, and what it is now. */
  swap?: string;
  /** The labels in a line that are now others, each with its new one. */
  renames?: [before: string, after: string][];
  /** The part of the old effect that the new version does not meet. */
  expected?: Effect;
  /** What only the new version shows. */
  unexpected?: Target;
  /** Words to find it by, on each side's screenshot. */
  outline?: { before?: string; after?: string; near?: string };
}

/** Differences of one kind with the same `cause` are one and the same, unless `details` has keys of its own. */
export function contrastOf(
  kind: ChangeKind,
  subject: Contrast["subject"],
  words: string,
  details: Partial<Contrast>,
  cause = withoutNumbers(words),
): Contrast {
  return { kind, subject, words, key: `${kind} ${cause}`, cause: `${kind} ${cause}`, ...details };
}

/** `before` and `expected` say what the action used to do. */
export const nothingHappens = (before: string, expected: Effect): Contrast =>
  contrastOf("broke", "response", "nothing happens", { before, after: "nothing", expected });

export const textsOf = ({ before, after }: Contrast): unknown => [before, after];
