import type { ScrollDirection } from "../../model/action.js";
import { elementAt, nearest, plain } from "../dom/tree.js";

/** One step leaves a little of the last view in sight. */
const STEP = 0.9;

/** Scrolls the nearest scrolling container around a control, or else the page's main one. */
export function scrollBy(control: Element | undefined, direction: ScrollDirection): void {
  const sideways = direction === "left" || direction === "right";
  const page = document.scrollingElement ?? document.documentElement;
  const scrolls = (element: Element): boolean => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = plain(element);
    const style = getComputedStyle(element);
    const overflows = sideways ? scrollWidth > clientWidth : scrollHeight > clientHeight;
    return overflows && (element === page || /auto|scroll/.test(sideways ? style.overflowX : style.overflowY));
  };
  const start = control ?? (scrolls(page) ? page : elementAt(innerWidth / 2, innerHeight / 2));
  const scroller = plain(nearest(start, scrolls) ?? page);
  const view = sideways ? scroller.clientWidth : scroller.clientHeight;
  const distance = direction === "top" || direction === "bottom" ? scroller.scrollHeight : view * STEP;
  const back = direction === "up" || direction === "left" || direction === "top";
  scroller.scrollBy({ [sideways ? "left" : "top"]: back ? -distance : distance, behavior: "instant" });
}
