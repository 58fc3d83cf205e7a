import { withValues } from "../../../flow/format/parameters.js";
import { withoutEffects } from "../../../flow/format/use.js";
import type { StoredStep } from "../../../model/step.js";
import type { RoleConfig } from "../../protocol/queue.js";
import { runFlow } from "../tab/flow-run.js";
import type { TabDriver } from "../tab/tab-driver.js";
import { SignInFault } from "./form-sign-in.js";

/** Takes a flow's steps in the role's tab. Their effects are not checked, as the run itself changes what a home page shows. */
export async function signInByFlow(
  driver: TabDriver,
  { flow, secrets, set }: NonNullable<RoleConfig["recorded"]>,
  baseUrl: string,
  signal: AbortSignal,
): Promise<StoredStep[]> {
  const bare = withoutEffects(flow);
  const failure = await runFlow(driver, bare, { secrets, set, baseUrl, signal });
  if (failure) throw new SignInFault(`step ${failure.step} of the flow failed (${failure.differences[0]?.actual})`);
  return withValues(bare.steps, { ...flow.parameters, ...set });
}
