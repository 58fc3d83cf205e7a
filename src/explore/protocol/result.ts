// The format of result.json. `docs/result.schema.json` is written from this.
import { z } from "zod";

export const RESULT_VERSION = 1;

const holdReason = z.enum(["sign-out", "destructive", "write", "other-origin", "other-role", "language"]);
const stopReason = z.enum([
  "complete",
  "max-time",
  "max-states",
  "max-actions",
  "max-depth",
  "login-lost",
  "interrupted",
]);
const stateId = z.string().describe("The id of a state");
const names = z.array(z.string());

const state = z.object({
  id: z.string(),
  pattern: z.string().describe("Its address, with {id} and {name} for data"),
  url: z.string().describe("The first address at which it was seen"),
  title: z.string(),
  dialog: z.string().optional().describe("The name of the open dialog"),
  status: z.int().optional(),
  depth: z.int(),
  parent: stateId.optional().describe("The state from which it was first reached"),
  roles: names.describe("The roles to which it was shown without an error status"),
  controls: z.array(z.object({ name: z.string(), roles: names })),
});

const action = z.object({
  id: z.string(),
  role: z.string(),
  from: stateId.optional(),
  to: stateId.optional(),
  description: z.string().describe("Its last step"),
  steps: names,
  verdict: z.enum(["skip", "scan", "full-scan"]).optional(),
  appeared: names.describe("Controls that it revealed or enabled, without leaving the page"),
  vanished: names,
  error: z.string().optional(),
});

const endpoint = z.object({
  method: z.string().describe("WS for a WebSocket"),
  pattern: z.string(),
  url: z.string().describe("The first address seen"),
  examples: names.describe("The first few addresses seen"),
  parameters: names.describe("The names in its query and its body"),
  status: z.int().optional().describe("The first status seen"),
  statuses: z.record(z.string(), z.array(z.int())).describe("All statuses seen, by role"),
  count: z.int(),
  causedBy: z.object({ action: z.string().optional(), state: stateId.optional(), description: z.string() }),
});

const access = z.object({ states: names, controls: names, endpoints: names });

export const resultSchema = z
  .object({
    version: z.literal(RESULT_VERSION),
    startUrl: z.string(),
    startedAt: z.string(),
    seconds: z.number(),
    stopReason,
    notes: names.describe("What limited or disturbed the run"),
    states: z.array(state),
    actions: z.array(action),
    endpoints: z.array(endpoint),
    heldBack: z.array(z.object({ what: z.string(), reason: holdReason, role: z.string(), state: stateId.optional() })),
    roles: z
      .array(z.object({ name: z.string(), stopReason, loginsRenewed: z.int(), has: access, lacks: access }))
      .describe("has: what the role got and another did not. lacks: what another got and it did not."),
    stats: z.object({
      skips: z.int(),
      scans: z.int(),
      fullScans: z.int(),
      tokensRead: z.int().describe("Estimated tokens of each state's reading and of each step's outcome"),
      tokensSaved: z.int().describe("Against a whole reading after every step"),
      tasksSampledOut: z.int(),
      tasksLeft: z.int(),
    }),
    model: z
      .object({
        name: z.string(),
        calls: z.int(),
        plans: z.int(),
        replans: z.int(),
        inputTokens: z.int(),
        outputTokens: z.int(),
        fallbacks: z.int().describe("Plans that the built-in planner made in the model's place"),
        lastFailure: z.string().optional(),
      })
      .optional(),
  })
  .meta({ title: "pagedelta exploration" });

export type ExploreResult = z.output<typeof resultSchema>;
export type StateRecord = z.output<typeof state>;
export type ActionRecord = z.output<typeof action>;
export type Endpoint = z.output<typeof endpoint>;
export type Access = z.output<typeof access>;
export type HoldReason = z.output<typeof holdReason>;
export type StopReason = z.output<typeof stopReason>;
export type ModelUsage = NonNullable<ExploreResult["model"]>;
