// The format of result.json. `docs/result.schema.json` is written from this.
import { z } from "zod";
import { effectInput } from "../../browser/effect-schema.js";
import { storedStepFields, targetFields } from "../../browser/step-schema.js";
import { type Flow, flowSchema } from "../../flow/format/format.js";

export const RESULT_VERSION = 1;

/** Worst first. */
export const FINDING_KINDS = [
  "server-error",
  "script-error",
  "not-saved",
  "error-message",
  "broken-link",
  "dead-control",
] as const;

const accessVerdict = z.enum(["allowed", "refused", "redirected", "other content", "rejected", "failed"]);
const holdReason = z.enum([
  "sign-out",
  "credential",
  "destructive",
  "write",
  "other-origin",
  "other-role",
  "language",
  "out-of-scope",
  "overwrite",
]);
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

// An earlier release kept only the texts of a target, which may have left it empty.
const wayStep = storedStepFields.extend({ target: targetFields.optional(), description: z.string() });

const state = z.object({
  id: z.string(),
  pattern: z.string().describe("Its address, with {id} and {name} for data"),
  url: z.string().describe("The first address at which it was seen"),
  title: z.string(),
  dialog: z.string().optional().describe("The name of the open dialog"),
  status: z.int().optional(),
  depth: z.int(),
  way: z.array(wayStep).default([]).describe("The steps that lead to it, from an address"),
  steps: names
    .default([])
    .describe("In words, the steps by which it was first reached, from as near the start page as is known"),
  parent: stateId.optional().describe("The state from which it was first reached"),
  roles: names.describe("The roles to which it was shown without an error status"),
  controls: z.array(z.object({ name: z.string(), roles: names })),
  checks: z
    .array(
      z.object({
        role: z.string(),
        url: z.string(),
        verdict: accessVerdict,
        status: z.int().optional(),
        shownTo: names,
      }),
    )
    .default([])
    .describe("What a role got at an address of this state that only the roles in shownTo had opened"),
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
  effect: effectInput.optional().describe("What its last step did"),
  error: z.string().optional(),
});

const field = z.object({
  name: z.string().describe("Its path, such as order.items[].sku"),
  in: z.enum(["query", "body"]),
  type: z.enum(["string", "integer", "number", "boolean", "null", "array", "object", "file"]),
});

const cause = z.object({ action: z.string().optional(), state: stateId.optional(), description: z.string() });

const endpoint = z.object({
  method: z.string().describe("WS for a WebSocket"),
  pattern: z.string(),
  operation: z.string().optional().describe("Its GraphQL operation, or the fields of its body that route"),
  url: z.string().describe("The first address seen"),
  examples: names.describe("The first few addresses seen"),
  parameters: names.describe("The names in its query and its body"),
  fields: z.array(field).default([]),
  bodyType: z.string().optional().describe("The media type of its body"),
  failure: z.string().optional().describe("Why a request to it got no reply"),
  withheld: z.boolean().optional().describe("Each request to it was stopped in the browser"),
  status: z.int().optional().describe("The first status seen"),
  statuses: z.record(z.string(), z.array(z.int())).describe("All statuses seen, by role"),
  redirects: z
    .record(z.string(), z.array(z.int()))
    .optional()
    .describe("The statuses at which its redirects ended, by role"),
  count: z.int(),
  causedBy: cause,
});

const request = cause.extend({
  role: z.string(),
  endpoint: z.string().optional().describe("Its method, pattern and operation"),
  url: z.string().optional(),
  status: z.int().optional(),
});

const findingPlace = cause.extend({ role: z.string(), url: z.string().describe("The page on which it showed") });

const finding = z.object({
  id: z.string(),
  kind: z.enum(FINDING_KINDS),
  summary: z.string(),
  evidence: names.describe("What was seen at the first place"),
  places: z.array(findingPlace),
  // The flow's own schema is docs/flow.schema.json, and is not repeated in this one.
  flow: z
    .looseObject({})
    .refine((flow) => flowSchema.safeParse(flow).success)
    .describe("A flow that fails at the first place for as long as the fault is there") as unknown as z.ZodType<Flow>,
});

const taskGroup = z.object({
  role: z.string(),
  state: stateId,
  count: z.int(),
  tasks: names.describe("The first 100"),
});

const access = z.object({ states: names, controls: names, endpoints: names });

export const resultSchema = z
  .object({
    version: z.literal(RESULT_VERSION),
    startUrl: z.string(),
    startedAt: z.string(),
    seconds: z.number(),
    stopReason,
    complete: z.boolean().optional().describe("Nothing was left undone, sampled out, held back or lost to a failure"),
    notes: names.describe("What limited or disturbed the run"),
    findings: z.array(finding).default([]).describe("What is wrong in the app, worst first"),
    states: z.array(state),
    actions: z.array(action),
    endpoints: z.array(endpoint),
    heldBack: z.array(
      z.object({
        what: z.string(),
        reason: holdReason,
        role: z.string(),
        state: stateId.optional(),
        url: z.string().optional(),
      }),
    ),
    sampledOut: z.array(taskGroup).default([]).describe("By family of repeated tasks"),
    left: z.array(taskGroup).default([]).describe("The tasks that were still to do, by state"),
    failures: z
      .array(
        request.extend({
          error: z.string(),
          finding: z
            .string()
            .optional()
            .describe("The id of its finding. Without one, it is not known to be the app's fault."),
        }),
      )
      .default([])
      .describe("Actions that failed, and requests that met a server error or got no reply"),
    changes: z.array(request).default([]).describe("The requests that may have changed the app"),
    roles: z.array(
      z.object({
        name: z.string(),
        stopReason,
        signInUnconfirmed: z.boolean().optional().describe("The app may still be waiting for a second factor"),
        loginsRenewed: z.int(),
        signIn: z.array(wayStep).default([]),
        has: access.describe("What the role got, and another did not"),
        lacks: access.describe(
          "What another got, and the role asked for in vain. For controls, what it was not shown.",
        ),
        untried: access
          .omit({ controls: true })
          .default({ states: [], endpoints: [] })
          .describe("What another got, and the role never asked for"),
        crossCheck: z
          .object({ tried: z.int(), left: z.int() })
          .default({ tried: 0, left: 0 })
          .describe("Of the pages that only other roles opened, how many the role was sent to, and how many not"),
      }),
    ),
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
export type EndpointField = z.output<typeof field>;
export type FailureRecord = ExploreResult["failures"][number];
export type AppFinding = z.output<typeof finding>;
export type FindingKind = AppFinding["kind"];
export type FindingPlace = z.output<typeof findingPlace>;
export type AccessVerdict = z.output<typeof accessVerdict>;
export type Access = z.output<typeof access>;
export type HoldReason = z.output<typeof holdReason>;
export type StopReason = z.output<typeof stopReason>;
export type ModelUsage = NonNullable<ExploreResult["model"]>;
export type Held = ExploreResult["heldBack"][number];
