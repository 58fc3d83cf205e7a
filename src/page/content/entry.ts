// The entry of the content bundle. It shares no module state with the probe, and so works from the scanner's boxes alone.
import type { ContentApi } from "../../model/content.js";
import type { ProbeApi, ProbeNodeApi } from "../../model/probe.js";
import { plain } from "../dom/tree.js";
import type { Scanner } from "../scanner.js";
import { boxesIn } from "../walk/box.js";
import { Panes } from "./panes.js";
import { contentIdOf, treeOf } from "./tree.js";

type HostProbe = ProbeApi & ProbeNodeApi<Node>;

/** The probe adds these methods to its own, in the way that it adds the actor's. */
export function createActor(scanner: Scanner): ContentApi & ThisType<HostProbe> {
  let panes: Panes | undefined;
  return {
    content(frames, scope) {
      const lines = scope === undefined ? [] : this.linesWithin(scope);
      if (!Array.isArray(lines)) return lines;
      const [named] = typeof scope === "number" ? this.nodes([scope]) : [];
      const inScope = (element: Element): boolean =>
        typeof scope === "string" ? plain(element).matches(scope) : element === named;
      const owners = new Map(this.nodes(frames).map((owner, at) => [owner, frames[at] as number]));
      return (scanner.top && treeOf(scanner.top, { scanner, owners, inScope, panes })) ?? null;
    },
    holdPanes(id) {
      panes = new Panes(scanner.top && boxesIn(scanner.top, ({ element }) => contentIdOf(element) === id)[0]);
    },
    movePanes: (to) => (panes as Panes).moveTo(to),
    releasePanes() {
      panes?.putBack();
      panes = undefined;
    },
  };
}
