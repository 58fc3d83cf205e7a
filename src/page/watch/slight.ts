// Animations that leave a reading as it is, such as a button that lifts or a menu that is already fading in.

/** A transition of these changes how things are painted, and never what there is. Hover effects mostly are such. */
export const PAINT_ONLY = /color$|shadow$|^background|^outline|^fill|^stroke|filter$|radius$/i;
const NO_PROPERTY = /^(?:offset|computedOffset|easing|composite)$/;
/** Less than it takes to move a line of text out of sight. */
const NUDGE_PX = 16;
/** A transform that keeps more of the area than this hides nothing. */
const LEAST_AREA = 0.25;

function isNudge(transform: string): boolean {
  try {
    const { is2D, a, b, c, d, e, f } = new DOMMatrix(transform);
    return is2D && a * d - b * c > LEAST_AREA && Math.hypot(e, f) <= NUDGE_PX;
  } catch (error) {
    // A length that rests on the size or the font of the element makes no matrix.
    if (error instanceof DOMException && error.name === "SyntaxError") return false;
    throw error;
  }
}

/** A script's own animation is never slight, since the script may await its end unseen. */
export function isSlight(animation: Animation, target: Element): boolean {
  const { effect } = animation;
  if (!(animation instanceof CSSTransition || animation instanceof CSSAnimation)) return false;
  if (!(effect instanceof KeyframeEffect) || effect.getTiming().direction !== "normal") return false;
  const isSlightAt = (name: string, value: string, frame: number): boolean => {
    if (name === "transform") return isNudge(value);
    if (name !== "opacity") return NO_PROPERTY.test(name) || PAINT_ONLY.test(name);
    return Number(frame === 0 ? getComputedStyle(target, effect.pseudoElement).opacity : value) > 0;
  };
  return effect
    .getKeyframes()
    .every((frame, index) => Object.entries(frame).every(([name, value]) => isSlightAt(name, String(value), index)));
}
