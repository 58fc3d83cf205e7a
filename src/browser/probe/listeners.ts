import type { ListenerKind } from "../../model/probe.js";
import { groupBy } from "../../snapshot/group-by.js";
import type { Probe } from "./probe.js";

const CLICK_EVENTS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
/** A framework's root listens for every kind of event, on behalf of what is inside it. */
const ROOT_EVENT_KINDS = 20;
/** Handing over one node costs about as much as listing fifteen; past this many, all elements are listed instead. */
const NODES_HANDED_OVER = 150;
/** Stays well below the number of arguments that a call can take. */
const BATCH = 5000;

export type Listening = Map<number, ListenerKind>;

/** Keeps a probe told of which elements have click or drop listeners, which no script can see. */
export class ListenerSync {
  private told: Listening = new Map();

  private constructor(
    private readonly probe: Probe,
    private readonly documentId: string,
  ) {}

  static async create(probe: Probe): Promise<ListenerSync> {
    const [document] = await probe.describe("ownDocument");
    // The handle must be in the page's own world: asked through an isolated one, Chromium 156 later crashes the tab.
    const { object } = await probe.session.send("DOM.resolveNode", { backendNodeId: document?.backendNodeId });
    return new ListenerSync(probe, object.objectId as string);
  }

  async list(): Promise<Listening> {
    const query = { objectId: this.documentId, depth: -1, pierce: true };
    const { listeners } = await this.probe.session.send("DOMDebugger.getEventListeners", query);
    const listening: Listening = new Map();
    for (const [id, ofNode] of groupBy(listeners, ({ backendNodeId }) => backendNodeId)) {
      const types = new Set(ofNode.map(({ type }) => type));
      if (id === undefined || types.size >= ROOT_EVENT_KINDS) continue;
      if (types.has("drop")) listening.set(id, "drop");
      else if ([...types].some((type) => CLICK_EVENTS.has(type))) listening.set(id, "click");
    }
    return listening;
  }

  /** Tells the probe what is new, and whether anything was. */
  async tell(listening: Listening): Promise<boolean> {
    const gone = [...this.told.keys()].filter((id) => !listening.has(id));
    const fresh = [...listening].filter(([id, kind]) => this.told.get(id) !== kind);
    if (gone.length > 0) await this.probe.call("forgetListeners", gone);
    for (let start = 0; start < fresh.length; start += BATCH) await this.handOver(fresh.slice(start, start + BATCH));
    this.told = listening;
    return gone.length + fresh.length > 0;
  }

  private async handOver(fresh: [number, ListenerKind][]): Promise<void> {
    const elements = fresh.length > NODES_HANDED_OVER ? await this.probe.describe("allElements") : [];
    const indexes = new Map(elements.map(({ backendNodeId }, index) => [backendNodeId, index]));
    const unlisted = fresh.map(([id]) => id).filter((id) => !indexes.has(id));
    await this.probe.withNodes(unlisted, (nodes) => {
      const handed = new Map(unlisted.map((id, at) => [id, nodes[at]]));
      return this.probe.call("noteListeners", fresh, ...fresh.map(([id]) => indexes.get(id) ?? handed.get(id) ?? -1));
    });
  }
}
