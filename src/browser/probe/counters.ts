import type { CDPSession } from "playwright-core";
import { readMetrics } from "../frames/metrics.js";

/** What the browser counts by itself, for a whole process. */
export interface Counters {
  /** While the browser has neither styled nor laid out anything, no CSS can have changed what is shown. */
  restyles: number;
  nodes: number;
  layoutObjects: number;
}

/** The browser serves this out of turn, so it may be from before calls that were sent earlier, or after later ones. */
export async function readCounters(session: CDPSession): Promise<Counters> {
  const valueNamed = await readMetrics(session);
  return {
    restyles: valueNamed("RecalcStyleCount") + valueNamed("LayoutCount"),
    nodes: valueNamed("Nodes"),
    layoutObjects: valueNamed("LayoutObjects"),
  };
}
