// The points at which a target may be hit.
import type { Point } from "../../model/step.js";
import { boxesOfArea } from "../dom/image-map.js";
import { childrenOf, plain } from "../dom/tree.js";

const grid = (xs: number[], ys: number[]): Point[] => ys.flatMap((y) => xs.map((x) => ({ x, y })));

/** Where in a box to try, as shares of its width and height: the middle first, since part may be covered. */
const FIRST_TRIES = grid([0.5, 0.1, 0.9], [0.5, 0.15, 0.85]);
const FINE_SHARES = [0.02, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.98];
/** For a ring, a wedge or a box of which only a strip shows. */
const FINE_TRIES = grid(FINE_SHARES, FINE_SHARES);
/** A link that wraps has a box for each line. */
const BOXES_TRIED = 6;
const SHAPES_TRIED = 6;
/** An input kept for screen readers is 1 px wide. */
const SMALLEST_PX = 2;

export const inViewport = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;

/** In quirks mode a bare `:hover` matches only links. */
export const isHovered = (element: Element): boolean => plain(element).matches(":hover:not(:root)");

/** It has no area if the box is outside the viewport. */
export function visiblePartOf({ left, top, right, bottom }: DOMRect): DOMRect {
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  return new DOMRect(x, y, Math.max(0, width), Math.max(0, height));
}

const withArea = (boxes: Iterable<DOMRect>): DOMRect[] =>
  [...boxes].filter(({ width, height }) => Math.min(width, height) >= SMALLEST_PX);

/** An element's own boxes; or, if it has none with an area, those of what it holds. */
export function boxesOf(node: Node | Range): DOMRect[] {
  if (node instanceof HTMLAreaElement) return boxesOfArea(node);
  if (node instanceof Range) return withArea(node.getClientRects());
  if (node instanceof Element) {
    const own = withArea(plain(node).getClientRects());
    return own.length > 0 || node instanceof HTMLSelectElement ? own : childrenOf(node).flatMap(boxesOf);
  }
  const range = new Range();
  range.selectNode(node);
  return boxesOf(range);
}

/** The points in the viewport that are worth a hit test, the likeliest first. */
export function* pointsOn(surfaces: (Element | Range)[]): Generator<Point> {
  const boxes = surfaces.flatMap(boxesOf).slice(0, BOXES_TRIED);
  for (const box of boxes) yield* pointsIn(box, FIRST_TRIES);
  for (const surface of surfaces) if (surface instanceof SVGElement) yield* pointsAlong(surface);
  for (const box of boxes) yield* pointsIn(box, FINE_TRIES);
}

function pointsIn(box: DOMRect, shares: Point[]): Point[] {
  const { x: left, y: top, width, height } = visiblePartOf(box);
  if (Math.min(width, height) < SMALLEST_PX) return [];
  return shares.map(({ x, y }) => ({ x: Math.floor(left + width * x), y: Math.floor(top + height * y) }));
}

/** A line or a curve is hit only on its stroke. Mouse events have whole coordinates, so these do too. */
function* pointsAlong(drawing: SVGElement): Generator<Point> {
  const shapes = [drawing, ...drawing.querySelectorAll("*")].filter((part) => part instanceof SVGGeometryElement);
  for (const shape of shapes.slice(0, SHAPES_TRIED)) {
    const matrix = shape.getScreenCTM();
    const length = matrix && shape.checkVisibility() ? shape.getTotalLength() : 0;
    for (const share of matrix && length > 0 ? [0.5, ...FINE_SHARES] : []) {
      const { x, y } = shape.getPointAtLength(length * share).matrixTransform(matrix as DOMMatrix);
      yield* grid([Math.floor(x), Math.ceil(x)], [Math.floor(y), Math.ceil(y)]).filter(inViewport);
    }
  }
}
