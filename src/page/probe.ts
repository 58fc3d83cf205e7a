// The entry of the probe's bundle. Each evaluation of the bundle has its own module state, so two observers share nothing.
import { DOCUMENT_GONE, type ProbeApi, type ProbeNodeApi, type Refusal } from "../model/probe.js";
import type { createActor } from "./actor.js";
import { forgetListener, noteGestures, noteListener } from "./dom/listeners.js";
import { forgetLooks } from "./dom/look.js";
import { elementOf, NO_LONGER_THERE } from "./dom/node-ids.js";
import { adoptRoot, everyElement, queryAll } from "./dom/shadow-roots.js";
import { plain } from "./dom/tree.js";
import { Scanner } from "./scanner.js";
import { partsOnScreen } from "./walk/on-screen.js";
import { ActivityWatch } from "./watch/activity.js";
import { frameDrawn } from "./watch/animations.js";
import { forgetTicks } from "./watch/ticks.js";

/** The actor's bundle, which takes the modules that it shares with this one. */
type ActorBundle = (shared: unknown) => { createActor: typeof createActor };

type ProbeDispatch = ProbeApi & ProbeNodeApi<Node> & { addActor(bundle: ActorBundle): void };

/** Runs one method of the probe. The result is JSON, which crosses the protocol fastest, unless it is nodes. */
type ProbeEntry = (method: keyof ProbeDispatch, asNodes: boolean, ...args: unknown[]) => unknown;

export function start(hookKey: string, shared: unknown): ProbeEntry {
  const home = document;
  const probe = createProbe(hookKey, shared);
  return (method, asNodes, ...args) => {
    // A frame's first real document inherits the world of the blank one before it.
    if (document !== home) return DOCUMENT_GONE;
    forgetLooks();
    const result: unknown = Reflect.apply(probe[method], probe, args);
    if (result instanceof Promise) return result.then((value) => JSON.stringify(value));
    return asNodes ? result : JSON.stringify(result);
  };
}

function named(node: number): Element[] | Refusal {
  const element = elementOf(node);
  return element && plain(element).isConnected ? [element] : NO_LONGER_THERE;
}

function matching(selector: string): Element[] | Refusal {
  try {
    return queryAll(selector);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SyntaxError")) throw error;
    return { refused: "bad-input", reason: "is neither a ref nor a CSS selector" };
  }
}

function createProbe(hookKey: string, shared: unknown): ProbeDispatch {
  const life = new AbortController();
  const activity = new ActivityWatch(hookKey, life.signal);
  const scanner = new Scanner(activity, life.signal);
  let indexed: Element[] = [];

  return {
    addActor(bundle) {
      Object.assign(this, bundle(shared).createActor(scanner, life.signal));
    },
    isDirty: () => scanner.isDirty(),
    scan: (extent) => scanner.scan(extent),
    linesWithin(scope) {
      const elements = typeof scope === "number" ? named(scope) : matching(scope);
      return Array.isArray(elements) ? scanner.linesWithin(elements) : elements;
    },
    linesOnScreen: () => scanner.linesWithin(scanner.top ? partsOnScreen(scanner.top) : []),

    nodes: (ids) => ids.map((id) => elementOf(id) ?? document),
    possibleHosts: (which) => scanner.possibleHosts(which),
    adoptRoots(...roots) {
      for (const root of roots as ShadowRoot[]) {
        adoptRoot(root);
        scanner.touch(root.host);
      }
    },
    allElements(most) {
      const all = everyElement();
      indexed = all.length > most ? [] : all;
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
    noteGestures(gestures, ...nodes) {
      for (const [index, node] of nodes.entries())
        if (node instanceof Element) noteGestures(node, gestures[index] ?? []);
    },
    forgetListeners(ids) {
      for (const element of ids.map(forgetListener)) if (element) scanner.touch(element);
    },
    noteSheet: (url, text) => scanner.cascade.noteSheet(url, text),

    begin(acting) {
      scanner.begin(acting);
      return activity.begin(acting);
    },
    beginIfClean() {
      return scanner.isDirty() ? null : this.begin(true);
    },
    joinAction() {
      this.begin(true);
      forgetTicks();
    },
    activity(patience, endsAreHeard) {
      scanner.catchUp();
      return activity.report(patience, endsAreHeard);
    },
    async activityAfterFrame(patience, endsAreHeard) {
      const before = this.activity(patience, endsAreHeard);
      await frameDrawn();
      forgetLooks();
      const now = this.activity(patience, endsAreHeard);
      return { ...now, steady: before.pending.length === 0 && !before.loading && before.mutations === now.mutations };
    },

    dispose: () => life.abort(),
  };
}
