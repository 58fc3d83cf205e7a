// The entry of the probe's bundle. Each evaluation of the bundle has its own module state, so two observers share nothing.
import { DOCUMENT_GONE, type ProbeApi, type ProbeNodeApi, type Refusal } from "../model/probe.js";
import { aim, passThrough, scrollTo } from "./act/aim.js";
import { choose, focus, startFill } from "./act/fields.js";
import { guardPress, landsOn, missOf } from "./act/guard.js";
import { NO_LONGER_THERE } from "./act/obstacle.js";
import { pathOf } from "./act/path.js";
import { scrollBy } from "./act/scroll.js";
import { fieldValue } from "./describe/value.js";
import { forgetLabels } from "./dom/labels.js";
import { forgetListener, noteListener } from "./dom/listeners.js";
import { forgetLooks } from "./dom/look.js";
import { elementOf } from "./dom/node-ids.js";
import { adoptRoot, everyElement, queryAll } from "./dom/shadow-roots.js";
import { elementAt, plain } from "./dom/tree.js";
import { hoverSpotsIn } from "./outline/hover-spots.js";
import { surveyor } from "./outline/surroundings.js";
import { Scanner } from "./scanner.js";
import { ActivityWatch } from "./watch/activity.js";

type Probe = ProbeApi & ProbeNodeApi<Node>;

/** Runs one method of the probe. The result is JSON, which crosses the protocol fastest, unless it is nodes. */
type Dispatch = (method: keyof Probe, asNodes: boolean, ...args: unknown[]) => unknown;

export function start(hookKey: string): Dispatch {
  const home = document;
  const probe = createProbe(hookKey);
  return (method, asNodes, ...args) => {
    // A frame's first real document inherits the world of the blank one before it.
    if (document !== home) return DOCUMENT_GONE;
    forgetLooks();
    forgetLabels();
    const result: unknown = Reflect.apply(probe[method], probe, args);
    return asNodes || result instanceof Promise ? result : JSON.stringify(result);
  };
}

function withElement<T>(node: number, use: (element: Element) => T): T | Refusal {
  const element = elementOf(node);
  return element && plain(element).isConnected ? use(element) : NO_LONGER_THERE;
}

function matching(selector: string): Element[] | Refusal {
  try {
    return queryAll(selector);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SyntaxError")) throw error;
    return { refused: "bad-input", reason: "is neither a ref nor a CSS selector" };
  }
}

function createProbe(hookKey: string): Probe {
  const life = new AbortController();
  const activity = new ActivityWatch(hookKey, life.signal);
  const scanner = new Scanner(activity, life.signal);
  let indexed: Element[] = [];
  let endGuard = (): Refusal | null => null;

  return {
    stirred: () => scanner.stirred(),
    scan: (full) => scanner.scan(full),
    linesWithin(scope) {
      const elements = typeof scope === "number" ? withElement(scope, (element) => [element]) : matching(scope);
      return Array.isArray(elements) ? scanner.linesWithin(elements) : elements;
    },
    surroundings(nodes) {
      const survey = surveyor();
      return nodes.map(elementOf).map((element) => (element ? survey(element) : null));
    },
    hoverSpots: () => hoverSpotsIn(scanner.top),

    nodes: (ids) => ids.map((id) => elementOf(id) ?? document),
    possibleHosts: (all) => scanner.possibleHosts(all),
    adoptRoots(...roots) {
      for (const root of roots as ShadowRoot[]) {
        adoptRoot(root);
        scanner.touch(root.host);
      }
    },
    allElements() {
      indexed = everyElement();
      return indexed;
    },
    noteListeners(notes, ...nodes) {
      for (const { id, kind, listed = -1, handed = -1 } of notes) {
        const target = indexed[listed] ?? nodes[handed];
        // The browser lists the listeners of child frames too.
        if (!(target instanceof Element) || plain(target).ownerDocument !== document) continue;
        noteListener(id, target, kind);
        scanner.touch(target);
      }
      indexed = [];
    },
    forgetListeners(ids) {
      for (const element of ids.map(forgetListener)) if (element) scanner.touch(element);
    },

    begin(acting) {
      scanner.catchUp();
      return activity.begin(acting);
    },
    activity(patience) {
      scanner.catchUp();
      return activity.report(patience);
    },
    nextFrame: () => new Promise((resolve) => requestAnimationFrame(() => resolve())),

    aim: (node, alignment, typing) => withElement(node, (element) => aim(element, alignment, typing)),
    passThrough: (node, point) => withElement(node, (frame) => passThrough(frame, point)),
    guard: (node, { x, y }) =>
      withElement(node, (element) => {
        endGuard();
        const hit = elementAt(x, y);
        if (!hit || !landsOn(hit, element)) return missOf(hit);
        endGuard = guardPress(element);
        // In quirks mode a bare `:hover` matches only links.
        return { hovered: plain(hit).matches(":hover:not(:root)"), mutated: scanner.mutated };
      }),
    release: () => endGuard(),
    focus: (node) => withElement(node, focus),
    startFill: (node, value) => withElement(node, (element) => startFill(element, value)),
    fieldValue: (node) => withElement(node, (element) => fieldValue(element) ?? ""),
    choose: (node, labels) => withElement(node, (select) => choose(select as HTMLSelectElement, labels)),
    scroll(node, direction) {
      const scroll = (element?: Element): null => {
        if (direction) scrollBy(element, direction);
        else if (element) scrollTo(element, "center");
        return null;
      };
      return node === null ? scroll() : withElement(node, scroll);
    },
    pathOf: (node) => withElement(node, pathOf),
    dispose() {
      endGuard();
      life.abort();
    },
  };
}
