import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession } from "playwright-core";
import { within } from "../time-limit.js";
import { unlessGone } from "./gone.js";
import { readMetrics } from "./metrics.js";

const SAMPLE_MS = 300;

/** Whether a page spends its time in its own script. The browser interrupts a script to tell, and no parsing or layout. */
export async function isRunningScript(session: CDPSession): Promise<boolean> {
  const scriptMs = async (): Promise<number> => {
    const valueNamed = await within(SAMPLE_MS, unlessGone(readMetrics(session)));
    return 1000 * (valueNamed?.("ScriptDuration") ?? Number.NaN);
  };
  const before = await scriptMs();
  await sleep(SAMPLE_MS);
  return (await scriptMs()) - before > SAMPLE_MS / 2;
}
