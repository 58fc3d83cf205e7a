// The faults that the browser or the server reports by itself.
import { withoutNumbers } from "../../effect/marks.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { controlText } from "../graph/labels.js";
import { type Patterns, samplesIn } from "../graph/patterns.js";
import { type ActionLook, requestsOf } from "../protocol/observed.js";
import type { FailureRecord } from "../protocol/result.js";
import { documentOf, type Fault, hasServerError, mustWork, placeOf, type TakenAction } from "./fault.js";

/** How Chromium words a request that got no reply. */
const NO_REPLY = /Failed to fetch|NetworkError/;
/** The server took the request and dropped it. One that takes no connection at all is down, which is no endpoint's fault. */
const DROPPED = /CONNECTION_(?:RESET|CLOSED|ABORTED)|EMPTY_RESPONSE/;

/** Without the errors that can only say that the explorer has withheld a request. */
export function appErrorsIn(look: ActionLook): string[] {
  const isOurDoing = look.withheld.length > 0 && requestsOf(look).every(({ status }) => status !== 0);
  return (look.effect.errors ?? []).filter((error) => !(isOurDoing && NO_REPLY.test(error)));
}

/** A script that fails after its request has failed only repeats that. */
export function scriptErrorsIn(taken: TakenAction): Fault[] {
  if (taken.effect.requests?.some(hasServerError)) return [];
  return appErrorsIn(taken).map((error) => ({
    kind: "script-error",
    cause: withoutNumbers(error),
    summary: `A script threw ${quote(error)}`,
    evidence: [`script error: ${quote(error)}`],
    place: placeOf(taken),
    steps: taken.way,
  }));
}

/** `wayTo` gives the steps to a state, for a request that a page sent by itself. */
export function serverErrorOf(
  failure: FailureRecord,
  taken: TakenAction | undefined,
  wayTo: (state: string | undefined) => StoredStep[],
): Fault | undefined {
  const { role, action, state, description, endpoint, url, status, error } = failure;
  if (endpoint === undefined || url === undefined || !(status ? status >= 500 : DROPPED.test(error))) return undefined;
  const [method = ""] = endpoint.split(" ");
  const stepsOf = (): StoredStep[] => {
    if (taken?.effect.requests?.some((request) => request.method === method && hasServerError(request)))
      return taken.way;
    if (method === "GET") return [{ action: "open", url }];
    // A replay overlooks a request that its step did not cause, unless the step expects it.
    const way = taken?.way ?? wayTo(state);
    const { origin, pathname } = new URL(url);
    const last = way.at(-1) as StoredStep;
    const requests = [{ method, url: last.url?.startsWith(origin) === false ? origin + pathname : pathname }];
    return way.with(-1, { ...last, effect: { works: true, provisional: true, requests } });
  };
  return {
    kind: "server-error",
    cause: `${endpoint} ${status}`,
    summary: `${endpoint} ${status ? `answered ${status}` : "got no reply"}`,
    evidence: [`${method} ${url}`, error],
    place: { role, action, state, description, url: taken ? placeOf(taken).url : url },
    steps: stepsOf(),
  };
}

/** An address that was only found in a script or a sitemap is no link, and one with a sample in it may be of our own typing. */
export function brokenLinkIn(taken: TakenAction, patterns: Patterns): Fault | undefined {
  const { task, way } = taken;
  const link = task.task.steps.at(-1)?.control;
  const { status = 0, method } = documentOf(taken) ?? {};
  if (!link?.href?.startsWith("http") || method !== "GET" || (status !== 404 && status !== 410)) return undefined;
  if (samplesIn(link.href).length > 0 && samplesIn(link.label).length > 0) return undefined;
  return {
    kind: "broken-link",
    cause: patterns.endpoint(link.href),
    summary: `${controlText(link)} leads to ${link.href}, which answers ${status}`,
    evidence: [`GET ${placeOf(taken).url}`, `The server answered ${status}.`],
    place: { ...placeOf(taken), url: task.place.page.url },
    steps: mustWork(way),
  };
}
