// No script can find a closed shadow root, so the browser is asked, and the probe is handed what it finds.
import type { CDPSession } from "playwright-core";
import { unlessGone } from "../frames/gone.js";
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
export async function countShadowContent(session: CDPSession): Promise<number> {
  const { searchId, resultCount } = await session.send("DOM.performSearch", { query: ":host > *" });
  void unlessGone(session.send("DOM.discardSearchResults", { searchId }));
  return resultCount;
}
