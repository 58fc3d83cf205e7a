// A control with neither words nor an icon, as a person would point it out: "green circle".
import { ABSOLUTE, lookOf, styleOf } from "../dom/look.js";
import { plain, tagOf } from "../dom/tree.js";
import { backgroundOf, colourName, hexOf, isClear, settledStyle } from "./colour.js";

/** The many marks of a chart or a heat map are told apart by their order. */
const SHAPES_PLACED = 50;
/** Of a button that has no colour of its own. */
const BUTTON_FACE = "rgb(239, 239, 239)";
const POLYGONS = ["triangle", "quadrilateral", "pentagon", "hexagon"];

const isEven = ({ width, height }: DOMRect): boolean => Math.abs(width - height) <= Math.max(width, height) / 10;

const placeText = (box: DOMRect, origin: DOMRect): string =>
  `${Math.round(box.width)}x${Math.round(box.height)} at ${Math.round(box.x + box.width / 2 - origin.x)},${Math.round(box.y + box.height / 2 - origin.y)}`;

export function shapeOf(element: Element): string | undefined {
  return element instanceof SVGElement ? drawnShapeOf(element) : boxShapeOf(element);
}

/** For one that has no colour either. */
export function blankOf(element: Element): string {
  const { width, height } = plain(element).getBoundingClientRect();
  return `blank ${Math.round(width)}x${Math.round(height)}`;
}

function boxShapeOf(element: Element): string | undefined {
  const colour = backgroundOf(element);
  if (!colour || (colour === BUTTON_FACE && tagOf(element) === "button")) return undefined;
  const view = plain(element as HTMLElement);
  const box = view.getBoundingClientRect();
  const radius = styleOf(element).borderTopLeftRadius;
  const isRound = Number.parseFloat(radius) >= (radius.endsWith("%") ? 50 : Math.min(box.width, box.height) / 2);
  const shape = isEven(box) ? (isRound ? "circle" : "square") : isRound ? "pill" : "rectangle";
  const origin = lookOf(element) & ABSOLUTE ? view.offsetParent?.getBoundingClientRect() : undefined;
  return `${colourName(colour)} ${shape} ${hexOf(colour)}${origin ? ` ${placeText(box, origin)}` : ""}`;
}

/** Its place is its middle, from the corner of its drawing. */
function drawnShapeOf(element: SVGElement): string | undefined {
  const drawing = element.ownerSVGElement;
  const part = element instanceof SVGGElement ? element.querySelector(":not(g, title, desc)") : element;
  if (!drawing || !part) return undefined;
  const style = styleOf(part);
  const colour = ["fill", "stroke"]
    .map((name) => settledStyle(part, style, name))
    .find((one) => one !== "none" && !isClear(one));
  const box = element.getBoundingClientRect();
  const isPlaced = !drawing.getElementsByTagName("*")[SHAPES_PLACED];
  const words = [
    colour && colourName(colour),
    kindOf(part, box),
    isPlaced && placeText(box, drawing.getBoundingClientRect()),
  ];
  return words.filter(Boolean).join(" ");
}

function kindOf(part: Element, box: DOMRect): string {
  if (part instanceof SVGPolygonElement) return POLYGONS[part.points.length - 3] ?? "polygon";
  if (part instanceof SVGRectElement) return isEven(box) ? "square" : "rectangle";
  if (part instanceof SVGPathElement) return styleOf(part).fill === "none" ? "line" : "shape";
  return tagOf(part);
}
