// Takes a step on an element that is known by its position alone.
import type { Page } from "playwright-core";
import { sendEvent } from "../../../browser/page-scripts.js";
import type { Observer, Outcome } from "../../../index.js";
import type { TaskStep } from "../../protocol/plan.js";

/** Long presses are taken to be 300 to 1,000 ms. */
const HOLD_MS = 1100;
/** A card is picked up here, as its middle may be a control that nobody has judged. */
const CORNER = { x: 4, y: 4 };

export async function takeOnSpot(
  { action, gesture, value }: TaskStep,
  spot: NonNullable<TaskStep["spot"]>,
  { page, observer }: { page: Page; observer: Observer },
  signal: AbortSignal,
): Promise<Outcome> {
  const call = { signal };
  if (gesture === "focus" || gesture === "blur") return observer.watch(() => sendEvent(page, spot, gesture), call);
  // `act` would click a plain element to focus it. Without the focus, the key would reach some other control.
  if (gesture === "keys")
    return (await sendEvent(page, spot, "focus")) ? observer.act({ action, value }, call) : observer.changes(call);
  const frame = spot.frames ?? [];
  const target = { css: [spot.selector], frame };
  if (action === "drag" && spot.dropOn) {
    const at = spot.kind === "container" ? CORNER : undefined;
    return observer.act({ action, target, at, to: { css: [spot.dropOn.selector], frame } }, call);
  }
  // A real press on a container might land on a control in it that nobody has judged.
  if (spot.kind === "container" && action !== "hover")
    return observer.watch(() => sendEvent(page, spot, action === "dblclick" ? action : "contextmenu"), call);
  const step = { action, target, hold: gesture === "hold" ? HOLD_MS : undefined };
  let outcome = await observer.act(step, call);
  // A menu that closes when the pointer leaves it may have moved the element from under the pointer.
  if (action === "hover" && outcome.diff.added.length === 0 && outcome.diff.removed.length > 0)
    outcome = await observer.act(step, call);
  if (gesture !== "leave") return outcome;
  const { width = 1, height = 1 } = page.viewportSize() ?? {};
  outcome = await observer.act({ action, at: { x: 0, y: 0 } }, call);
  // The element may cover that corner.
  return outcome.change.changed ? outcome : observer.act({ action, at: { x: width - 1, y: height - 1 } }, call);
}
