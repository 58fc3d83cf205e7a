// Replays the flow of a change, which must pass on the old version and fail on the new.
import type { Flow } from "../flow/format/format.js";
import type { TryResult } from "./retake.js";
import { allEnded, type LiveVersion } from "./version.js";

/** The new version is expected to fail, and each failure would otherwise wait for the whole timeout of a replay. */
const FAILURE_MS = 1000;

/** Tells whether the flow is right, or nothing if it cannot be replayed here. */
export async function checkFlow(
  flow: Flow,
  { role, ...tries }: TryResult,
  [old, now]: [LiveVersion, LiveVersion],
  signal: AbortSignal,
): Promise<boolean | undefined> {
  // The safety rules do not see a replay's steps. They would send a request that its step had held back, as a new password.
  if (tries.old.hasWithheld || tries.now.hasWithheld) return undefined;
  const isOnlyInNew = !tries.old.observation?.looks.length;
  if (isOnlyInNew || flow.secrets.length > 0) return undefined;
  const [onOld, onNew] = await allEnded([
    old.replay(role, { flow }, signal),
    now.replay(role, { flow, timeout: FAILURE_MS }, signal),
  ]);
  return onOld === undefined || onNew === undefined ? undefined : onOld && !onNew;
}
