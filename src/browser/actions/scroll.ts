import { reactionOf } from "../../change/reaction.js";
import type { ScrollResult } from "../../model/actor.js";
import type { Snapshot } from "../../model/line.js";
import { type Point, type ScrollDirection, WHEEL_PX, wheelTurn } from "../../model/step.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import type { Settler } from "../settle/settler.js";
import type { Mouse } from "./mouse.js";
import type { Aimed } from "./resolve.js";

/** A script may go by the number of turns, whatever their size. So the way to an end is taken in rounds. */
const TO_THE_END = { turns: 10, rounds: 30 };

/** `byWheel`: only a real wheel will do, as for a zoom with a key held. */
export async function scroll(
  mouse: Mouse,
  scanner: PageScanner,
  settler: Settler,
  aimed: Aimed,
  asked: ScrollDirection | undefined,
  byWheel: boolean,
): Promise<void> {
  const { target, at } = aimed;
  const direction = asked ?? "down";
  const turnWheel = async (point: Point, most = WHEEL_PX): Promise<void> => {
    await mouse.moveTo(point);
    const turn = wheelTurn(direction, Math.min(WHEEL_PX, most));
    if (direction !== "top" && direction !== "bottom") return mouse.wheel(...turn);
    for (let round = 0; round < TO_THE_END.rounds; round++) {
      const before = scanner.snapshot as Snapshot;
      for (let turns = 0; turns < TO_THE_END.turns; turns++) await mouse.wheel(...turn);
      // An editor's blinking caret makes each snapshot a new one, so their words are compared.
      if (!reactionOf(before, await settler.settledSnapshot()).any) return;
    }
  };
  if (at || (target && byWheel)) return turnWheel(await mouse.pointOf(aimed));
  let frame: FrameReader = target?.frame ?? scanner.main;
  let result = await (target?.ask((probe, node) => probe.call("scroll", node, asked ?? null)) ??
    scrollView(scanner, frame, direction));
  while (result && "frame" in result) {
    const inner = frame.childAt(result.frame);
    if (!inner) return;
    frame = inner;
    result = await scrollView(scanner, frame, direction);
  }
  const point = result && (await mouse.onPage(frame, result.wheel));
  if (point && !isRefusal(point)) await turnWheel(point, result?.most);
}

async function scrollView(scanner: PageScanner, frame: FrameReader, direction: ScrollDirection): Promise<ScrollResult> {
  const result = await scanner.askPresent((probe) => probe.call("scroll", null, direction), frame);
  return isRefusal(result) ? null : result;
}
