import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession } from "playwright-core";
import { within } from "../time-limit.js";
import { unlessGone } from "./gone.js";

/** Gives the browser's counters for a process, by name. It serves them out of turn, even while a script runs. */
async function readMetrics(session: CDPSession): Promise<(name: string) => number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return (wanted) => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
}

/** What the browser counts by itself, for a whole process. */
export interface Counters {
  /** While the browser has neither styled nor laid out anything, no CSS can have changed what is shown. */
  restyles: number;
  /** A new shadow root is a node, and whatever it draws has layout objects. */
  nodes: string;
}

/** The browser serves this out of turn, so it may be from before calls that were sent earlier, or after later ones. */
export async function readCounters(session: CDPSession): Promise<Counters> {
  const valueNamed = await readMetrics(session);
  return {
    restyles: valueNamed("RecalcStyleCount") + valueNamed("LayoutCount"),
    nodes: `${valueNamed("Nodes")} ${valueNamed("LayoutObjects")}`,
  };
}

const inFlight = new WeakMap<CDPSession, Promise<Counters>>();

/** Like `readCounters`, but it may have been asked a moment before. The frames of a process then share one message. */
export function recentCounters(session: CDPSession): Promise<Counters> {
  const counters = inFlight.get(session) ?? readCounters(session).finally(() => inFlight.delete(session));
  inFlight.set(session, counters);
  return counters;
}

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
