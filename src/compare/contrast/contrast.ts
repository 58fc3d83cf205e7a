// One way in which the two versions differ in one action.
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
  /** The part of the old effect that the new version does not meet. */
  expected?: Effect;
  /** What only the new version shows. */
  unexpected?: Target;
  /** Words to find it by, on each side's screenshot. */
  outline?: { before?: string; after?: string; near?: string };
}

/** For a difference that is one and the same wherever it has the same texts. */
export const plainContrast = (parts: Omit<Contrast, "key" | "cause">, cause: string): Contrast => ({
  ...parts,
  key: `${parts.kind} ${cause}`,
  cause: `${parts.kind} ${cause}`,
});
