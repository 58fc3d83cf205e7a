// What one task has found, for the sampling of its family.
import type { JobReport } from "../protocol/queue.js";
import { isFetch, type QueuedTask } from "../protocol/task.js";
import type { Finding } from "./sampling.js";
import type { Discoveries } from "./state-mapper.js";

interface Gains extends Discoveries {
  /** The names of the endpoints that are new. */
  endpoints: string[];
  /** One of them is more than another operation of a known address. */
  hasNewPattern: boolean;
  hasNewParameters: boolean;
}

/** Whether an endpoint is more than the same one for another record. */
export const hasOwnEndpoint = ({ endpoints }: Gains, name: string | undefined): boolean =>
  endpoints.some(
    (endpoint) => !name || !endpoint.split(/[/?=& ]/).some((part) => part === name || part.startsWith("{name}")),
  );

export function findingOf(queued: QueuedTask, { action, exchanges }: JobReport, gains: Gains): Finding {
  const { resemblance, endpoints, hasNewLinks, hasNewState, hasNewTasks, hasNewParameters } = gains;
  // A copy has a new address and new links like any other page.
  if (gains.copy) return gains.copy;
  if (resemblance) {
    if (hasOwnEndpoint(gains, resemblance.name)) return "endpoint";
    return hasNewLinks ? "state" : resemblance.finding;
  }
  if (gains.hasNewPattern) return "endpoint";
  if (hasNewState || (isFetch(queued) && hasNewLinks)) return "state";
  if (endpoints.length > 0) return "variant";
  // A fetch costs next to nothing, and one that found no such address has no exchange.
  if (isFetch(queued)) return exchanges.length > 0 ? "alike" : "variant";
  if (hasNewTasks || hasNewParameters) return "tasks";
  return action.verdict === "skip" && !action.error ? "no-effect" : "nothing-new";
}
