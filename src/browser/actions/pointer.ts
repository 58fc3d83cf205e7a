import { setTimeout as sleep } from "node:timers/promises";
import type { Aiming, Alignment } from "../../model/actor.js";
import { PagedeltaError } from "../../model/errors.js";
import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import { unlessGone } from "../frames/gone.js";
import type { Monitor } from "../monitor.js";
import type { FrameReader } from "../probe/frame-reader.js";
import { isRefusal } from "../probe/probe.js";
import { GONE, type Handle } from "./handle.js";
import type { Aimed } from "./resolve.js";

/** How long a cover may take to fade, or a control to slide into place, before the action is refused. */
const PATIENCE_MS = 600;
const RETRY_MS = 30;
/** First where it is; then scrolled to each place in turn, in case a sticky bar is in the way. */
const ALIGNMENTS: (Alignment | null)[] = [null, "center", "end", "start", "gap"];
const NOT_REACHED: Refusal = { refused: "out-of-reach", reason: "is in a frame that the pointer does not reach" };
const NOT_REVEALED: Refusal = { refused: "out-of-reach", reason: "is hidden, and hovering near it did not show it" };

/** Where a target can be hit: in its own frame, and on the page. */
export interface Aim {
  inFrame: Point;
  onPage: Point;
}

export interface Press {
  button?: "right";
  clickCount?: number;
  hold?: number;
  /** No input follows it. */
  isLast?: boolean;
}

type Manner = Omit<Aiming, "alignment">;

/** A point of a frame in the viewport of the page, unless something covers it there. */
export async function onPage(
  monitor: Monitor,
  frame: FrameReader,
  inFrame: Point,
  mayScroll = false,
): Promise<Point | Refusal> {
  let point = inFrame;
  for (let { owner } = frame; owner; owner = owner.frame.owner) {
    const passing = owner.frame.document?.probe.call("passThrough", owner.node, point, mayScroll);
    const outer = passing && (await monitor.watchdog.guard(unlessGone(passing)));
    if (!outer || isRefusal(outer)) return outer ?? GONE;
    point = outer;
  }
  return point;
}

async function aimOnce(target: Handle, aiming: Aiming, seeksGap: boolean): Promise<Aim | Refusal> {
  const inFrame = await target.try((probe, node) => probe.call("aim", node, aiming));
  if (isRefusal(inFrame)) return inFrame;
  const point = await onPage(target.monitor, target.frame, inFrame, seeksGap);
  if (isRefusal(point)) return point;
  if (!inFrame.reveals) return { inFrame, onPage: point };
  await target.send(({ mouse }) => mouse.move(point.x, point.y));
  return NOT_REVEALED;
}

/** Scrolls to a target and hit-tests it until `use` succeeds. Throws the last obstacle when patience ends. */
export async function reach<T>(
  target: Handle,
  use: (aim: Aim) => Promise<T | Refusal>,
  manner: Manner = {},
): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let attempt = 0, revealed = false; ; attempt++) {
    // Scrolling would take the row from under the pointer that has just revealed the target.
    const alignment = revealed ? null : attempt === ALIGNMENTS.length ? "center" : (ALIGNMENTS[attempt] ?? null);
    const aim = await aimOnce(target, { ...manner, alignment }, attempt >= ALIGNMENTS.indexOf("gap"));
    const result: T | Refusal = isRefusal(aim) ? aim : await use(aim);
    if (!isRefusal(result)) return result;
    if (result.refused === "bad-value" || (attempt > ALIGNMENTS.length && performance.now() > deadline))
      throw target.refusal(result);
    // A style may have hidden it since the last scan, which then gives the plainer refusal.
    if (attempt === 1 && result !== NOT_REVEALED && !manner.dropping) await target.follow();
    revealed = result === NOT_REVEALED;
    // A re-render may have put an equal control in its place.
    if (result.refused === "stale-ref" && !(await target.follow())) continue;
    // Scrolling reaches the process of another site a moment later.
    if (attempt >= ALIGNMENTS.length || (attempt > 0 && target.frame.owner)) await sleep(RETRY_MS);
  }
}

export async function assertInViewport({ scanner, watchdog }: Monitor, points: Point[]): Promise<void> {
  if (points.length === 0) return;
  const { width, height } = await watchdog.guard(scanner.main.withDocument(({ probe }) => probe.call("viewport")));
  const outside = points.find(({ x, y }) => x < 0 || y < 0 || x >= width || y >= height);
  if (!outside) return;
  throw new PagedeltaError(
    "bad-value",
    `The point ${Math.round(outside.x)},${Math.round(outside.y)} is outside the viewport, which is ${width}x${height} px.`,
  );
}

/** Where on the page a target or a point is, once it has been scrolled to. */
export async function pointOf(monitor: Monitor, { target, at }: Aimed, dropping = false): Promise<Point> {
  if (target) return reach(target, async (aim) => aim.onPage, { at, dropping });
  await assertInViewport(monitor, [at as Point]);
  return at as Point;
}

export const moveTo = ({ watchdog, page }: Monitor, { x, y }: Point): Promise<void> =>
  watchdog.guard(page.mouse.move(x, y));

/** Moves the pointer onto a target, makes sure that it is still that target, and presses with `press`. */
export async function pressOn(monitor: Monitor, aimed: Aimed, press: (point: Point) => Promise<void>): Promise<void> {
  const { target, at } = aimed;
  if (!target) {
    const point = await pointOf(monitor, aimed);
    await moveTo(monitor, point);
    return press(point);
  }
  target.assertEnabled();
  const attempt = async ({ inFrame, onPage }: Aim): Promise<Refusal | undefined> => {
    await moveTo(monitor, onPage);
    const state = await target.try((probe, node) => probe.call("guard", node, inFrame));
    if (isRefusal(state)) return state;
    let miss: Refusal | null | undefined;
    try {
      // The browser routes input to a frame by its last drawing, which may be from before the scroll.
      if (target.frame.owner && !state.hovered) return NOT_REACHED;
      // Scrolling may have made a virtual list reuse the node for another row.
      if (state.mutated && !(await target.follow())) return GONE;
      target.assertEnabled();
      await press(onPage);
    } finally {
      if (monitor.watchdog.responsive) miss = await target.askAfterwards((probe) => probe.call("release"));
    }
    return miss ?? undefined;
  };
  await reach(target, attempt, { at });
}

/** Keeps a button or a key down for `ms`, or until the call is cancelled. */
export async function holdFor({ span: { signal } }: Monitor, ms: number | undefined): Promise<void> {
  if (ms) await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

export function click(monitor: Monitor, aimed: Aimed, { hold, isLast, ...options }: Press = {}): Promise<void> {
  const { watchdog, page } = monitor;
  return pressOn(monitor, aimed, async ({ x, y }) => {
    if (hold) {
      await watchdog.guard(page.mouse.down(options));
      await holdFor(monitor, hold).finally(() => watchdog.guard(page.mouse.up(options)));
    } else await watchdog.guard(page.mouse.click(x, y, options));
    if (isLast) monitor.span.startSettling();
  });
}
