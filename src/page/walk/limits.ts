import { plain } from "../dom/tree.js";

/** What one document may hold. Each is well above real pages, and a walk stops as soon as it passes one. */
const LIMITS = {
  /** Twice the longest pages of Wikipedia. */
  elements: 200_000,
  /** The HTML parser stops at 512, and Chromium itself crashes near 3,000. */
  "levels of nesting": 1500,
  /** Each has a probe of its own. Chromium makes at most 1,000. */
  frames: 500,
  /** Several times a long novel. */
  characters: 20_000_000,
};

export class TooLarge extends Error {}

/** Counting takes a small part of the time of a walk, which would only end at the limit. */
export function refuseTooManyElements(top: Element): void {
  if (plain(top).getElementsByTagName("*").length <= LIMITS.elements) return;
  const allowance = new Allowance();
  for (const element of plain(top).querySelectorAll("*"))
    if (
      element instanceof HTMLElement &&
      plain(element).checkVisibility({ opacityProperty: true }) &&
      !plain(element).closest("[inert]")
    )
      allowance.use("elements");
}

/** What is left of the limits in one walk. */
export class Allowance {
  readonly used = { elements: 0, "levels of nesting": 0, frames: 0, characters: 0 };

  use(what: keyof typeof LIMITS, amount = 1): void {
    this.used[what] += amount;
    if (this.used[what] > LIMITS[what]) throw new TooLarge(`has more than ${LIMITS[what]} ${what}, which is the limit`);
  }
}
