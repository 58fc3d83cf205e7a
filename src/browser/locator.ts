import type { FrameLocator, Locator, Page } from "playwright-core";
import type { ControlPiece } from "../model/line.js";
import { locatorsOf } from "../snapshot/targets/locators.js";
import { ControlHandle, GONE, type Handle, type WordsHandle } from "./actions/handle.js";
import type { FrameReader } from "./probe/frame-reader.js";
import { isRefusal } from "./probe/probe.js";

export interface LocatorResult<L = Locator> {
  locator: L;
  /** The locator as code, starting with `page`. */
  source: string;
}

type Root = Page | FrameLocator;

/** The most lasting locator that finds this control and no other. A path by position is the last resort. */
export async function locate(page: Page, target: ControlHandle): Promise<LocatorResult> {
  const root = await rootOf(page, target, target.frame);
  const byPath = root.locator(await target.ask((probe, node) => probe.call("pathOf", node)));
  const locator = (await firstExact(candidates(root, target.control), byPath)) ?? byPath;
  // Playwright writes a locator as the code that makes it, with the page's words escaped.
  return { locator, source: `page.${locator}` };
}

/** Like `locate`, also for words that are no control. */
export async function sourceOf(page: Page, target: Handle): Promise<string> {
  if (target instanceof ControlHandle) return (await locate(page, target)).source;
  const { holder, words } = target as WordsHandle;
  const root = await rootOf(page, target, target.frame);
  const shown = [true, false].map((exact) => root.getByText(words, { exact }));
  for (const locator of shown) if ((await locator.count()) === 1) return `page.${locator}`;
  return holder ? sourceOf(page, holder) : `page.${root.getByText(words).locator("visible=true").first()}`;
}

/** Namesakes are told apart by the words of their row, before any less lasting name is tried. */
function candidates(root: Root, { element, context }: ControlPiece): Locator[] {
  const { role, label, testId, tag } = element;
  const hasText = context?.replace(/…$/, "");
  const rows = hasText ? (["row", "listitem"] as const).map((kind) => root.getByRole(kind).filter({ hasText })) : [];
  const [best, ...others] = locatorsOf<Locator>(root, element);
  const inRows = rows.flatMap((row) => locatorsOf<Locator>(row, { role, label, testId, tag }).slice(0, 2));
  return [best ?? [], inRows, others].flat();
}

async function firstExact(locators: Locator[], reference: Locator): Promise<Locator | undefined> {
  for (const locator of locators) {
    if ((await locator.count()) === 1 && (await locator.and(reference).count()) === 1) return locator;
  }
  return undefined;
}

async function rootOf(page: Page, target: Handle, { owner }: FrameReader): Promise<Root> {
  if (!owner) return page;
  const outer = await rootOf(page, target, owner.frame);
  const { document } = owner.frame;
  const path = (await document?.probe.call("pathOf", owner.node)) ?? GONE;
  if (isRefusal(path)) throw target.refusal(path);
  const line = document?.lines.find((one) => one.kind === "frame" && one.node === owner.node);
  const byTitle = line?.kind === "frame" && line.label ? [outer.getByTitle(line.label, { exact: true })] : [];
  const byPath = outer.locator(path);
  return ((await firstExact([...byTitle, outer.locator("iframe")], byPath)) ?? byPath).contentFrame();
}
