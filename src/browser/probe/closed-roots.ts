// No script can find a closed shadow root, so the browser is asked, and the probe is handed what it finds.
import type { CDPSession } from "playwright-core";
import type { ScanReport } from "../../model/probe.js";
import { unlessGone } from "../frames/gone.js";
import type { Counters } from "../frames/metrics.js";
import { withNodes } from "../frames/world.js";
import type { NodeFacts, Probe } from "./probe.js";

/** Hands the probe the closed roots of these hosts, and tells whether there were any. */
export async function adoptClosedRoots(probe: Probe, hosts: NodeFacts[]): Promise<boolean> {
  const ids = hosts.flatMap(({ shadowRoot }) =>
    shadowRoot?.value.mode === "closed" ? shadowRoot.value.backendNodeId : [],
  );
  if (ids.length === 0) return false;
  return withNodes(probe.world, ids, async (nodes) => {
    const roots = nodes.filter((node) => node !== undefined);
    await probe.call("adoptRoots", ...roots);
    return roots.length > 0;
  });
}

/**
 * How many elements in a process are children of a shadow root, open or closed. Page text that holds
 * the query is counted too, so the figure only says when a search is worth making.
 */
async function countShadowContent(session: CDPSession): Promise<number> {
  const { searchId, resultCount } = await session.send("DOM.performSearch", { query: ":host > *" });
  void unlessGone(session.send("DOM.discardSearchResults", { searchId }));
  return resultCount;
}

/** Keeps `countShadowContent` of one process. Taking it reads every node and text, so it is taken only if it may have changed. */
export class ShadowCensus {
  count = 0;
  /** It will have to be taken anyway, and can be asked for along with the next scan. */
  isDue = true;
  private last: (Counters & Pick<ScanReport, "shadowChildren">) | undefined;

  constructor(private readonly session: CDPSession) {}

  /** For a scan that has just been sent, and the counters from about then. */
  async update(scan: Promise<ScanReport>, counted: Counters | Promise<Counters>): Promise<void> {
    const early = this.isDue ? countShadowContent(this.session) : undefined;
    this.isDue = false;
    const [{ newTexts, shadowChildren }, counters, count] = await Promise.all([scan, counted, early]);
    const { last } = this;
    // A new root is a node, and whatever it draws has layout objects.
    const stands =
      last?.shadowChildren === shadowChildren &&
      counters.nodes - last.nodes === newTexts &&
      Math.abs(counters.layoutObjects - last.layoutObjects) <= newTexts;
    this.count = count ?? (stands ? this.count : await countShadowContent(this.session));
    this.last = { ...counters, shadowChildren };
  }
}
