import type { Gesture } from "../../model/outline.js";
import type { ListenerKind, ListenerNote } from "../../model/probe.js";
import { groupBy } from "../../snapshot/group-by.js";
import type { World } from "../frames/world.js";
import { withNodes } from "../frames/world.js";
import type { Probe } from "./probe.js";

const CLICK_EVENTS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
const END_EVENTS = ["transitionend", "animationend", "webkitTransitionEnd", "webkitAnimationEnd"];
/** A framework's root listens for every kind of event, on behalf of what is inside it. */
const ROOT_EVENT_KINDS = 20;
/** Up to this many nodes are handed over one by one. More are found in a list of all elements, unless that costs more. */
const FEW_NODES = 150;
/** Handing over one node costs about as much as listing this many elements. */
const ELEMENTS_PER_NODE = 15;

/** Each costs a message, so a long table's are told a few screens at a time. */
const GESTURE_NODES = 200;
const GESTURE_EVENTS: [Gesture, RegExp][] = [
  ["hover", /\b(?:mouse|pointer)(?:over|enter|move)\b/],
  ["leave", /\b(?:mouse|pointer)(?:out|leave)\b/],
  ["dblclick", /\bdblclick\b/],
  ["rightclick", /\b(?:contextmenu|auxclick)\b/],
  ["hold", /^(?=.*\b(?:mouse|pointer)down\b).*\b(?:mouse|pointer)(?:up|leave|out)\b/],
  ["focus", /\bfocus(?:in)?\b/],
  ["blur", /\b(?:blur|focusout)\b/],
  ["keys", /\bkey(?:down|up|press)\b/],
];

type Listening = Map<number, ListenerKind>;

/** Keeps a probe told of which elements have click or drop listeners, which no script can see. */
export class ListenerSync {
  /** The probe's answer to the last notes. Calls are served in order, so a scan may be sent without waiting for it. */
  receipt: Promise<unknown> = Promise.resolve();
  /** An element listens for the end of a transition or an animation, as the last list had it. */
  hearsEnds = false;
  private told: Listening = new Map();
  /** By node, the types of event in the last list, and those whose gestures the probe knows. */
  private types = new Map<number, Set<string>>();
  private gesturesTold = new Map<number, string>();
  /** The latest list. It stays the same object for as long as the browser's answer is the same. */
  private latest: Promise<Listening> | undefined;
  /** The browser's last answer as a text, and what was made of it. */
  private parsed = { answer: "", listening: this.told };
  /** The list of `outer` for which this document's own list is known to hold. */
  private confirmedBy: Listening | undefined;

  constructor(
    private readonly world: World,
    private readonly outer?: ListenerSync,
  ) {}

  /** The outer document's list holds that of its frames too, so while that stands the browser need not be asked again. */
  list(): Promise<Listening> {
    const ofOuter = this.latest && this.outer?.latest;
    this.latest = ofOuter ? ofOuter.then((listening) => this.askUnlessConfirmed(listening)) : this.ask();
    return this.latest;
  }

  private async askUnlessConfirmed(ofOuter: Listening): Promise<Listening> {
    const before = this.parsed.listening;
    const now = ofOuter === this.confirmedBy ? before : await this.ask();
    // A listener that came after the outer list was made can go again without changing that list.
    this.confirmedBy = now === before ? ofOuter : undefined;
    return now;
  }

  private async ask(): Promise<Listening> {
    // The handle must be in the page's own world: asked through an isolated one, Chromium 156 later crashes the tab.
    const query = { objectId: this.world.pageDocument, depth: -1, pierce: true };
    const { listeners } = await this.world.channel.session.send("DOMDebugger.getEventListeners", query);
    const answer = listeners.map(({ backendNodeId, type }) => `${backendNodeId} ${type}`).join("\n");
    if (answer === this.parsed.answer) return this.parsed.listening;
    const listening: Listening = new Map();
    this.parsed = { answer, listening };
    this.types = new Map();
    this.hearsEnds = false;
    for (const [id, ofNode] of groupBy(listeners, ({ backendNodeId }) => backendNodeId)) {
      const types = new Set(ofNode.map(({ type }) => type));
      if (id === undefined || types.size >= ROOT_EVENT_KINDS) continue;
      this.types.set(id, types);
      this.hearsEnds ||= END_EVENTS.some((type) => types.has(type));
      if (types.has("drop")) listening.set(id, "drop");
      else if ([...types].some((type) => CLICK_EVENTS.has(type))) listening.set(id, "click");
    }
    return listening;
  }

  /** Only an outline needs these, so a reading does not pay for them. */
  async tellGestures(probe: Probe): Promise<void> {
    const told = new Map<number, string>();
    const fresh: [id: number, gestures: Gesture[]][] = [];
    for (const [id, types] of this.types) {
      const names = [...types].join(" ");
      const gestures = GESTURE_EVENTS.flatMap(([gesture, events]) => (events.test(names) ? gesture : []));
      const isNew = (this.gesturesTold.get(id) ?? "") !== String(gestures);
      if (isNew && fresh.length === GESTURE_NODES) continue;
      if (isNew) fresh.push([id, gestures]);
      told.set(id, String(gestures));
    }
    this.gesturesTold = told;
    if (fresh.length === 0) return;
    const [ids, gestures] = [fresh.map(([id]) => id), fresh.map(([, listened]) => listened)];
    await withNodes(this.world, ids, (nodes) =>
      probe.call("noteGestures", gestures, ...nodes.map((node) => node ?? null)),
    );
  }

  /** Tells the probe what is new, and whether anything was. The probe may still be on its way into the page. */
  async tell(probe: Probe | Promise<Probe>, listening: Listening): Promise<boolean> {
    if (listening === this.told) return false;
    const gone = [...this.told.keys()].filter((id) => !listening.has(id));
    const fresh = [...listening].filter(([id, kind]) => this.told.get(id) !== kind);
    if (gone.length > 0) await (await probe).call("forgetListeners", gone);
    const elements =
      fresh.length > FEW_NODES ? await (await probe).describe("allElements", fresh.length * ELEMENTS_PER_NODE) : [];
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
