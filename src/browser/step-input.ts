// The schema of a step.
import { z } from "zod";
import { keyName } from "../model/keys.js";
import { ACTIONS, type ActionName, MODIFIERS, type Step } from "../model/step.js";
import { dialogPolicy, refInput } from "./options.js";

/** Longer than any press that a page waits for, and shorter than a client waits for a reply. */
const LONGEST_HOLD_MS = 30_000;
const MOST_POINTS = 200;
/** Several paragraphs. */
const LONGEST_TEXT = 5000;

const CLICKS: ActionName[] = ["click", "dblclick", "rightclick"];
/** The actions on which each field has an effect. On another it is refused, and not passed over. */
const TAKEN_BY = {
  at: [...CLICKS, "hover", "drag", "scroll", "press", "type"],
  via: ["drag", "hover"],
  hold: ["click", "rightclick", "hover", "drag", "press"],
  modifiers: [...CLICKS, "hover", "drag", "scroll", "press"],
} satisfies Partial<Record<keyof Step, ActionName[]>>;

const words = z.string().trim().min(1).max(LONGEST_TEXT);
const point = z.strictObject({ x: z.number(), y: z.number() });
const destination = z.union(
  [
    refInput,
    point,
    ...[{ text: words }, { ref: refInput }].flatMap((name) => [z.strictObject(name), point.extend(name)]),
  ],
  { error: "expected a ref, { text } or { x, y }" },
) as z.ZodType<Step["to"]>;

export const stepInput = z
  .strictObject({
    action: z.enum(ACTIONS, {
      error: ({ input }) => `${JSON.stringify(input)} is unknown; expected one of ${ACTIONS.join(", ")}`,
    }),
    ref: refInput.optional(),
    text: words.optional(),
    query: words.optional(),
    role: z.string().optional(),
    at: point.optional(),
    value: z.union([z.string(), z.array(z.string())], { error: "expected a string or a list of strings" }).optional(),
    to: destination.optional(),
    via: z.array(point).max(MOST_POINTS).optional(),
    hold: z.number().min(0).max(LONGEST_HOLD_MS).optional(),
    modifiers: z.array(z.string().transform(keyName).pipe(z.enum(MODIFIERS))).optional(),
    dialogs: dialogPolicy.optional(),
  })
  .superRefine((step, context) => {
    const fault = (path: string, message: string): void => context.addIssue({ code: "custom", path: [path], message });
    if (step.text !== undefined && step.query !== undefined) fault("query", "pass text or query, not both");
    for (const [field, actions] of Object.entries(TAKEN_BY) as [keyof Step, ActionName[]][]) {
      if (step[field] !== undefined && !actions.includes(step.action)) fault(field, `only for ${actions.join(", ")}`);
    }
  })
  // The words to highlight are as often given as its value.
  .transform((step) =>
    step.action === "highlight" &&
    step.text === undefined &&
    step.query === undefined &&
    typeof step.value === "string" &&
    step.value.trim() !== ""
      ? { ...step, text: step.value }
      : step,
  ) satisfies z.ZodType<Step>;
