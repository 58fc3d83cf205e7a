// What an exploration asks of a page, or does to it, that is no action of a person.
import type { Frame, FrameLocator, Locator, Page } from "playwright-core";
import type { Rect } from "../model/actor.js";
import { PagedeltaError } from "../model/errors.js";
import type { FormField } from "../secrets/masker.js";
import { unlessGone } from "./frames/gone.js";
import { within } from "./time-limit.js";

const REACH = { timeout: 1000 };

/**
 * Gives an element an event without the pointer or the keyboard, and tells whether it has taken the focus.
 * `frames` are the selectors of the frames around it.
 */
export async function sendEvent(
  page: Page,
  { selector, frames = [] }: { selector: string; frames?: string[] },
  event: "focus" | "blur" | "dblclick" | "contextmenu",
): Promise<boolean> {
  const root = frames.reduce<Page | FrameLocator>((outer, frame) => outer.frameLocator(frame), page);
  const element = root.locator(selector);
  try {
    if (event === "focus" || event === "blur") await element.focus(REACH);
    else await element.dispatchEvent(event, {}, REACH);
    if (event === "blur") await element.blur(REACH);
    return event === "focus" && (await element.and(root.locator(":focus")).count()) > 0;
  } catch (cause) {
    throw new PagedeltaError("out-of-reach", "The element could not be reached.", { cause });
  }
}

/** Enter sends no form that has several fields and no button, so the browser is asked to. */
export async function sendFocusedForm(page: Page): Promise<void> {
  const script =
    "document.hasFocus() && document.activeElement?.form && HTMLFormElement.prototype.requestSubmit.call(document.activeElement.form)";
  // A frame may go away with the page that is being sent.
  await Promise.allSettled(page.frames().map((frame) => frame.evaluate(script)));
}

/** Changes the address without leaving the document, as the browser's Forward button would. */
export async function pushAddress(page: Page, url: string): Promise<void> {
  await page.evaluate(`history.pushState(null, "", ${JSON.stringify(url)});
    dispatchEvent(new PopStateEvent("popstate")); dispatchEvent(new HashChangeEvent("hashchange"))`);
}

/** Scrolls to the first of some words or labels, or else to one of those `near`, and gives their boxes in the viewport. */
export async function boxesAround(page: Page, texts: string[], near: string[]): Promise<Rect[]> {
  const placesOf = async (all: string[]): Promise<Locator[]> => {
    const found = all.map(async (text) => {
      for (const exact of [true, false]) {
        const named = [page.getByLabel(text, { exact }), page.getByTitle(text, { exact }), page.getByPlaceholder(text)];
        const ways = [page.getByText(text, { exact }), page.getByRole("button", { name: text, exact }), ...named];
        const place = ways.reduce((either, way) => either.or(way)).filter({ visible: true });
        if ((await place.count()) > 0) return [place.first()];
      }
      return [];
    });
    return (await Promise.all(found)).flat();
  };
  try {
    const places = await placesOf(texts);
    const [first] = places.length > 0 ? places : await placesOf(near);
    await first?.scrollIntoViewIfNeeded(REACH);
    return (await Promise.all(places.map((place) => place.boundingBox(REACH)))).filter((box) => box !== null);
  } catch {
    // The page has changed meanwhile. A picture is whole without its boxes.
    return [];
  }
}

interface ScrollBox {
  localName: string;
  scrollHeight: number;
  clientHeight: number;
  parentElement: ScrollBox | null;
}

interface ScrollWindow {
  innerWidth: number;
  innerHeight: number;
  document: { scrollingElement: ScrollBox | null; elementFromPoint(x: number, y: number): ScrollBox | null };
}

/** Runs in the page: whether a scroll could move the page, or a box around its middle. A custom element may hide such a box. */
function scrolls(): boolean {
  const { document, innerWidth, innerHeight } = globalThis as unknown as ScrollWindow;
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (let box = middle; box; box = box.parentElement)
    if (
      box.localName.includes("-") ||
      (box.parentElement && box.clientHeight > 0 && box.scrollHeight > box.clientHeight)
    )
      return true;
  return (document.scrollingElement?.scrollHeight ?? Number.POSITIVE_INFINITY) > innerHeight;
}

/** In doubt it does. */
export async function canScroll(page: Page, ms: number): Promise<boolean> {
  const answer = page.evaluate(scrolls).catch(() => true);
  return (await within(ms, answer)) ?? true;
}

interface FieldElement {
  localName: string;
  name: string;
  id: string;
  value: string;
  type: string;
  autocomplete: string;
  shadowRoot: FieldRoot | null;
}

interface FieldRoot {
  querySelectorAll(selector: string): Iterable<FieldElement>;
}

/** This runs in the page. Without a password, the other fields tell nothing. */
function read(): FormField[] {
  const roots = [(globalThis as unknown as { document: FieldRoot }).document];
  const fields: FormField[] = [];
  for (const root of roots)
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element.localName !== "input" && element.localName !== "select") continue;
      const { name, id, value, type, autocomplete } = element;
      const isPassword = type === "password" || /\bcurrent-password\b/.test(autocomplete);
      fields.push({ name: name || id, value, isPassword });
    }
  const held = new Set(fields.filter(({ isPassword }) => isPassword).map(({ value }) => value));
  return fields.filter(({ value }) => value !== "" && held.has(value));
}

/** A page's filled password fields, also hidden ones, which no reading has; and the fields that hold the same text. */
export async function formFieldsOf(page: Page, ms: number): Promise<FormField[]> {
  // A locator would first send Playwright's large selector engine into each new document.
  const inFrame = async (frame: Frame): Promise<FormField[]> =>
    (await within(ms, unlessGone(frame.evaluate(read)))) ?? [];
  // A frame that has not begun to load has no document to ask, and would be waited for.
  const loaded = page.frames().filter((frame) => frame.url() !== "");
  return (await Promise.all(loaded.map(inFrame))).flat();
}
