// How an element is painted, to tell a state that only its style shows.
import { plain } from "../dom/tree.js";
import { colourName, settledStyle } from "./colour.js";

/** A star's icon, or a switch's track and knob. */
const PARTS = 4;

/** The properties that pages show a state by, and the words for a new value of each. */
const FEATURES: Record<string, (value: string) => string> = {
  "background-color": (value) => `${colourName(value)} background`,
  color: (value) => `${colourName(value)} text`,
  "border-bottom-color": (value) => `${colourName(value)} border`,
  fill: (value) => `${colourName(value)} fill`,
  "font-weight": (value) => (Number(value) >= 600 ? "bold" : "not bold"),
  "font-style": (value) => (value === "normal" ? "not italic" : "italic"),
  "text-decoration-line": (value) => (value === "none" ? "no line" : value),
  "border-bottom-width": (value) => (value === "0px" ? "no border" : "a border"),
  "box-shadow": (value) => (value === "none" ? "no shadow" : "a shadow"),
  opacity: (value) => (Number(value) < 1 ? "faded" : "not faded"),
  "background-image": () => "another picture",
  content: () => "another icon",
  transform: () => "a part shifted",
};

/** For the element, its pseudo-elements and its first parts: the value of each feature. */
export type Paint = Record<string, string>[];

/** An element, and the first few in it. */
export const partsOf = (element: Element, most = PARTS): Element[] => [
  element,
  ...Array.prototype.slice.call(plain(element).getElementsByTagName("*"), 0, most),
];

export function paintOf(element: Element): Paint {
  const read = (part: Element, pseudo?: string): Paint[number] => {
    const style = getComputedStyle(part, pseudo);
    if (pseudo && style.content === "none") return {};
    const isMoving = !pseudo && plain(part).getAnimations().length > 0;
    const value = (name: string): string => (isMoving ? settledStyle(part, style, name) : style.getPropertyValue(name));
    const paint = Object.fromEntries(Object.keys(FEATURES).map((name) => [name, value(name)]));
    // With no width, a border's colour only follows the text's.
    if (paint["border-bottom-width"] === "0px") delete paint["border-bottom-color"];
    if (!(part instanceof SVGElement)) delete paint.fill;
    return paint;
  };
  return partsOf(element).flatMap((part) => [read(part), read(part, "::before"), read(part, "::after")]);
}

/** What is new in `now`, such as `green background, bold`. Empty if they are painted alike. */
export function paintChange(before: Paint, now: Paint): string {
  const news = new Map<string, string>();
  for (const [index, part] of now.slice(0, before.length).entries()) {
    const old = before[index] ?? {};
    if ((old.content === undefined) !== (part.content === undefined)) news.set("content", "another icon");
    for (const [name, value] of Object.entries(part)) {
      if (old[name] !== undefined && old[name] !== value && !news.has(name))
        news.set(name, FEATURES[name]?.(value) ?? "");
    }
  }
  return [...news.values()].join(", ");
}
