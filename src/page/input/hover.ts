// Reports where the pointer rests and where the wheel turns. The recorder keeps those that the page responds to.
import type { SeenElement } from "../../model/person-input.js";
import { type ScrollDirection, WHEEL_PX } from "../../model/step.js";
import { controlAround } from "../describe-element.js";
import { nearest, plain } from "../dom/tree.js";
import { type InputEvents, modifiersOf } from "./events.js";
import { describeAmongNamesakes } from "./namesakes.js";
import { boxOf, pointIn } from "./pointer.js";

/** A change this soon after the pointer came is a response to it. Frameworks draw a task or a frame later. */
const PROMPT_MS = 50;
/** A pointer that is only passing stays for less. */
const REST_MS = 150;
const OPENS = "[aria-haspopup], [aria-expanded], [role=menuitem]";

interface Hover {
  element: Element;
  time: number;
  /** The latest move. There is none if the page has moved under a pointer at rest. */
  move?: MouseEvent;
  isPrompt?: boolean;
  isReported?: boolean;
}

export function watchHover({ on, report, now }: InputEvents): void {
  let hover: Hover | undefined;
  const mutations = new MutationObserver(() => {
    if (hover && now() - hover.time <= PROMPT_MS) hover.isPrompt = true;
    mutations.disconnect();
  });

  const tell = (one: Hover | undefined): void => {
    if (one !== hover || !one?.move || one.isReported || !one.element.isConnected) return;
    one.isReported = true;
    const control = controlAround(one.element);
    const isReactive = one.isPrompt || plain(control).matches(OPENS);
    const at = pointIn(boxOf(control), one.move);
    report({ action: "hover", element: describeAmongNamesakes(one.element), at, isMinor: true, isReactive }, one.time);
  };

  const leave = (): void => {
    if (hover?.isPrompt) tell(hover);
    if (hover?.isReported) report({ action: "leave" });
    hover = undefined;
  };

  const enter = (event: MouseEvent, element: Element): void => {
    leave();
    if (event.buttons !== 0) return;
    const entered: Hover = { element, time: now() };
    hover = entered;
    for (const root of [document, plain(element).getRootNode()])
      mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    setTimeout(() => tell(entered), REST_MS);
  };

  on("pointerover", (event, element) => {
    if (!hover || controlAround(element) !== controlAround(hover.element)) enter(event, element);
  });
  on("pointermove", (event, element) => {
    // Each point of a canvas may be another thing.
    if (hover?.isReported && element instanceof HTMLCanvasElement) enter(event, element);
    if (hover) hover.move = event;
  });
  // The pointer has gone into a frame, or out of the window.
  on("pointerout", ({ relatedTarget }) => (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) && leave());
  on("pointerdown", () => {
    hover = undefined;
  });
}

const scrolls = (element: Element): boolean =>
  element !== document.body &&
  plain(element).scrollHeight > plain(element).clientHeight &&
  /auto|scroll/.test(getComputedStyle(element).overflowY);

export function watchWheel({ on, report }: InputEvents): void {
  /** A wheel sends many events, and describing a long list is slow. */
  let last: { pane: Element | null; element?: SeenElement } = { pane: null };
  /** How far the wheel has turned over a canvas, beyond what has been reported. */
  let turned = 0;
  on("wheel", (event, hit) => {
    const { deltaY } = event;
    if (deltaY === 0) return;
    const way: ScrollDirection = deltaY > 0 ? "down" : "up";
    // A drawing that takes the wheel zooms, and no reading shows that.
    if (hit instanceof HTMLCanvasElement)
      setTimeout(() => {
        turned += event.defaultPrevented ? deltaY : 0;
        if (!event.defaultPrevented || turned * deltaY <= 0) return;
        turned -= Math.sign(deltaY) * WHEEL_PX;
        const at = pointIn(boxOf(controlAround(hit)), event);
        report({
          action: "scroll",
          element: describeAmongNamesakes(hit),
          at,
          value: way,
          modifiers: modifiersOf(event),
        });
      });
    const pane = nearest(hit, scrolls);
    if (pane !== last.pane) last = { pane, element: pane ? describeAmongNamesakes(pane) : undefined };
    const { scrollTop, scrollHeight, clientHeight } = plain(pane ?? document.scrollingElement ?? hit);
    const room = deltaY > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
    // A list loads more when its end is about a screen away.
    const value = room - Math.abs(deltaY) < clientHeight ? (deltaY > 0 ? "bottom" : "top") : way;
    report({ action: "scroll", element: last.element, value, isMinor: true });
  });
}
