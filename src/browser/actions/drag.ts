// The actions in which the pointer follows a path.

import type { Refusal } from "../../model/probe.js";
import type { Point, Step } from "../../model/step.js";
import { unlessGone } from "../frames/gone.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import type { Settler } from "../settle/settler.js";
import { within } from "../time-limit.js";
import type { Handle, Proof } from "./handle.js";
import { MOVE_PX, type Mouse } from "./mouse.js";
import type { Aimed } from "./resolve.js";

/** Drag libraries start after a few pixels. */
const NUDGE_PX = 6;
/** A list that sorts by dragging ignores the pointer while its items slide. */
const SLIDE_MS = 400;
/** Following a destination leads away from the edge, so the scrolling soon stops. */
const MOST_CHASES = 5;

const shifted = (point: Point, by: Point): Point => ({ x: point.x + by.x, y: point.y + by.y });

/** Where the origin of a step's points is, given where its `at` turned out to be. */
const originOf = ({ at }: Aimed, start: Point): Point =>
  at ? { x: start.x - at.x, y: start.y - at.y } : { x: 0, y: 0 };

export async function hover(mouse: Mouse, aimed: Aimed, { via = [], hold }: Step): Promise<void> {
  const end = await mouse.pointOf(aimed);
  const path = via.map((point) => shifted(point, originOf(aimed, end)));
  await mouse.assertInViewport(path);
  const [first = end, ...rest] = [...path, end];
  await mouse.moveTo(first);
  for (const [index, point] of rest.entries()) await mouse.glide(path[index] as Point, point);
  await mouse.hold(hold);
}

export async function drag(
  mouse: Mouse,
  scanner: PageScanner,
  settler: Settler,
  named: Aimed,
  destination: Aimed,
  step: Step,
): Promise<Proof | undefined> {
  const { target, at } = named;
  // A drag from a point, or to one, may well be meant to select.
  if (!target || at || !destination.target) return void (await carry(mouse, scanner, named, destination, step));
  const node = await target.ask((probe, source) => probe.call("gripOf", source));
  const grip = node === null ? undefined : target.part(node);
  const [snapshot, before] = [scanner.snapshot, await target.ask((probe, source) => probe.call("dragState", source))];
  await carry(mouse, scanner, grip ? { target: grip } : named, destination, step);
  return async () => {
    if (grip || before.lifts || scanner.snapshot !== snapshot || settler.mayBeAtWork) return;
    const now = await target.askAfterwards((probe, source) => probe.call("dragState", source));
    if (now && !isRefusal(now) && now.place === before.place && now.selected && now.selected !== before.selected)
      target.refuse(
        "wrong-control",
        "was not lifted, and the pointer only selected text; drag its grip, if it has one",
      );
  };
}

async function carry(
  mouse: Mouse,
  scanner: PageScanner,
  source: Aimed,
  destination: Aimed,
  { via = [], hold }: Step,
): Promise<void> {
  source.target?.assertEnabled();
  // A drop that cannot be made is refused before anything is picked up.
  if (destination.target) await mouse.pointOf(destination, true);
  const first = await mouse.pointOf(source);
  const origin = originOf(source, first);
  const path = (destination.target ? via : [...via, destination.at as Point]).map((point) => shifted(point, origin));
  await mouse.assertInViewport(path);
  // Items make way during a drag, and the place that was meant is where the destination stood before it.
  const meant = await inSight(destination, first);
  const drift = meant && destination.target && (await driftOf(destination.target));

  await mouse.withButtonDown(source, async (start) => {
    await mouse.hold(hold);
    let here = start;
    for (const point of [...path, ...(meant ? approach(path.at(-1) ?? start, meant) : [])]) {
      await mouse.glide(here === start ? await nudge(mouse, start, point) : here, point);
      here = point;
    }
    if (destination.target && !meant) {
      if (here === start) await nudge(mouse, start, shifted(start, { x: NUDGE_PX, y: NUDGE_PX }));
      here = await mouse.pointOf(destination, true);
      await mouse.glide(start, here);
    }
    await rest(mouse, scanner, here);
    // A page scrolls while something is carried near its edge, and takes the destination with it.
    for (let chases = 0; meant && drift && chases < MOST_CHASES; chases++) {
      const point = shifted(meant, await drift());
      if (Math.hypot(point.x - here.x, point.y - here.y) < 1) break;
      await mouse.glide(here, point);
      here = point;
      await rest(mouse, scanner, here);
    }
  });
}

/** Gives a function that tells how far scrolling has since moved a target. */
async function driftOf(target: Handle): Promise<() => Promise<Point>> {
  const scrolled = (): Promise<Point | Refusal> => target.try((probe, node) => probe.call("scrolledBy", node));
  const before = await scrolled();
  return async () => {
    const now = await scrolled();
    return isRefusal(before) || isRefusal(now) ? { x: 0, y: 0 } : { x: before.x - now.x, y: before.y - now.y };
  };
}

/** Across first, and then up or down: a grid that sorts goes by the way in which the pointer arrives. */
function approach(from: Point, to: Point): Point[] {
  const isDiagonal = Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) > MOVE_PX;
  return isDiagonal ? [{ x: to.x, y: from.y }, to] : [to];
}

async function nudge(mouse: Mouse, start: Point, towards: Point): Promise<Point> {
  const share = Math.min(1, NUDGE_PX / Math.hypot(towards.x - start.x, towards.y - start.y));
  const point = { x: start.x + (towards.x - start.x) * share, y: start.y + (towards.y - start.y) * share };
  await mouse.glide(start, point);
  return point;
}

/** Lets the page catch up with the pointer, and shows it once more where that is. */
async function rest(mouse: Mouse, scanner: PageScanner, here: Point): Promise<void> {
  const probe = scanner.main.document?.probe;
  await mouse.moveTo(here);
  if (probe) await within(SLIDE_MS, unlessGone(probe.call("animationsEnded")));
  await mouse.moveTo(here);
}

/** Where a destination in the main frame can be hit with no scrolling. */
async function inSight({ target, at }: Aimed, from: Point): Promise<Point | undefined> {
  if (!target || target.frame.owner) return undefined;
  const point = await target.try((probe, node) =>
    probe.call("aim", node, { alignment: null, at, dropping: true, from }),
  );
  return isRefusal(point) ? undefined : point;
}

/** Drags across the words, and makes the selection exact before the button lifts. */
export async function highlight(mouse: Mouse, target: Handle): Promise<void> {
  await mouse.reveal(target);
  const inFrame = (await target.ask((probe, node) => probe.call("startHighlight", node))) ?? [];
  const ends = await Promise.all(inFrame.map((point) => mouse.onPage(target.frame, point)));
  const [start, end] = ends.filter((point): point is Point => !isRefusal(point));
  const select = (): Promise<unknown> => target.ask((probe, node) => probe.call("highlight", node));
  if (!start || !end) return void (await select());
  await mouse.withButtonDown({ at: start }, async () => {
    await mouse.glide(start, end);
    await select();
  });
}
