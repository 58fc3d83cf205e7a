import type { ViewportSize } from "playwright-core";
import { z } from "zod";

export interface Role {
  name: string;
  user?: string;
  password?: string;
  /** The path of a login that Playwright saved. */
  storageState?: string;
}

export interface Progress {
  role: string;
  states: number;
  endpoints: number;
  actions: number;
  queued: number;
  doing: string;
}

export interface ModelOptions {
  /** `anthropic:NAME`, or the name of a model at `url`. */
  name: string;
  /** The base URL of an OpenAI-compatible API, or of another host for Anthropic's. */
  url?: string;
  apiKey?: string;
  maxCalls?: number;
  maxTokens?: number;
  /** For one call, in ms. */
  timeout?: number;
}

export interface ExploreOptions {
  /** The folder for `result.json`, `traffic.har` and `report.html`. Without it nothing is written. */
  out?: string;
  /** In seconds, for all roles together. */
  maxTime?: number;
  maxStates?: number;
  maxActions?: number;
  maxDepth?: number;
  allowOrigins?: string[];
  allowDestructive?: boolean;
  readOnly?: boolean;
  roles?: Role[];
  loginUrl?: string;
  /** What to type, by a field's label. */
  values?: Record<string, string>;
  model?: ModelOptions;
  /** A model is asked about a delta of at least this many new controls. */
  replanThreshold?: number;
  headless?: boolean;
  cdpUrl?: string;
  viewport?: ViewportSize;
  locale?: string;
  /** Ends the run early, with a full result. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const positive = z.int().positive();
const text = z.string().min(1);
/** Node's timers overflow at about 24 days. */
const LONGEST_RUN_S = 2_000_000;

const role = z
  .strictObject({ name: text, user: text.optional(), password: text.optional(), storageState: text.optional() })
  .refine(
    ({ user, password }) => (user === undefined) === (password === undefined),
    "a user needs a password, and a password a user",
  );

export const exploreOptions = z.strictObject({
  out: text.optional(),
  maxTime: z.number().positive().max(LONGEST_RUN_S).default(600),
  maxStates: positive.default(500),
  maxActions: positive.default(5000),
  maxDepth: z.int().min(0).default(20),
  allowOrigins: z.array(text).default([]),
  allowDestructive: z.boolean().default(false),
  readOnly: z.boolean().default(false),
  roles: z
    .array(role)
    .min(1)
    .refine((roles) => new Set(roles.map(({ name }) => name)).size === roles.length, "two roles have one name")
    .default([{ name: "anonymous" }]),
  loginUrl: text.optional(),
  values: z.record(z.string(), z.string()).default({}),
  model: z
    .strictObject({
      name: text,
      url: text.optional(),
      apiKey: text.optional(),
      maxCalls: positive.optional(),
      maxTokens: positive.optional(),
      timeout: positive.optional(),
    })
    .optional(),
  replanThreshold: positive.default(3),
  headless: z.boolean().optional(),
  cdpUrl: text.optional(),
  viewport: z.object({ width: positive, height: positive }).optional(),
  locale: text.optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<(progress: Progress) => void>((given) => typeof given === "function").optional(),
}) satisfies z.ZodType<ExploreOptions, ExploreOptions>;

export type Settings = z.output<typeof exploreOptions>;
