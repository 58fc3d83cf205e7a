import type { ScrollResult } from "../../model/actor.js";
import type { Point, ScrollDirection } from "../../model/step.js";
import type { Monitor } from "../monitor.js";
import type { FrameReader } from "../probe/frame-reader.js";
import { isRefusal } from "../probe/probe.js";
import { moveTo, onPage, pointOf } from "./pointer.js";
import type { Aimed } from "./resolve.js";

/** A few notches. */
const WHEEL_PX = 300;
const WHEEL: Record<ScrollDirection, [x: number, y: number]> = {
  up: [0, -WHEEL_PX],
  down: [0, WHEEL_PX],
  left: [-WHEEL_PX, 0],
  right: [WHEEL_PX, 0],
  top: [0, -WHEEL_PX * 1000],
  bottom: [0, WHEEL_PX * 1000],
};
/** A script may go by the number of turns, whatever their size. So the way to an end is taken in rounds. */
const TO_THE_END = { turns: 10, rounds: 30 };

/** `byWheel`: only a real wheel will do, as for a zoom with a key held. */
export async function scroll(
  monitor: Monitor,
  aimed: Aimed,
  asked: ScrollDirection | undefined,
  byWheel: boolean,
): Promise<void> {
  const { target, at } = aimed;
  const direction = asked ?? "down";
  if (at || (target && byWheel)) return turnWheel(monitor, await pointOf(monitor, aimed), direction);
  let frame: FrameReader = target?.frame ?? monitor.scanner.main;
  let result = await (target?.ask((probe, node) => probe.call("scroll", node, asked ?? null)) ??
    scrollView(monitor, frame, direction));
  while (result && "frame" in result) {
    const inner = frame.childAt(result.frame);
    if (!inner) return;
    frame = inner;
    result = await scrollView(monitor, frame, direction);
  }
  const point = result && (await onPage(monitor, frame, result.wheel));
  if (point && !isRefusal(point)) await turnWheel(monitor, point, direction);
}

async function scrollView(
  { watchdog }: Monitor,
  frame: FrameReader,
  direction: ScrollDirection,
): Promise<ScrollResult> {
  const result = await watchdog.guard(frame.withDocument(({ probe }) => probe.call("scroll", null, direction)));
  return isRefusal(result) ? null : result;
}

async function turnWheel(monitor: Monitor, point: Point, direction: ScrollDirection): Promise<void> {
  await moveTo(monitor, point);
  const turn = (): Promise<void> => monitor.watchdog.guard(monitor.page.mouse.wheel(...WHEEL[direction]));
  if (direction !== "top" && direction !== "bottom") return turn();
  for (let round = 0; round < TO_THE_END.rounds; round++) {
    const before = monitor.scanner.snapshot;
    for (let turns = 0; turns < TO_THE_END.turns; turns++) await turn();
    if ((await monitor.span.settledSnapshot()) === before) return;
  }
}
