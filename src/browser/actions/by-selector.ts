// Finds an element by a Playwright selector, and has the probe of its frame name it.
import { randomUUID } from "node:crypto";
import type { ElementHandle, Frame, Locator, Page } from "playwright-core";
import type { WordsMatch } from "../../model/actor.js";
import type { Target } from "../../model/target.js";
import type { PageScanner } from "../probe/page-scanner.js";

/** The element was counted just before, so only one that has gone since takes this long. */
const DISPATCH_MS = 1000;

/** A frame as a target names it beside `css`. */
export function framePathOf(frame: Frame): number[] {
  const parent = frame.parentFrame();
  return parent ? [...framePathOf(parent), parent.childFrames().indexOf(frame)] : [];
}

/** With no `frame`, a selector is tried in every frame. */
async function framesOf(page: Page, { frame: path }: Target): Promise<Frame[]> {
  let frame: Frame | null | undefined = page.mainFrame();
  for (const step of path ?? []) {
    const owner: ElementHandle | null | undefined = typeof step === "string" ? await frame?.$(step) : undefined;
    frame = typeof step === "number" ? frame?.childFrames()[step] : await owner?.contentFrame();
    await owner?.dispose();
  }
  return path ? (frame ? [frame] : []) : page.frames();
}

/** A selector that Playwright cannot read finds nothing. */
const countOf = (locator: Locator): Promise<number> => locator.count().catch(() => 0);

async function theOnly(page: Page, target: Target): Promise<Locator | undefined> {
  const frames = await framesOf(page, target);
  for (const selector of target.css ?? [])
    for (const locator of frames.map((frame) => frame.locator(selector)))
      if ((await countOf(locator)) === 1) return locator;
  return undefined;
}

/** How many elements are shown, by the first selector that finds any. */
export async function countBySelector(page: Page, target: Target): Promise<number> {
  const frames = await framesOf(page, target);
  for (const selector of target.css ?? []) {
    const shown = frames.map((frame) => frame.locator(selector).filter({ visible: true }));
    const count = (await Promise.all(shown.map(countOf))).reduce((sum, one) => sum + one, 0);
    if (count > 0) return count;
  }
  return 0;
}

/** The probe is in another world than Playwright's scripts. An event with a name that the page cannot know joins the two. */
export async function bySelector(
  page: Page,
  scanner: PageScanner,
  target: Target,
): Promise<(WordsMatch & { document: number }) | undefined> {
  const locator = await theOnly(page, target);
  if (!locator) return undefined;
  const name = randomUUID();
  await scanner.askAll((probe) => probe.call("listenFor", name));
  await locator.dispatchEvent(name, {}, { timeout: DISPATCH_MS }).catch(() => {});
  const heard = await scanner.askAll(async (probe, document) => {
    const match = await probe.call("heardElement");
    return match ? [{ ...match, document }] : [];
  });
  return heard.flat()[0];
}
