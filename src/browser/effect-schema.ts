// The schema of an effect in a file.
import { z } from "zod";
import { isTimezone } from "../language/zones.js";
import type { EFFECT_STATES, Effect } from "../model/effect.js";
import { namesSomething, targetFields } from "./step-schema.js";

const texts = z.array(z.string()).optional();
const flag = z.boolean().optional();
const triState = z.union([z.boolean(), z.literal("mixed")]).optional();

const states = {
  value: z.string().optional(),
  checked: triState,
  pressed: triState,
  expanded: flag,
  selected: flag,
  enabled: flag,
} satisfies Record<(typeof EFFECT_STATES)[number], z.ZodType>;

const shown = targetFields
  .extend({
    ...states,
    list: z.int().min(1).optional().describe("The rows with one number are those of one list, in their order"),
    kept: flag.describe("The row was there before, and its list has changed around it"),
    again: flag.describe("The page showed the same before the step too, so only a new one counts"),
    brief: flag.describe("It came and went"),
  })
  .refine(namesSomething, "it needs a role, a label or a text");

const request = z.strictObject({
  method: z.string().describe("WS for a message on a socket"),
  url: z.string(),
  status: z.int().optional().describe("0 if it failed without a reply"),
  sent: z
    .record(z.string(), z.union([z.string(), z.array(z.string())]))
    .optional()
    .describe("The fields of its body"),
  errors: flag.describe("Its GraphQL reply had errors"),
});

export const effectInput = z.strictObject({
  time: z.iso.datetime().optional().describe("When it happened, which tells which of its dates were the clock's"),
  timezone: z.string().refine(isTimezone, "expected a name such as Europe/Oslo").optional().describe("The browser's"),
  url: z.string().optional(),
  requests: z.array(request).optional(),
  shows: z.array(shown).optional(),
  hides: z.array(shown).optional(),
  dialogs: texts,
  tabs: texts.describe("The addresses of the tabs that it opens"),
  downloads: z.array(z.strictObject({ name: z.string(), bytes: z.int().min(0).optional() })).optional(),
  errors: texts.describe("Script errors that are known, and so no failure"),
  closesTab: flag,
  made: texts.describe("Values that its write made, which are new on each run"),
  varies: z
    .array(z.union([request, shown]))
    .optional()
    .describe("What comes on some runs and not on others"),
  partial: flag.describe("It lists only a part of what the step does, so more may happen"),
  provisional: flag.describe("An import asserted it, and the next run that passes replaces it"),
  works: flag.describe(
    "The step may lead anywhere. It must do something, and not end in a missing page or a word of failure.",
  ),
}) satisfies z.ZodType<Effect>;
