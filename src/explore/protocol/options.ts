import { z } from "zod";
import { type ContextOptions, contextOptions } from "../../browser/launch/context-options.js";

export interface Role {
  name: string;
  user?: string;
  password?: string;
  /** The `otpauth://` URL from which the one-time codes of a second factor are made. */
  otp?: string;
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
  /** How many tokens the model takes in one call, with its reply. At Ollama's port it is 4,096 by default. */
  context?: number;
  /** For one call, in ms. */
  timeout?: number;
}

export interface ExploreOptions extends ContextOptions {
  /** The folder for `result.json`, `report.html` and the other files. Without it nothing is written. */
  out?: string;
  /** Goes on with the run in `out`. If there is none, it starts one. */
  resume?: boolean;
  /** How many tasks are done at once: 1 by default, and with `redis` as many as the workers take. */
  concurrency?: number;
  /** The most requests a second, for documents and data, over all tasks and workers. */
  maxRate?: number;
  /** The URL of a Redis server, through which workers do the tasks. */
  redis?: string;
  /** In seconds, for all roles together. A resumed run has it anew. */
  maxTime?: number;
  maxStates?: number;
  maxActions?: number;
  maxDepth?: number;
  /** How long a page may fail to respond, in ms. A new document gets three times as long. */
  timeout?: number;
  /** Path globs, such as `/billing/**`, for pages and for requests. */
  include?: string[];
  exclude?: string[];
  /** The names of more fields, parameters and headers whose values are masked. */
  secretFields?: string[];
  /** Also writes `replay.har`, with the replies' bodies and with nothing masked. */
  replayHar?: boolean;
  allowOrigins?: string[];
  /** The app will be thrown away, so every write is sent that no word marks as destructive. */
  disposable?: boolean;
  /** As `disposable`, and the destructive writes are sent too, last. */
  allowDestructive?: boolean;
  readOnly?: boolean;
  /** Path globs whose writes are sent in any mode, as for an API that reads by POST. */
  allowWrites?: string[];
  roles?: Role[];
  loginUrl?: string;
  /** The file of a flow that signs in. A role's `password` and `otp` are its secrets `PASSWORD` and `OTP`. */
  login?: string;
  /** The values of that flow's other secrets, by their names. */
  secrets?: Record<string, string>;
  /** What to type, by a field's label. */
  values?: Record<string, string>;
  model?: ModelOptions;
  /** A model is asked about a delta of at least this many new controls. */
  replanThreshold?: number;
  headless?: boolean;
  cdpUrl?: string;
  /** A browser's profile folder, whose cookies and storage the one role starts with. The folder is only read. */
  userDataDir?: string;
  /** Ends the run early, with a full result. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Told in a sentence when the run waits for the app, for Redis or for a worker, and when it goes on. */
  onNotice?(notice: string): void;
}

export interface WorkOptions {
  /** How many tasks of a run are done at once. */
  concurrency?: number;
  headless?: boolean;
  cdpUrl?: string;
  /** Ends the work. Tasks that are under way go to other workers. */
  signal?: AbortSignal;
  /** Told in a sentence when it joins or leaves a run, and when Redis goes or returns. */
  onNotice?(notice: string): void;
}

/** Beside other roles, the one of this name is not signed in by a flow. */
export const ANONYMOUS = "anonymous";

const positive = z.int().positive();
const text = z.string().min(1);
/** Node's timers overflow at about 24 days. */
const LONGEST_RUN_S = 2_000_000;
const LONGEST_TIMEOUT_MS = 3_600_000;

const callback = <T>() => z.custom<(given: T) => void>((given) => typeof given === "function").optional();

const role = z
  .strictObject({
    name: text,
    user: text.optional(),
    password: text.optional(),
    otp: text.optional(),
    storageState: text.optional(),
  })
  .refine(
    ({ user, password }) => (user === undefined) === (password === undefined),
    "a user needs a password, and a password a user",
  );

export const exploreOptions = contextOptions.extend({
  out: text.optional(),
  resume: z.boolean().default(false),
  concurrency: positive.optional(),
  maxRate: z.number().min(0.5).optional(),
  redis: text.optional(),
  maxTime: z.number().positive().max(LONGEST_RUN_S).default(600),
  maxStates: positive.default(500),
  maxActions: positive.default(5000),
  maxDepth: z.int().min(0).default(20),
  timeout: positive.max(LONGEST_TIMEOUT_MS).default(5000),
  include: z.array(text).default([]),
  exclude: z.array(text).default([]),
  secretFields: z.array(text).default([]),
  replayHar: z.boolean().default(false),
  allowOrigins: z.array(text).default([]),
  disposable: z.boolean().default(false),
  allowWrites: z.array(text).default([]),
  allowDestructive: z.boolean().default(false),
  readOnly: z.boolean().default(false),
  roles: z
    .array(role)
    .min(1)
    .refine((roles) => new Set(roles.map(({ name }) => name)).size === roles.length, "two roles have one name")
    .default([{ name: ANONYMOUS }]),
  loginUrl: text.optional(),
  login: text.optional(),
  secrets: z.record(z.string(), text).default({}),
  values: z.record(z.string(), z.string()).default({}),
  model: z
    .strictObject({
      name: text,
      url: text.optional(),
      apiKey: text.optional(),
      maxCalls: positive.optional(),
      maxTokens: positive.optional(),
      context: z.int().min(1024).optional(),
      timeout: positive.optional(),
    })
    .optional(),
  replanThreshold: positive.default(3),
  headless: z.boolean().optional(),
  cdpUrl: text.optional(),
  userDataDir: text.optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: callback<Progress>(),
  onNotice: callback<string>(),
}) satisfies z.ZodType<ExploreOptions, ExploreOptions>;

export const workOptions = exploreOptions.pick({
  concurrency: true,
  headless: true,
  cdpUrl: true,
  signal: true,
  onNotice: true,
}) satisfies z.ZodType<WorkOptions, WorkOptions>;

export type Settings = z.output<typeof exploreOptions>;
