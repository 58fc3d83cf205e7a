import type { FrameLocator, Page } from "playwright-core";
import { PagedeltaError } from "../../../index.js";
import type { PlannedStep } from "../../protocol/plan.js";

const REACH_MS = 1000;
/** Long presses are taken to be 300 to 1,000 ms. */
const HOLD_MS = 1100;

/** Does a step to an element that is known by its position alone. */
export async function performGesture(page: Page, { spot, gesture = "hover", value = "" }: PlannedStep): Promise<void> {
  const { frames = [], selector = "", kind } = spot ?? {};
  const target = frames.reduce<Page | FrameLocator>((root, frame) => root.frameLocator(frame), page).locator(selector);
  const soon = { timeout: REACH_MS };
  const hover = async (): Promise<void> => {
    // Twice, as a menu that closes when the pointer leaves it may move what is below.
    for (const _ of [1, 2]) await target.hover({ ...soon, force: true });
  };
  const moves = {
    hover,
    leave: () => hover().then(() => leave(page, target)),
    // Real presses in its middle might land on a button that nobody has judged.
    dblclick: () => (kind === "container" ? target.dispatchEvent("dblclick", {}, soon) : target.dblclick(soon)),
    rightclick: () => target.click({ ...soon, button: "right" }),
    hold: () => target.click({ delay: HOLD_MS, timeout: REACH_MS + HOLD_MS }),
    focus: () => target.focus(soon),
    blur: () => target.focus(soon).then(() => target.blur(soon)),
    keys: () => target.press(value, soon),
  };
  try {
    await moves[gesture]();
  } catch (cause) {
    throw new PagedeltaError("out-of-reach", "The element could not be reached.", { cause });
  }
}

/** To a corner of the viewport that the element does not cover. */
async function leave(page: Page, target: ReturnType<Page["locator"]>): Promise<void> {
  const [box, size] = [await target.boundingBox({ timeout: REACH_MS }), page.viewportSize()];
  const isInCorner = box && size && box.x < 1 && box.y < 1;
  await page.mouse.move(isInCorner ? size.width - 1 : 0, isInCorner ? size.height - 1 : 0);
}

/** Enter sends no form that has several fields and no button, so the browser is asked to. */
export async function sendFocusedForm(page: Page): Promise<void> {
  const script =
    "document.hasFocus() && document.activeElement?.form && HTMLFormElement.prototype.requestSubmit.call(document.activeElement.form)";
  // A frame may go away with the page that is being sent.
  await Promise.allSettled(page.frames().map((frame) => frame.evaluate(script)));
}
