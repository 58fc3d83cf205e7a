import { liveRoots } from "../dom/shadow-roots.js";
import { isSlight, PAINT_ONLY } from "./slight.js";

/** An element that starts more animations than this in one period is driven by a loop. */
const RESTARTS = 8;

const targetOf = ({ effect }: Animation): Element | null => (effect instanceof KeyframeEffect ? effect.target : null);

const allAnimations = (): Animation[] => [document, ...liveRoots()].flatMap((scope) => scope.getAnimations());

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

const nextFrame = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => resolve()));

export async function animationsEnded(): Promise<void> {
  await nextFrame();
  const finite = allAnimations().filter(({ effect }) => Number.isFinite(effect?.getComputedTiming().endTime));
  await Promise.allSettled(finite.map(({ finished }) => finished));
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
