// The entry of the actor's bundle: the part of the probe that acting needs. A page that is only read never gets it.

import type { ActorApi, Miss, WordsMatch } from "../model/actor.js";
import type { Refusal } from "../model/probe.js";
import { aim, holdOn, passThrough } from "./act/aim.js";
import { drawnValueOf } from "./act/drawn-value.js";
import { aimDrop } from "./act/drop-zone.js";
import { blur, caret, choose, enterBox, focus, heldText, keypress, paste, startFill } from "./act/fields.js";
import { dragState, gripOf } from "./act/grip.js";
import { controlOf, guardPress, innerControlAt, testPress } from "./act/guard.js";
import { highlight, startHighlight } from "./act/highlight.js";
import { pathOf } from "./act/path.js";
import { rectOf, rectThrough, touchUp } from "./act/picture.js";
import { longPanes, movePane, scrollAround, scrollInto, scrollList, scrollView } from "./act/scroll.js";
import { sliderState } from "./act/sliders.js";
import { noteSpot, type Spot, spotOf } from "./act/spots.js";
import { ruledBy } from "./act/titles.js";
import { findWords, hides, matchAt } from "./act/words.js";
import { wordsOf } from "./describe/name.js";
import { ABSOLUTE, FIXED, lookOf } from "./dom/look.js";
import { elementOf, idOf, isOffered, NO_LONGER_THERE } from "./dom/node-ids.js";
import { attribute, contains, elementAt, nearest, parentOf, plain } from "./dom/tree.js";
import { gestureTargetsIn } from "./outline/gesture-targets.js";
import { surveyor } from "./outline/surroundings.js";
import type { Scanner } from "./scanner.js";
import { noteOwnScroll, pageScroller, scrolledBy } from "./view/scrolls.js";
import { viewWatcher } from "./view/watch.js";
import type { Box } from "./walk/box.js";
import { animationsEnded } from "./watch/animations.js";

function withSpot<T>(node: number, use: (spot: Spot) => T): T | Refusal {
  const spot = spotOf(node);
  return spot ? use(spot) : NO_LONGER_THERE;
}

const withElement = <T>(node: number, use: (element: Element) => T): T | Refusal =>
  withSpot(node, ({ element }) => use(element));

const controlsUnder = (outer: Element): Element[] => [...plain(outer).querySelectorAll("*")].filter(isOffered);

const heightInSight = (spot: Spot): number | null =>
  "refused" in aim(spot, { alignment: null }) ? null : plain(spot.element).getBoundingClientRect().height;

/** A list that draws only some options may keep a stand-in for screen readers, beside the real ones. */
function popupAround(list: Element, trigger: Element): Element {
  const popup = nearest(list, (one) => (lookOf(one) & (ABSOLUTE | FIXED)) !== 0);
  return popup && !contains(popup, trigger) && controlsUnder(list).length === 0 ? popup : list;
}

