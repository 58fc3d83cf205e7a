// The format of a flow's file. `docs/flow.schema.json` is written from this.
import { z } from "zod";
import { effectInput } from "../../browser/effect-schema.js";
import { storedStepFields } from "../../browser/step-schema.js";
import { MOVES, type StoredStep } from "../../model/step.js";

export const FLOW_VERSION = 2;
/** Far more than a task takes. It also bounds what a session keeps for `flow save`. */
export const MOST_STEPS = 1000;
export const NAME = /^[\w.-]+$/;

const NEEDS_NO_TARGET = [...MOVES, "press", "type", "scroll", "wait"];
const NEEDS_VALUE = ["fill", "select", "press", "type", "upload", "wait"];

const step = storedStepFields
  .extend({ effect: effectInput.optional().describe("A step without one gets it from the next run that passes") })
  .refine(({ action, url }) => action !== "open" || url !== undefined, "open needs a url")
  .refine((one) => NEEDS_NO_TARGET.includes(one.action) || (one.target ?? one.at) !== undefined, "it needs a target")
  .refine(({ action, value }) => !NEEDS_VALUE.includes(action) || value !== undefined, "it needs a value")
  .refine(({ action, to }) => action !== "drag" || to !== undefined, "drag needs a to");

export const flowSchema = z
  .strictObject({
    $schema: z.string().optional(),
    format: z.literal("pagedelta flow"),
    version: z.literal(FLOW_VERSION),
    baseUrl: z.string().optional(),
    parameters: z.record(z.string().regex(NAME), z.string()).default({}).describe("Each {{name}}, with its default"),
    secrets: z.array(z.string().regex(NAME)).default([]).describe("Each {{NAME}} that the secrets file must have"),
    use: z.array(z.string()).optional().describe("Flows that run first, by their paths from this file"),
    steps: z.array(step).min(1).max(MOST_STEPS),
  })
  .meta({ title: "pagedelta flow" });

export type Flow = Omit<z.output<typeof flowSchema>, "steps"> & { steps: StoredStep[] };

export const flowOf = (parts: Pick<Flow, "steps"> & Partial<Flow>): Flow => ({
  format: "pagedelta flow",
  version: FLOW_VERSION,
  baseUrl: undefined,
  parameters: {},
  secrets: [],
  use: undefined,
  ...parts,
});
