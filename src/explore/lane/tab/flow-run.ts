import type { Flow } from "../../../flow/format/format.js";
import type { ReplayOptions, StepFailure } from "../../../flow/replay/replay-types.js";
import { Replayer } from "../../../flow/replay/replayer.js";
import { observe } from "../../../index.js";
import type { TabDriver } from "./tab-driver.js";

/** Replays a flow in a role's tab, so that the safety rules judge its requests. Gives the step at which it fails, if any. */
export async function runFlow(driver: TabDriver, flow: Flow, options: ReplayOptions): Promise<StepFailure | undefined> {
  const { secrets } = options;
  const { failure } = await driver.lend((first, own) => {
    const observerOf = async (page: typeof first) => (page === first ? own : observe(page, { secrets }));
    const browser = { first, newPage: () => first.context().newPage(), observerOf };
    return new Replayer(flow, browser, { ...options, stopAtFirst: true }).run();
  });
  return failure;
}
