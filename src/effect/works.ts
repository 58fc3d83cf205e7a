// For a step of which nobody knows yet what it should do, only that it has to work.
import { says } from "../language/words.js";
import type { Effect } from "../model/effect.js";
import type { Difference } from "./difference.js";
import { effectOf } from "./effect.js";
import type { Observation } from "./observation.js";
import { requestText } from "./text.js";

/** A link to `#` whose handler is gone adds that sign to the address, and does nothing else. */
export const isEmpty = ({ time: _, timezone: __, url, ...rest }: Effect): boolean =>
  Object.keys(rest).length === 0 && (url === undefined || url.endsWith("#"));

/** How a step has plainly not worked. Failed scripts and server errors are differences for any step. */
export function signsOfFailure(seen: Observation): Difference[] {
  const address = seen.url.replace(/#.*/s, "");
  const page = seen.requests.findLast(({ url }) => seen.loaded && url === address);
  const isMissing = page?.status === 404 || page?.status === 410;
  const message = [...seen.messages, ...seen.dialogs].find((text) => says("fails", text));
  return [
    isEmpty(effectOf(seen)) && { expected: "the step does something", actual: "nothing happened" },
    page && isMissing && { expected: "a page that is there", actual: requestText(page), isFinal: true },
    message && { expected: "no word of a failure", actual: `| ${message}`, isFinal: true },
  ].filter((difference) => typeof difference === "object");
}
