import type { Frame, Page } from "playwright-core";
import { unlessGone } from "../../../browser/frames/gone.js";
import { within } from "../../../browser/time-limit.js";
import type { FormField } from "../../../secrets/masker.js";

interface FieldElement {
  name: string;
  id: string;
  value: string;
  type: string;
  autocomplete: string;
}

/** This runs in the page. Without a password, the other fields tell nothing. */
function read(elements: unknown[]): FormField[] {
  const fields = (elements as FieldElement[]).map(({ name, id, value, type, autocomplete }) => ({
    name: name || id,
    value,
    isPassword: type === "password" || /\bcurrent-password\b/.test(autocomplete),
  }));
  const held = new Set(fields.filter(({ isPassword }) => isPassword).map(({ value }) => value));
  return fields.filter(({ value }) => value !== "" && held.has(value));
}

/** A page's filled password fields, also hidden ones, which no reading has; and the fields that hold the same text. */
export async function formFieldsOf(page: Page, ms: number): Promise<FormField[]> {
  const inFrame = async (frame: Frame): Promise<FormField[]> =>
    (await within(ms, unlessGone(frame.locator("input, select").evaluateAll(read)))) ?? [];
  // A frame that has not begun to load has no document to ask, and would be waited for.
  const loaded = page.frames().filter((frame) => frame.url() !== "");
  return (await Promise.all(loaded.map(inFrame))).flat();
}
