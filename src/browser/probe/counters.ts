import type { CDPSession } from "playwright-core";

/** What the browser counts by itself, for a whole process. */
export interface Counters {
  /** While the browser has neither styled nor laid out anything, no CSS can have changed what is shown. */
  restyles: number;
  nodes: number;
  layoutObjects: number;
}

/** The browser serves this out of turn, so it may be from before calls that were sent earlier, or after later ones. */
export async function readCounters(session: CDPSession): Promise<Counters> {
  const { metrics } = await session.send("Performance.getMetrics");
  const valueNamed = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
  return {
    restyles: valueNamed("RecalcStyleCount") + valueNamed("LayoutCount"),
    nodes: valueNamed("Nodes"),
    layoutObjects: valueNamed("LayoutObjects"),
  };
}
