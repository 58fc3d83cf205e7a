import type { Flow } from "../../../flow/format/format.js";
import { withValues } from "../../../flow/format/parameters.js";
import { Replayer } from "../../../flow/replay/replayer.js";
import { observe } from "../../../index.js";
import { stepText } from "../../../snapshot/targets/text.js";
import type { RoleConfig } from "../../protocol/queue.js";
import type { WayStep } from "../../protocol/result.js";
import type { TabDriver } from "../tab/tab-driver.js";
import { SignInFault } from "./form-sign-in.js";

/** Takes a flow's steps in the role's tab. Their effects are not checked, as the run itself changes what a home page shows. */
export async function signInByFlow(
  driver: TabDriver,
  { flow, secrets, set }: NonNullable<RoleConfig["recorded"]>,
  baseUrl: string,
  signal: AbortSignal,
): Promise<WayStep[]> {
  const bare: Flow = { ...flow, steps: flow.steps.map(({ effect: _, ...step }) => step) };
  const { failure } = await driver.lend((first, own) => {
    const observerOf = async (page: typeof first) => (page === first ? own : observe(page, { secrets }));
    const browser = { first, newPage: () => first.context().newPage(), observerOf };
    return new Replayer(bare, browser, { secrets, set, baseUrl, signal, stopAtFirst: true }).run();
  });
  if (failure) throw new SignInFault(`step ${failure.step} of the flow failed (${failure.differences[0]?.actual})`);
  return withValues(bare.steps, { ...flow.parameters, ...set }).map((step) => ({
    action: step.action,
    url: step.url,
    target:
      step.target &&
      Object.fromEntries(
        Object.entries(step.target).flatMap(([key, part]) => (typeof part === "string" ? [[key, part]] : [])),
      ),
    value: typeof step.value === "string" ? step.value : undefined,
    description: stepText(step),
  }));
}
