// Colours, in the words that a person would use.
import { plain } from "../dom/tree.js";

/** Where each hue ends, in degrees. */
const HUES: [number, string][] = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [252, "blue"],
  [290, "purple"],
  [320, "magenta"],
  [345, "pink"],
  [360, "red"],
];
const DEEP_HUES: Record<string, string> = { red: "dark red", yellow: "olive", cyan: "teal", blue: "dark blue" };
/** Below this difference between its channels, out of 1, a colour has no hue to speak of. */
const LEAST_CHROMA = 0.1;
/** A pale or a dark colour has little chroma, and shows its hue all the same from this saturation on. */
const LEAST_SATURATION = 0.25;
/** Out of 255. */
const FAINT_ALPHA = 80;
const COLOURS_KEPT = 1000;

const channels = new Map<string, number[]>();
let brush: OffscreenCanvasRenderingContext2D | null | undefined;

/** Red, green, blue and alpha, from 0 to 255. A computed colour may be in any space, and a canvas knows them all. */
function channelsOf(colour: string): number[] {
  const plainly = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(colour);
  if (plainly) return [...plainly.slice(1, 4).map(Number), Number(plainly[4] ?? 1) * 255];
  let known = channels.get(colour);
  if (!known) {
    brush ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!brush) return [];
    brush.reset();
    brush.fillStyle = "transparent";
    brush.fillStyle = colour;
    brush.fillRect(0, 0, 1, 1);
    known = [...brush.getImageData(0, 0, 1, 1).data];
    if (channels.size >= COLOURS_KEPT) channels.clear();
    channels.set(colour, known);
  }
  return known;
}

export const isClear = (colour: string): boolean =>
  !colour.startsWith("rgb(") && (colour === "rgba(0, 0, 0, 0)" || !channelsOf(colour)[3]);

export const isOpaque = (colour: string): boolean => (channelsOf(colour)[3] ?? 255) === 255;

/** Such as `#1a2b3c`, or `#1a2b3c alpha 0.5`. */
export function hexOf(colour: string): string {
  const [red = 0, green = 0, blue = 0, alpha = 255] = channelsOf(colour);
  const hex = [red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("");
  return `#${hex}${alpha < 255 ? ` alpha ${Number((alpha / 255).toFixed(2))}` : ""}`;
}

export function colourName(colour: string): string {
  if (isClear(colour)) return "no";
  return ((channelsOf(colour)[3] ?? 255) < FAINT_ALPHA ? "faint " : "") + solidName(colour);
}

function solidName(colour: string): string {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour).map((channel) => channel / 255);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const lightness = (most + least) / 2;
  const shade = lightness < 0.22 ? "dark " : lightness > 0.72 ? "light " : "";
  const saturation = (most - least) / (1 - Math.abs(2 * lightness - 1));
  if (most - least < (saturation > LEAST_SATURATION ? LEAST_CHROMA / 2 : LEAST_CHROMA))
    return lightness < 0.12 ? "black" : lightness > 0.95 ? "white" : `${shade}grey`;
  const degrees = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  const hue = HUES.find(([end]) => (degrees + 360) % 360 <= end)?.[1];
  const deep = lightness < 0.3 ? DEEP_HUES[hue ?? ""] : undefined;
  if (deep) return deep;
  if (hue === "orange" && lightness < 0.4) return "brown";
  if (hue === "magenta" && lightness < 0.4) return "purple";
  if (hue === "red" && lightness > 0.8) return "pink";
  return shade + hue;
}

/** A property's value once its transition has ended. A transition of paint alone is not waited for. */
export function settledStyle(element: Element, style: CSSStyleDeclaration, property: string): string {
  const transition = plain(element)
    .getAnimations()
    .find((one) => one instanceof CSSTransition && one.transitionProperty === property);
  const key = property.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const end = transition?.effect instanceof KeyframeEffect ? transition.effect.getKeyframes().at(-1)?.[key] : undefined;
  return end === undefined ? style.getPropertyValue(property) : String(end);
}

/** The colour of an element's own background, if it has one. */
export function backgroundOf(element: Element): string | undefined {
  const colour = settledStyle(element, getComputedStyle(element), "background-color");
  return isClear(colour) ? undefined : colour;
}
