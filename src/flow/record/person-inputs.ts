// Puts the script that reports a person's input into each frame of a tab.
import { randomBytes } from "node:crypto";
import type { Frame, Page } from "playwright-core";
import { z } from "zod";
import { framePathOf } from "../../browser/actions/by-selector.js";
import { unlessGone } from "../../browser/frames/gone.js";
import { WATCH_INPUT } from "../../browser/probe/bundles.generated.js";
import { ACTIONS, MODIFIERS } from "../../index.js";
import { GESTURE_PARTS, type PersonInput } from "../../model/person-input.js";

const [text, flag] = [z.string().optional(), z.boolean().optional()];
const point = z.object({ x: z.number(), y: z.number() });
const element = z.object({
  key: z.string(),
  role: z.string().regex(/^[\w-]*$/),
  label: z.string(),
  around: z.array(z.string()),
  hasNamesake: flag,
  row: text,
  css: z.string(),
  ...{ id: text, placeholder: text, isPassword: z.boolean(), isSurface: z.boolean() },
});
/** The page's own scripts can call the binding too. */
const personInput = z.object({
  action: z.enum([...ACTIONS, ...GESTURE_PARTS]),
  time: z.number(),
  element: element.optional(),
  at: point.optional(),
  via: z.array(point).optional(),
  to: z.object({ element, at: point }).optional(),
  hold: z.number().optional(),
  value: z.union([z.string(), z.array(z.string())]).optional(),
  modifiers: z.array(z.enum(MODIFIERS)).optional(),
  edit: z.object({ was: z.string(), typed: text, needsKeys: flag }).optional(),
  isMinor: flag,
  isReactive: flag,
}) satisfies z.ZodType<PersonInput>;

/** The script goes into this tab alone, because the others of its context may be the user's. Returns the function that ends the reports. */
export async function watchInputs(
  page: Page,
  onInput: (input: PersonInput, frame: number[]) => void,
): Promise<() => Promise<unknown>> {
  const name = `pagedelta_${randomBytes(6).toString("hex")}`;
  const script = `void (window.${name}_listen ??= ${WATCH_INPUT}.watchInput((input) => void window.${name}?.(input)))()`;
  const heard = ({ frame }: { frame: Frame }, given: unknown): void => {
    const { data } = personInput.safeParse(given);
    if (data) onInput(data, framePathOf(frame));
  };
  const parts = await Promise.all([page.exposeBinding(name, heard), page.addInitScript(script)]);
  // A pop-up has its first document already. A frame that has none yet answers only once it has.
  for (const frame of page.frames()) void unlessGone(frame.evaluate(script));
  return () => Promise.all(parts.map((part) => unlessGone(part.dispose())));
}

/** Resolves once the inputs so far have arrived. A frame's reply comes after what it has sent before. */
export async function inputsDrained(page: Page): Promise<void> {
  await Promise.all(page.frames().map((frame) => unlessGone(frame.evaluate("0"))));
}
