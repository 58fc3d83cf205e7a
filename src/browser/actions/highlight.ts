import type { Point } from "../../model/step.js";
import { isRefusal } from "../probe/probe.js";
import type { Handle } from "./handle.js";
import type { Mouse } from "./mouse.js";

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
