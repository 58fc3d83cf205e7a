import { setTimeout as sleep } from "node:timers/promises";
import type { Alignment, Point, Refusal } from "../../model/probe.js";
import { unlessGone } from "../frames/gone.js";
import { isRefusal } from "../probe/probe.js";
import { GONE, type Target } from "./target.js";

/** How long a cover may take to fade, or a control to slide into place, before the action is refused. */
const PATIENCE_MS = 600;
const RETRY_MS = 30;
/** First where it is; then scrolled to each place in turn, in case a sticky bar is in the way. */
const ALIGNMENTS: (Alignment | null)[] = [null, "center", "end", "start"];
const NOT_REACHED: Refusal = { refused: "out-of-reach", reason: "is in a frame that the pointer does not reach" };

/** Where a control can be hit: in its own frame, and on the page. */
export interface Aim {
  inFrame: Point;
  onPage: Point;
}

async function aimOnce(target: Target, alignment: Alignment | null, typing: boolean): Promise<Aim | Refusal> {
  const inFrame = await target.try((probe, node) => probe.call("aim", node, alignment, typing));
  if (isRefusal(inFrame)) return inFrame;
  let onPage = inFrame;
  for (let { owner } = target.frame; owner; owner = owner.frame.owner) {
    const passing = owner.frame.document?.probe.call("passThrough", owner.node, onPage);
    const outer = passing && (await target.monitor.lifeline.guard(unlessGone(passing)));
    if (!outer || isRefusal(outer)) return outer ?? GONE;
    onPage = outer;
  }
  return { inFrame, onPage };
}

/** Scrolls to a control and hit-tests it until `use` succeeds. Throws the last obstacle when patience ends. */
export async function reach<T>(target: Target, use: (aim: Aim) => Promise<T | Refusal>, typing = false): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let attempt = 0; ; attempt++) {
    const alignment = attempt === ALIGNMENTS.length ? "center" : (ALIGNMENTS[attempt] ?? null);
    const aim = await aimOnce(target, alignment, typing);
    const result = isRefusal(aim) ? aim : await use(aim);
    if (!isRefusal(result)) return result;
    if (attempt > ALIGNMENTS.length && performance.now() > deadline) throw target.refusal(result);
    // A re-render may have put an equal control in its place.
    if (result.refused === "stale-ref") await target.follow();
    // Scrolling reaches the process of another site a moment later.
    else if (attempt >= ALIGNMENTS.length || (attempt > 0 && target.frame.owner)) await sleep(RETRY_MS);
  }
}

/** Moves the pointer onto a control, makes sure that it is still that control, and presses with `press`. */
export function pressOn(target: Target, press: (point: Point) => Promise<void>): Promise<void> {
  return reach(target, async ({ inFrame, onPage }): Promise<Refusal | undefined> => {
    await target.send(({ mouse }) => mouse.move(onPage.x, onPage.y));
    const state = await target.try((probe, node) => probe.call("guard", node, inFrame));
    if (isRefusal(state)) return state;
    let miss: Refusal | null | undefined;
    try {
      // The browser routes input to a frame by its last drawing, which may be from before the scroll.
      if (target.frame.owner && !state.hovered) return NOT_REACHED;
      // Scrolling may have made a virtual list reuse the node for another row.
      if (state.mutated && !(await target.follow())) return GONE;
      target.assertEnabled();
      await target.monitor.lifeline.guard(press(onPage));
    } finally {
      if (target.monitor.lifeline.responsive) miss = await target.askAfterwards((probe) => probe.call("release"));
    }
    return miss ?? undefined;
  });
}

export function click(target: Target, clickCount = 1): Promise<void> {
  target.assertEnabled();
  return pressOn(target, ({ x, y }) => target.page.mouse.click(x, y, { clickCount }));
}

export function hover(target: Target): Promise<void> {
  return reach(target, ({ onPage }) => target.send(({ mouse }) => mouse.move(onPage.x, onPage.y)));
}
