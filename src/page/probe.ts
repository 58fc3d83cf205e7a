// The entry of the probe's bundle. Each evaluation of the bundle has its own module state, so two observers share nothing.
import { DOCUMENT_GONE, type ProbeApi, type ProbeNodeApi, type Refusal, type WordsMatch } from "../model/probe.js";
import { aim, passThrough } from "./act/aim.js";
import { aimDrop } from "./act/drop-zone.js";
import { enterBox, focus, heldText, paste, startFill } from "./act/fields.js";
import { guardPress, landsOn, missOf } from "./act/guard.js";
import { highlight, startHighlight } from "./act/highlight.js";
import { NO_LONGER_THERE } from "./act/obstacle.js";
import { choose } from "./act/options.js";
import { pathOf } from "./act/path.js";
import { scrollAround, scrollInto, scrollList, scrollView } from "./act/scroll.js";
import { sliderState } from "./act/slider.js";
import { type Spot, spotOf } from "./act/spots.js";
import { findWords, hides } from "./act/words.js";
import { forgetLabels } from "./dom/labels.js";
import { forgetListener, noteListener } from "./dom/listeners.js";
import { forgetLooks } from "./dom/look.js";
import { elementOf } from "./dom/node-ids.js";
import { adoptRoot, everyElement, queryAll } from "./dom/shadow-roots.js";
import { contains, elementAt, plain } from "./dom/tree.js";
import { hoverSpotsIn } from "./outline/hover-spots.js";
import { surveyor } from "./outline/surroundings.js";
import { rectOf, rectThrough, touchUp } from "./picture.js";
import { Scanner } from "./scanner.js";
import type { Box } from "./walk/box.js";
import { ActivityWatch } from "./watch/activity.js";
import { animationsEnded, nextFrame } from "./watch/animations.js";
import { noteOwnScroll, pageScroller } from "./watch/scrolls.js";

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
    if (result instanceof Promise) return result.then((value) => JSON.stringify(value));
    return asNodes ? result : JSON.stringify(result);
  };
}

function withSpot<T>(node: number, use: (spot: Spot) => T): T | Refusal {
  const spot = spotOf(node);
  return spot ? use(spot) : NO_LONGER_THERE;
}

const withElement = <T>(node: number, use: (element: Element) => T): T | Refusal =>
  withSpot(node, ({ element }) => use(element));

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
      scanner.begin(acting);
      return activity.begin(acting);
    },
    activity(patience) {
      scanner.catchUp();
      return activity.report(patience);
    },
    nextFrame,
    animationsEnded,

    aim: (node, aiming) =>
      withSpot(node, (spot) => (aiming.dropping && !aiming.at ? aimDrop(spot, aiming) : aim(spot, aiming))),
    passThrough: (node, point) =>
      withElement(node, (frame) => {
        noteOwnScroll(frame);
        return passThrough(frame, point);
      }),
    guard: (node, { x, y }) =>
      withSpot(node, ({ element, receiver }) => {
        endGuard();
        const hit = elementAt(x, y);
        const target = receiver && !contains(element, receiver) ? receiver : element;
        if (!hit || !landsOn(hit, target)) return missOf(hit);
        endGuard = guardPress(target);
        // In quirks mode a bare `:hover` matches only links.
        return { hovered: plain(hit).matches(":hover:not(:root)"), mutated: scanner.mutated };
      }),
    release: () => endGuard(),
    viewport() {
      const { scrollWidth, scrollHeight } = pageScroller();
      const page = {
        x: -scrollX,
        y: -scrollY,
        width: Math.max(scrollWidth, innerWidth),
        height: Math.max(scrollHeight, innerHeight),
      };
      return { width: innerWidth, height: innerHeight, page };
    },
    rects: (nodes) => nodes.map(elementOf).map((element) => (element && rectOf(element)) ?? null),
    rectsThrough: (node, rects) => withElement(node, (frame) => rects.map((rect) => rect && rectThrough(frame, rect))),
    touchUp,
    focus: (node, toEnd) => withElement(node, (element) => focus(element, toEnd)),
    startFill: (node, value) => withElement(node, (element) => startFill(element, value)),
    heldText: (node, method) => withElement(node, (element) => heldText(element, method)),
    enterBox: (node, nth) => withElement(node, (element) => enterBox(element, nth)),
    paste,
    slider: (node) => withElement(node, sliderState),
    choose: (node, labels) => withElement(node, (select) => choose(select as HTMLSelectElement, labels)),
    scroll(node, direction) {
      if (node === null) return scrollView(scanner.top, scanner.modal, direction ?? "down");
      return withElement(node, (element) => (direction ? scrollAround(element, direction) : scrollInto(element)));
    },
    scrollList: (node, toStart) => withElement(node, (option) => scrollList(option, toStart)),
    findWords(text, within, inFields) {
      const search = (top: Box | undefined): WordsMatch[] =>
        top ? findWords(top, text, scanner.modal?.element, inFields) : [];
      return within === null ? search(scanner.top) : withElement(within, (element) => search(scanner.boxOf(element)));
    },
    hides,
    startHighlight: (node) => withSpot(node, startHighlight),
    highlight: (node) => withSpot(node, highlight),
    pathOf: (node) => withElement(node, pathOf),
    dispose() {
      endGuard();
      life.abort();
    },
  };
}
