import type { SliderState } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import { attribute } from "../dom/tree.js";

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
  const axis = attribute(thumb, "aria-orientation") === "vertical" ? { x: 0, y: -1 } : { x: 1, y: 0 };
  return { value, min, max, axis: isSlider ? axis : undefined };
}
