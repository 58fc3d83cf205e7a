// An `<area>` has no box: it is a part of the image that uses its map. https://html.spec.whatwg.org/multipage/image-maps.html
import { rectAround } from "../../model/rect.js";

/** The drawn image that an area belongs to. */
export function imageOf(area: HTMLAreaElement): HTMLImageElement | undefined {
  const map = area.closest("map");
  if (!map) return undefined;
  const root = map.getRootNode();
  // The browser keeps a document's list of images, and a query would pass over every element for each area.
  const images = root instanceof ShadowRoot ? root.querySelectorAll("img") : document.getElementsByTagName("img");
  const names = [`#${map.name}`, `#${map.id}`];
  return [...images].find(
    (image) => names.includes(image.useMap) && image.checkVisibility({ visibilityProperty: true }),
  );
}

/** The box around an area's shape, in the viewport. */
export function boxesOfArea(area: HTMLAreaElement): DOMRect[] {
  const image = imageOf(area)?.getBoundingClientRect();
  if (!image) return [];
  const numbers = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (numbers.length < 3) return [image];
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const shape = rectAround(corners);
  return [new DOMRect(image.left + shape.x, image.top + shape.y, shape.width, shape.height)];
}
