import type { CDPSession } from "playwright-core";

/** Gives the browser's counters for a process, by name. It serves them out of turn, even while a script runs. */
export async function readMetrics(session: CDPSession): Promise<(name: string) => number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return (wanted) => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
}
