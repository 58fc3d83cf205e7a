import type { Refusal, SliderState } from "../../model/probe.js";
import { attribute, nearest, parentOf, plain } from "../dom/tree.js";

/** A track is at least this many times as long as its thumb. */
const TRACK_THUMBS = 3;

/** The defaults are those of https://w3c.github.io/aria/#slider. A spin button has none. */
export function sliderState(thumb: Element): SliderState | Refusal {
  const isSlider = attribute(thumb, "role") !== "spinbutton";
  const stated = (name: string, otherwise: number): number => {
    const number = Number.parseFloat(attribute(thumb, `aria-value${name}`) ?? "");
    return Number.isNaN(number) ? otherwise : number;
  };
  const value = stated("now", Number.NaN);
  if (Number.isNaN(value)) return { refused: "wrong-control", reason: "does not tell its value; use press or drag" };
  const min = stated("min", isSlider ? 0 : -Number.MAX_VALUE);
  const max = stated("max", isSlider ? 100 : Number.MAX_VALUE);
  return { value, min, max, track: isSlider ? trackOf(thumb) : undefined };
}

function trackOf(thumb: Element): SliderState["track"] {
  const side = attribute(thumb, "aria-orientation") === "vertical" ? "height" : "width";
  const own = thumb.getBoundingClientRect();
  const isTrack = (one: Element): boolean => plain(one).getBoundingClientRect()[side] >= own[side] * TRACK_THUMBS;
  // The role may be the whole track's, and not its thumb's.
  const isWhole = own[side] >= own[side === "width" ? "height" : "width"] * TRACK_THUMBS;
  const box = isWhole ? own : nearest(parentOf(thumb), isTrack)?.getBoundingClientRect();
  if (!box) return undefined;
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  return side === "width"
    ? { low: { x: box.left - x, y: 0 }, high: { x: box.right - x, y: 0 } }
    : { low: { x: 0, y: box.bottom - y }, high: { x: 0, y: box.top - y } };
}
