// The format of a flow's file. `docs/flow.schema.json` is written from this.
import { z } from "zod";
import { ACTIONS, MODIFIERS } from "../../index.js";

export const FLOW_VERSION = 1;
/** Far more than a task takes. It also bounds what a session keeps for `flow save`. */
export const MOST_STEPS = 1000;
export const NAME = /^[\w.-]+$/;

const text = z.string();
const texts = z.array(text);
const point = z.strictObject({ x: z.number(), y: z.number() });
const frame = z.array(z.union([text, z.int().min(0)])).describe("The frames around it, by name or by position");

const target = z
  .strictObject({
    role: text.optional(),
    label: text.optional(),
    beside: text.optional().describe("For a field with no label: the words beside it"),
    placeholder: text.optional(),
    hint: text.optional().describe("For a control with no label: its tooltip or icon"),
    id: text.optional(),
    testId: text.optional(),
    row: text.optional().describe("A text of its row, card or list item"),
    url: text.optional().describe("For one of several links with one label: the end of its address"),
    column: text.optional(),
    section: text.optional().describe("The heading or the name of the part of the page"),
    frame: frame.optional(),
    nth: z.int().min(1).optional().describe("Which of those that are still equal, from 1"),
    text: text.optional().describe("Visible words: alone if they are no control, else inside it"),
    css: texts.optional().describe("Imported selectors, which the first run replaces"),
  })
  .refine(
    (one) => [one.role, one.label, one.text, one.css].some((part) => part !== undefined),
    "it needs a role, a label or a text",
  );

const shown = target.safeExtend({
  value: text.optional(),
  checked: z.union([z.boolean(), z.literal("mixed")]).optional(),
  pressed: z.union([z.boolean(), z.literal("mixed")]).optional(),
  expanded: z.boolean().optional(),
  selected: z.boolean().optional(),
  enabled: z.boolean().optional(),
  again: z.boolean().optional().describe("There is one more of it than before, or one fewer"),
  brief: z.boolean().optional().describe("It came and went"),
});

const request = z.strictObject({
  method: text,
  url: text,
  status: z.int().optional().describe("0 if no reply came"),
  sent: z.record(text, text).optional().describe("Fields of its body"),
});

const effect = z.strictObject({
  url: text.optional(),
  requests: z.array(request).optional(),
  shows: z.array(shown).optional(),
  hides: z.array(shown).optional(),
  dialogs: texts.optional(),
  tabs: texts.optional().describe("The addresses of the tabs that it opens"),
  downloads: texts.optional(),
  errors: texts.optional().describe("Script errors that are known, and so no failure"),
  closesTab: z.boolean().optional(),
  varies: z
    .array(z.union([request, shown]))
    .optional()
    .describe("What was recorded but does not always recur. It is not checked."),
});

const NEEDS_NO_TARGET = ["open", "back", "forward", "reload", "press", "type", "scroll"];
const NEEDS_VALUE = ["fill", "select", "press", "type", "upload"];

const step = z
  .strictObject({
    action: z.enum(["open", "back", "forward", "reload", ...ACTIONS]),
    url: text.optional().describe("For open: a path below baseUrl, or a whole URL"),
    tab: z.int().min(1).optional().describe("Tabs count from 1, in the order in which they open"),
    viewport: z.strictObject({ width: z.int().min(1), height: z.int().min(1) }).optional(),
    target: target.optional(),
    value: z.union([text, texts]).optional(),
    at: point.optional(),
    to: target.optional(),
    toPoint: point.optional(),
    via: z.array(point).optional(),
    hold: z.number().optional(),
    modifiers: z.array(z.enum(MODIFIERS)).optional(),
    dialog: z.literal("accept").optional(),
    promptText: text.optional(),
    effect: effect.optional().describe("A step without one gets it from the next run that passes"),
  })
  .refine(({ action, url }) => action !== "open" || url !== undefined, "open needs a url")
  .refine((one) => NEEDS_NO_TARGET.includes(one.action) || (one.target ?? one.at) !== undefined, "it needs a target")
  .refine(({ action, value }) => !NEEDS_VALUE.includes(action) || value !== undefined, "it needs a value")
  .refine(({ action, to, toPoint }) => action !== "drag" || (to ?? toPoint) !== undefined, "drag needs a to");

export const flowSchema = z
  .strictObject({
    $schema: text.optional(),
    format: z.literal("pagedelta flow"),
    version: z.literal(FLOW_VERSION),
    baseUrl: text.optional(),
    parameters: z.record(text.regex(NAME), text).default({}).describe("Each {{name}}, with its default"),
    secrets: z.array(text.regex(NAME)).default([]).describe("Each {{NAME}} that the secrets file must have"),
    steps: z.array(step).min(1).max(MOST_STEPS),
  })
  .meta({ title: "pagedelta flow" });

export type Flow = z.output<typeof flowSchema>;
export type FlowStep = z.output<typeof step>;
export type FlowTarget = z.output<typeof target>;
export type Effect = z.output<typeof effect>;
export type Shown = z.output<typeof shown>;
export type ExpectedRequest = z.output<typeof request>;

export const flowOf = (parts: Pick<Flow, "steps"> & Partial<Flow>): Flow => ({
  format: "pagedelta flow",
  version: FLOW_VERSION,
  baseUrl: undefined,
  parameters: {},
  secrets: [],
  ...parts,
});

/** Fields that hold words of ours. */
const OWN_FIELDS = /^(?:action|role|method|dialog|modifiers|css|checked|pressed)$/;

/** A copy of a part of a flow, with each text of the page or the user changed. `key` is the field that holds it. */
export function mapTexts<T>(part: T, change: (text: string, key: string) => string, key = ""): T {
  if (OWN_FIELDS.test(key)) return part;
  if (typeof part === "string") return change(part, key) as T;
  if (Array.isArray(part)) return part.map((one) => mapTexts(one, change, key)) as T;
  if (typeof part !== "object" || part === null) return part;
  const keyOf = (name: string): string => (key === "sent" ? `sent ${name}` : name);
  return Object.fromEntries(
    Object.entries(part).map(([name, value]) => [name, mapTexts(value, change, keyOf(name))]),
  ) as T;
}

export function allTexts(part: unknown): string[] {
  const texts: string[] = [];
  mapTexts(part, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}
