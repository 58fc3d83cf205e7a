import type { Point } from "../../model/step.js";
import { isRefusal } from "../probe/probe.js";
import { glide } from "./drag.js";
import type { Handle } from "./handle.js";
import { moveTo, onPage, reach } from "./pointer.js";

/** Drags across the words, and makes the selection exact before the button lifts. */
export async function highlight(target: Handle): Promise<void> {
  const { monitor } = target;
  await reach(target, async () => {}, { typing: true });
  const inFrame = (await target.ask((probe, node) => probe.call("startHighlight", node))) ?? [];
  const ends = await Promise.all(inFrame.map((point) => onPage(monitor, target.frame, point)));
  const [start, end] = ends.filter((point): point is Point => !isRefusal(point));
  const select = (): Promise<unknown> => target.ask((probe, node) => probe.call("highlight", node));
  if (!start || !end) return void (await select());
  await moveTo(monitor, start);
  await target.send(({ mouse }) => mouse.down());
  try {
    await glide(monitor, start, end);
    await select();
  } finally {
    if (monitor.watchdog.responsive) await target.send(({ mouse }) => mouse.up());
  }
}
