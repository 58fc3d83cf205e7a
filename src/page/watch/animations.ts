import { liveScopes } from "../dom/shadow-roots.js";

/** An element that starts more animations than this in one period is driven by a loop. */
const RESTARTS = 8;

const targetOf = ({ effect }: Animation): Element | null => (effect instanceof KeyframeEffect ? effect.target : null);

const allAnimations = (): Animation[] => liveScopes().flatMap((scope) => scope.getAnimations());

/** Some work has no cause that can be followed, and mostly ends within the time of a frame. */
const FRAME_MS = 16;

/** Ends after a frame, and after the observers of sizes and intersections have heard of it. */
export async function frameDrawn(): Promise<void> {
  const earliest = performance.now() + FRAME_MS;
  await new Promise((resolve) => {
    const observer = new IntersectionObserver(() => resolve(observer.disconnect()));
    if (document.documentElement) observer.observe(document.documentElement);
    else resolve(undefined);
  });
  await new Promise((resolve) => setTimeout(resolve, earliest - performance.now()));
}

export async function animationsEnded(): Promise<void> {
  await new Promise(requestAnimationFrame);
  const finite = allAnimations().filter(({ effect }) => Number.isFinite(effect?.getComputedTiming().endTime));
  await Promise.allSettled(finite.map(({ finished }) => finished));
}

/** A transition of these changes how things are painted, and never what there is. Hover effects mostly are such. */
const PAINT_ONLY = /color$|shadow$|^background|^outline|^fill|^stroke|filter$|radius$/i;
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

/**
 * It leaves a reading as it is, as does a button that lifts or a menu that is already fading in.
 * A script's own animation is never slight, since the script may await its end unseen.
 */
function isSlight(animation: Animation, target: Element): boolean {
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

/** Tells the animations that began in this period, and that will end soon, from all others. */
export class AnimationWatch {
  private earlier = new WeakSet<Animation>();
  private started = new WeakMap<Element, Set<Animation>>();

  begin(): void {
    this.earlier = new WeakSet(allAnimations());
    this.started = new WeakMap();
  }

  /** `endsAreHeard`: the page listens for the ends of animations, and may then change anything. */
  anyEndingWithin(ms: number, endsAreHeard: boolean): boolean {
    return allAnimations().some((animation) => {
      const target = targetOf(animation);
      if (!target || this.earlier.has(animation) || animation.playState !== "running") return false;
      if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
      if (!endsAreHeard && isSlight(animation, target)) return false;
      const started = this.started.get(target) ?? new Set();
      this.started.set(target, started.add(animation));
      // On a scroll timeline these are percentages, which give no number.
      const left = Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
      return started.size <= RESTARTS && left / Math.abs(animation.playbackRate) <= ms;
    });
  }
}