export function createActor(scanner: Scanner, life: AbortSignal): ActorApi {
  let endGuard = (): Miss | null => null;
  let heard: Element | undefined;
  life.addEventListener("abort", () => endGuard());
  scanner.watchView = viewWatcher(life);

  return {
    surroundings(nodes) {
      const survey = surveyor();
      return nodes.map(elementOf).map((element) => (element ? survey(element) : null));
    },
    gestureTargets: () => gestureTargetsIn(scanner.top),
    animationsEnded,

    aim: (node, aiming) =>
      withSpot(node, (spot) => {
        if (aiming.dropping && !aiming.at) return aimDrop(spot, aiming);
        const point = aim(spot, aiming);
        return "refused" in point ? point : { ...point, through: innerControlAt(spot, point) };
      }),
    passThrough: (node, point, mayScroll) =>
      withElement(node, (frame) => {
        noteOwnScroll(frame);
        return passThrough(frame, point, mayScroll);
      }),
    guard: (node, point, through) =>
      withSpot(node, (spot) => {
        endGuard();
        const state = testPress(spot, point, through, scanner);
        if (!("refused" in state)) endGuard = guardPress(spot, through, scanner);
        return state;
      }),
    guardIfStill(node, point, through) {
      return scanner.isStill ? this.guard(node, point, through) : null;
    },
    guardPoint({ x, y }) {
      endGuard();
      const element = elementAt(x, y);
      if (element) endGuard = guardPress({ element }, "none", scanner);
      return { control: controlOf(element) };
    },
    release: () => endGuard(),
    viewport() {
      const { scrollWidth, scrollHeight } = pageScroller();
      const [width, height] = [Math.max(scrollWidth, innerWidth), Math.max(scrollHeight, innerHeight)];
      return { width: innerWidth, height: innerHeight, page: { x: -scrollX, y: -scrollY, width, height } };
    },
    rects: (nodes) => nodes.map(elementOf).map((element) => (element && rectOf(element)) ?? null),
    rectsThrough: (node, rects) => withElement(node, (frame) => rects.map((rect) => rect && rectThrough(frame, rect))),
    touchUp,
    focus: (node, toEnd) => withElement(node, (element) => focus(element, toEnd)),
    blur: (node) => withElement(node, blur),
    invitesTyping: (node) => withElement(node, (field) => attribute(field, "inputmode") !== "none"),
    startFill: (node, value) => withElement(node, (element) => startFill(element, value)),
    heldText: (node, method) => withElement(node, (element) => heldText(element, method)),
    enterBox: (node, nth) => withElement(node, (element) => enterBox(element, nth)),
    caret,
    paste,
    keypress: (node, key) => withElement(node, (field) => keypress(field, key)),
    gripOf: (node) =>
      withElement(node, (source) => {
        const grip = gripOf(source);
        return grip ? noteSpot({ element: grip }) : null;
      }),
    dragState: (node) => withElement(node, dragState),
    slider: (node) => withElement(node, sliderState),
    choose: (node, labels) => withElement(node, (select) => choose(select as HTMLSelectElement, labels)),
    scroll(node, direction) {
      if (node === null) return scrollView(scanner.top, scanner.modal, direction ?? "down");
      return withElement(node, (element) => (direction ? scrollAround(element, direction) : scrollInto(element)));
    },
    panes: () => longPanes(scanner.top, scanner.modal).map((element) => noteSpot({ element })),
    movePane: (node, to) => withElement(node, (pane) => movePane(pane, to)),
    holdOn: (node) => withSpot(node, holdOn),
    controlsIn: (node) =>
      withElement(node, (outer) =>
        controlsUnder(outer)
          .filter((inner) => nearest(parentOf(inner), isOffered) === outer)
          .map(idOf),
      ),
    controlsOpenedBy: (node) =>
      withElement(node, (trigger) =>
        (plain(trigger).ariaControlsElements ?? [])
          .map((list) => popupAround(list, trigger))
          .flatMap(controlsUnder)
          .map(idOf),
      ),
    drawnValue: (node) => withElement(node, (trigger) => drawnValueOf(trigger, (one) => scanner.boxOf(one))),
    scrolledBy: (node) => withElement(node, (element) => scrolledBy(element, /fixed|sticky/)),
    scrollList: (node, toStart) => withElement(node, (option) => scrollList(option, toStart)),
    isCovered: (node) =>
      withSpot(node, (spot) => {
        const point = aim(spot, { alignment: null });
        return "refused" in point && point.refused === "covered";
      }),
    heightsInSight: (nodes) => nodes.map(spotOf).map((spot) => (spot ? heightInSight(spot) : null)),
    expectOptions: () => scanner.expectOptions(),
    findWords(text, within, inFields) {
      const search = (top: Box | undefined): WordsMatch[] =>
        top ? findWords(top, text, scanner.modal?.element, inFields) : [];
      return within === null ? search(scanner.top) : withElement(within, (element) => search(scanner.boxOf(element)));
    },
    ruledBy(titles, nodes) {
      const elementsOf = (some: number[]): Element[] => some.flatMap((node) => spotOf(node)?.element ?? []);
      const isRuled = ruledBy(elementsOf(titles), elementsOf(nodes));
      return nodes.filter((node) => elementsOf([node]).some(isRuled));
    },
    listenFor(event) {
      heard = undefined;
      const note = (dispatched: Event): void => {
        heard = dispatched.composedPath()[0] as Element;
      };
      addEventListener(event, note, { capture: true, once: true, signal: life });
    },
    heardElement() {
      if (!heard) return null;
      const match = matchAt({ element: heard }, scanner.modal?.element, "exact", wordsOf(heard));
      return isOffered(heard) ? { ...match, node: idOf(heard) } : match;
    },
    hides,
    startHighlight: (node) => withSpot(node, startHighlight),
    highlight: (node) => withSpot(node, highlight),
    pathOf: (node) => withElement(node, pathOf),
  };
}
