// The schemas of a step and a target. A session's tools, a flow's file and an exploration's result all extend them.
import { z } from "zod";
import { keyName } from "../model/keys.js";
import {
  ACTIONS,
  type ActionName,
  CHECKS,
  CLICKS,
  LONGEST_HOLD_MS,
  MODIFIERS,
  MOVES,
  type Step,
  type StoredStep,
} from "../model/step.js";
import { namesControl, type Target } from "../model/target.js";
import { dialogPolicy, refInput } from "./options.js";

const MOST_POINTS = 200;
/** Several paragraphs. */
const LONGEST_TEXT = 5000;

/** The actions on which each field has an effect. On another it is refused, and not passed over. */
const TAKEN_BY = {
  at: [...CLICKS, "hover", "drag", "scroll", "press", "type"],
  by: ["drag"],
  via: ["drag", "hover"],
  hold: ["click", "rightclick", "hover", "drag", "press"],
  modifiers: [...CLICKS, "hover", "drag", "scroll", "press"],
} satisfies Partial<Record<keyof Step, ActionName[]>>;

const text = z.string().optional();
const words = z.string().trim().min(1).max(LONGEST_TEXT).optional();
const point = z.strictObject({ x: z.number(), y: z.number() });

export const targetFields = z.strictObject({
  role: text,
  query: text.describe("Words that a person calls the control by"),
  in: text.describe("Words of the row, card, section or dialog that holds it"),
  label: text,
  beside: text.describe("For a field with no label: the words beside it"),
  placeholder: text,
  hint: text.describe("For a control with no label: its tooltip or icon"),
  id: text,
  testId: text,
  row: text.describe("A text of its row, card or list item"),
  url: text.describe("The end of a link's address"),
  column: text,
  section: text.describe("The heading or the name of its part of the page"),
  frame: z
    .array(z.union([z.string(), z.int().min(0)]))
    .optional()
    .describe("The frames around it, by name or by position"),
  nth: z.int().min(1).optional().describe("Which of those that are still equal, from 1"),
  text: text.describe("Visible words: alone if they are no control, or else inside it"),
  css: z.array(z.string()).optional().describe("Selectors, which are tried if the rest names no single control"),
}) satisfies z.ZodType<Target>;

export const namesSomething = (target: Target): boolean =>
  namesControl(target) || (target.text ?? target.css) !== undefined;

const target = targetFields.refine(namesSomething, "it needs a role, a label or a text");
const place = targetFields.extend(point.partial().shape);
const isPlace = ({ x, y, ...rest }: z.output<typeof place>): boolean =>
  (x === undefined) === (y === undefined) && (x !== undefined || "ref" in rest || namesSomething(rest));
const NO_PLACE = "expected a ref, { text } or { x, y }";

/** The fields that mean the same wherever a step is written. */
const commonFields = {
  value: z.union([z.string(), z.array(z.string())], { error: "expected a string or a list of strings" }).optional(),
  at: point.optional(),
  via: z.array(point).max(MOST_POINTS).optional(),
  hold: z.number().min(0).max(LONGEST_HOLD_MS).optional(),
  modifiers: z.array(z.string().transform(keyName).pipe(z.enum(MODIFIERS))).optional(),
  dialog: z.enum(["accept", "dismiss"]).optional(),
  promptText: text,
};

export const stepFields = z.strictObject({
  action: z.enum(ACTIONS, {
    error: ({ input }) => `${JSON.stringify(input)} is unknown; expected one of ${ACTIONS.join(", ")}`,
  }),
  ref: refInput.optional(),
  text: words,
  query: words,
  role: text,
  in: words,
  target: target.optional(),
  to: z
    .union([refInput, place.extend({ ref: refInput.optional() }).refine(isPlace, NO_PLACE)], { error: NO_PLACE })
    .optional(),
  by: point.optional(),
  ...commonFields,
  dialogs: dialogPolicy.optional(),
});

export const stepInput = stepFields
  .superRefine((step, context) => {
    const fault = (path: string, message: string): void => context.addIssue({ code: "custom", path: [path], message });
    if (step.text !== undefined && step.query !== undefined) fault("query", "pass text or query, not both");
    if (step.by && step.to) fault("by", "pass to or by, not both");
    if (step.target && (step.ref ?? step.text ?? step.query) !== undefined) fault("target", "pass it alone");
    for (const [field, actions] of Object.entries(TAKEN_BY) as [keyof Step, ActionName[]][]) {
      if (step[field] !== undefined && !actions.includes(step.action)) fault(field, `only for ${actions.join(", ")}`);
    }
  })
  // The words to highlight are as often given as its value.
  .transform((step) =>
    step.action === "highlight" &&
    (step.text ?? step.query ?? step.target) === undefined &&
    typeof step.value === "string" &&
    step.value.trim() !== ""
      ? { ...step, text: step.value }
      : step,
  ) satisfies z.ZodType<Step>;

/** A step in a file. */
export const storedStepFields = z.strictObject({
  action: z.enum([...MOVES, ...ACTIONS, ...CHECKS]),
  url: text.describe("For open: a path below the app's address, or a whole URL"),
  tab: z.int().min(1).optional().describe("Tabs count from 1, in the order in which they open"),
  viewport: z.strictObject({ width: z.int().min(1), height: z.int().min(1) }).optional(),
  target: target.optional(),
  to: place.refine(isPlace, "it needs a target, or an x and a y").optional(),
  markup: z
    .strictObject({
      tag: text,
      foundBy: z.enum(["label", "placeholder"]).optional(),
      id: text,
      dialog: text,
      position: z.int().min(-1).optional(),
      isWhole: z.boolean().optional(),
    })
    .optional()
    .describe("How an exported test finds the target. A replay ignores it"),
  ...commonFields,
  absent: z.boolean().optional().describe("For expect: the target must not be there"),
  count: z.int().min(0).optional().describe("For expect: how many times it must be there"),
  timeout: z.number().min(0).optional().describe("How long its target or its effect may take, in ms"),
}) satisfies z.ZodType<StoredStep>;

/** What `expect` looks for. */
export const expectedInput = z.union([z.string().trim().min(1), target]);
