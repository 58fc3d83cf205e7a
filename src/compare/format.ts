// The format of changes.json. `docs/changes.schema.json` is written from this.
import { z } from "zod";
import type { OutlinedPicture } from "../explore/protocol/observed.js";

export const COMPARISON_VERSION = 1;

/** Worst first. */
export const CHANGE_KINDS = ["broke", "went", "differs", "came"] as const;

const lines = z.array(z.string());

const place = z.object({
  role: z.string(),
  url: z.string().describe("The path of the page"),
  action: z.string().optional().describe("What is done there. Without it, the page is only opened."),
});

const change = z.object({
  id: z.string(),
  kind: z.enum(CHANGE_KINDS),
  summary: z.string(),
  before: lines.describe("What the old version did or showed"),
  after: lines.describe("What the new version does or shows in its place"),
  places: z.array(place).describe("Where it was seen. The flow shows it at the first."),
  flow: z
    .string()
    .optional()
    .describe("The file of a flow that passes on the old version and fails on the new, from the output folder"),
  replayed: z.literal(true).optional().describe("The comparison has replayed that flow on both versions"),
  command: z.string().optional().describe("The command that replays that flow on the new version"),
});

export const comparisonSchema = z
  .object({
    version: z.literal(COMPARISON_VERSION),
    old: z.string().describe("The old version's address, or the folder of its stored run"),
    new: z.string(),
    startedAt: z.string(),
    seconds: z.number(),
    same: z.boolean().describe("Nothing differs in the actions that were compared"),
    interrupted: z.boolean().describe("It was stopped before every difference had been tried again"),
    changes: z.array(change).describe("Worst first"),
    compared: z.int().describe("The actions that were taken on both versions"),
    unsteady: z.int().describe("The actions that differed once, and not when they were tried again"),
    notReached: z
      .array(z.object({ role: z.string(), url: z.string(), count: z.int(), tasks: lines.describe("The first few") }))
      .describe("By page, the actions that were not taken on both versions"),
    notes: lines,
  })
  .meta({ title: "pagedelta comparison" });

export type ComparisonResult = z.output<typeof comparisonSchema>;
export type Change = z.output<typeof change>;
export type ChangeKind = Change["kind"];
export type ChangePlace = z.output<typeof place>;

/** By the id of a change. A side has none if its page showed a secret, or if a stored run kept none. */
export type ChangePictures = Map<string, { before?: OutlinedPicture; after?: OutlinedPicture }>;
