// Scales a screenshot, covers its secrets and draws refs on it. The canvas is in no document, so the page is left as it is.

import type { Mark, Rect, Touchup } from "../../model/actor.js";
import { intersection, rectAround } from "../../model/rect.js";
import { isKeyCatcher, surfaceOf } from "../dom/editors.js";
import { labelsOf } from "../dom/labels.js";
import { contains, elementAt } from "../dom/tree.js";
import { fromFrame, reaches } from "./aim.js";
import { boxesOf, pointsOn } from "./points.js";

const COLOURS = ["#c1121f", "#1d4ed8", "#15803d", "#7e22ce", "#b45309"];
const COVER = "magenta";
const TAG = { font: "11px monospace", height: 12 };
const HIT_TESTS = 9;

/** Where a control is drawn. Undefined if it is not, or if it is in the viewport and something covers it. */
export function rectOf(control: Element): Rect | undefined {
  const surfaces = isKeyCatcher(control) ? [surfaceOf(control)] : [control, ...labelsOf(control)];
  const surface = surfaces.find((one) => boxesOf(one).length > 0);
  if (!surface) return undefined;
  const rect = rectAround(boxesOf(surface).flatMap(({ left, top, right, bottom }) => [left, top, right, bottom]));
  let tests = 0;
  for (const point of pointsOn([surface])) {
    const hit = elementAt(point.x, point.y);
    if (contains(surface, hit) || reaches(hit, control)) return rect;
    if (++tests > HIT_TESTS && !(surface instanceof SVGElement)) break;
  }
  return tests === 0 ? rect : undefined;
}

export function rectThrough(frame: Element, { x, y, width, height }: Rect): Rect | null {
  const { clientWidth, clientHeight } = frame;
  const start = fromFrame(frame, { x: Math.max(x, 0), y: Math.max(y, 0) });
  const end = fromFrame(frame, { x: Math.min(x + width, clientWidth), y: Math.min(y + height, clientHeight) });
  return end.x > start.x && end.y > start.y ? { ...start, width: end.x - start.x, height: end.y - start.y } : null;
}

function drawMarks(pen: OffscreenCanvasRenderingContext2D, marks: Mark[]): void {
  pen.font = TAG.font;
  pen.textBaseline = "middle";
  for (const [index, { x, y, width, height }] of marks.entries()) {
    pen.strokeStyle = COLOURS[index % COLOURS.length] as string;
    pen.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, Math.round(width), Math.round(height));
  }
  const tags: Rect[] = [];
  for (const [index, { ref, x, y, width, height }] of marks.entries()) {
    const size = { width: Math.ceil(pen.measureText(ref).width) + 2, height: TAG.height };
    // Beside the control if there is room, so as not to hide what it shows.
    const places = [
      [x, y - size.height],
      [x + width, y],
      [x, y + height],
      [x, y],
    ].map(([left = 0, top = 0]) => ({
      x: Math.round(Math.max(0, Math.min(left, pen.canvas.width - size.width))),
      y: Math.round(Math.max(0, Math.min(top, pen.canvas.height - size.height))),
      ...size,
    }));
    const isFree = (place: Rect, others: Rect[]): boolean => !others.some((other) => intersection(place, other));
    const tag =
      places.find((one) => isFree(one, tags) && isFree(one, marks)) ??
      places.find((one) => isFree(one, tags)) ??
      (places[0] as Rect);
    tags.push(tag);
    pen.fillStyle = COLOURS[index % COLOURS.length] as string;
    pen.fillRect(tag.x, tag.y, tag.width, tag.height);
    pen.fillStyle = "white";
    pen.fillText(ref, tag.x + 1, tag.y + tag.height / 2 + 1);
  }
}

/** Takes and gives a PNG in base64. A mark with no ref is painted over. */
export async function touchUp(png: string, { scale, marks }: Touchup): Promise<string> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const scaled = (px: number): number => Math.max(1, Math.round(px * scale));
  const canvas = new OffscreenCanvas(scaled(image.width), scaled(image.height));
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  pen.fillStyle = COVER;
  // Glyphs reach a little past their box.
  for (const { ref, x, y, width, height } of marks)
    if (ref === "") pen.fillRect(Math.floor(x) - 1, Math.floor(y) - 1, Math.ceil(width) + 3, Math.ceil(height) + 3);
  const named = marks.filter(({ ref }) => ref !== "");
  drawMarks(pen, named);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result).replace(/^.*,/, "");
}
