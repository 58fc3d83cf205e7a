import type { ListenerKind, ListenerNote } from "../../model/probe.js";
import { groupBy } from "../../snapshot/group-by.js";
import { withNodes } from "../frames/remote-nodes.js";
import type { World } from "../frames/world.js";
import type { Probe } from "./probe.js";

const CLICK_EVENTS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
/** A framework's root listens for every kind of event, on behalf of what is inside it. */
const ROOT_EVENT_KINDS = 20;
/** Handing over one node costs about as much as listing fifteen; past this many, all elements are listed instead. */
const NODES_HANDED_OVER = 150;

export type Listening = Map<number, ListenerKind>;

/** Keeps a probe told of which elements have click or drop listeners, which no script can see. */
export class ListenerSync {
  /** The probe's answer to the last notes. Calls are served in order, so a scan may be sent without waiting for it. */
  receipt: Promise<unknown> = Promise.resolve();
  private told: Listening = new Map();

  constructor(private readonly world: World) {}

  async list(): Promise<Listening> {
    // The handle must be in the page's own world: asked through an isolated one, Chromium 156 later crashes the tab.
    const query = { objectId: this.world.pageDocument, depth: -1, pierce: true };
    const { listeners } = await this.world.channel.session.send("DOMDebugger.getEventListeners", query);
    const listening: Listening = new Map();
    for (const [id, ofNode] of groupBy(listeners, ({ backendNodeId }) => backendNodeId)) {
      const types = new Set(ofNode.map(({ type }) => type));
      if (id === undefined || types.size >= ROOT_EVENT_KINDS) continue;
      if (types.has("drop")) listening.set(id, "drop");
      else if ([...types].some((type) => CLICK_EVENTS.has(type))) listening.set(id, "click");
    }
    return listening;
  }

  /** Tells the probe what is new, and whether anything was. The probe may still be on its way into the page. */
  async tell(probe: Probe | Promise<Probe>, listening: Listening): Promise<boolean> {
    const gone = [...this.told.keys()].filter((id) => !listening.has(id));
    const fresh = [...listening].filter(([id, kind]) => this.told.get(id) !== kind);
    if (gone.length > 0) await (await probe).call("forgetListeners", gone);
    const elements = fresh.length > NODES_HANDED_OVER ? await (await probe).describe("allElements") : [];
    const indexes = new Map(elements.map(({ backendNodeId }, index) => [backendNodeId, index]));
    const unlisted = fresh.map(([id]) => id).filter((id) => !indexes.has(id));
    if (fresh.length > 0) {
      await withNodes(this.world, unlisted, async (nodes) => {
        const places = new Map(unlisted.map((id, at) => [id, at]));
        const notes = fresh.map(
          ([id, kind]): ListenerNote => ({ id, kind, listed: indexes.get(id), handed: places.get(id) }),
        );
        this.receipt = (await probe).call("noteListeners", notes, ...nodes.map((node) => node ?? null));
        // A failure surfaces in the next scan, which awaits the receipt.
        this.receipt.catch(() => {});
      });
    }
    this.told = listening;
    return gone.length + fresh.length > 0;
  }
}
