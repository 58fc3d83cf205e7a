import { z } from "zod";
import { contextOptions } from "../../browser/launch/context-options.js";

export interface Progress {
  role: string;
  states: number;
  endpoints: number;
  actions: number;
  queued: number;
  doing: string;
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
    /** The `otpauth://` URL from which the one-time codes of a second factor are made. */
    otp: text.optional(),
    /** The path of a login that Playwright saved. */
    storageState: text.optional(),
  })
  .refine(
    ({ user, password }) => (user === undefined) === (password === undefined),
    "a user needs a password, and a password a user",
  );

const model = z.strictObject({
  /** `anthropic:NAME`, or the name of a model at `url`. */
  name: text,
  /** The base URL of an OpenAI-compatible API, or of another host for Anthropic's. */
  url: text.optional(),
  apiKey: text.optional(),
  maxCalls: positive.optional(),
  maxTokens: positive.optional(),
  /** How many tokens the model takes in one call, with its reply. At Ollama's port it is 4,096 by default. */
  context: z.int().min(1024).optional(),
  /** For one call, in ms. */
  timeout: positive.optional(),
});

export const exploreOptions = contextOptions.extend({
  /** The folder for `result.json`, `report.html` and the other files. Without it nothing is written. */
  out: text.optional(),
  /** Goes on with the run in `out`. If there is none, it starts one. */
  resume: z.boolean().default(false),
  /** How many tasks are done at once: 1 by default, and with `redis` as many as the workers take. */
  concurrency: positive.optional(),
  /** The most requests a second, for documents and data, over all tasks and workers. */
  maxRate: z.number().min(0.5).optional(),
  /** The URL of a Redis server, through which workers do the tasks. */
  redis: text.optional(),
  /** In seconds, for all roles together. A resumed run has it anew. */
  maxTime: z.number().positive().max(LONGEST_RUN_S).default(600),
  maxStates: positive.default(500),
  maxActions: positive.default(5000),
  maxDepth: z.int().min(0).default(20),
  /** How long a page may fail to respond, in ms. A new document gets three times as long. */
  timeout: positive.max(LONGEST_TIMEOUT_MS).default(5000),
  /** Path globs, such as `/billing/**`, for pages and for requests. */
  include: z.array(text).default([]),
  exclude: z.array(text).default([]),
  /** The names of more fields, parameters and headers whose values are masked. */
  secretFields: z.array(text).default([]),
  /** Also writes `replay.har`, with the replies' bodies and with nothing masked. */
  replayHar: z.boolean().default(false),
  allowOrigins: z.array(text).default([]),
  /** The app will be thrown away, so every write is sent that no word marks as destructive. */
  disposable: z.boolean().default(false),
  /** Path globs whose writes are sent in any mode, as for an API that reads by POST. */
  allowWrites: z.array(text).default([]),
  /** As `disposable`, and the destructive writes are sent too, last. */
  allowDestructive: z.boolean().default(false),
  readOnly: z.boolean().default(false),
  roles: z
    .array(role)
    .min(1)
    .refine((roles) => new Set(roles.map(({ name }) => name)).size === roles.length, "two roles have one name")
    .default([{ name: ANONYMOUS }]),
  loginUrl: text.optional(),
  /** The file of a flow that signs in. A role's `password` and `otp` are its secrets `PASSWORD` and `OTP`. */
  login: text.optional(),
  /** The values of that flow's other secrets, by their names. */
  secrets: z.record(z.string(), text).default({}),
  /** What to type, by a field's label. */
  values: z.record(z.string(), z.string()).default({}),
  model: model.optional(),
  /** A model is asked about a delta of at least this many new controls. */
  replanThreshold: positive.default(3),
  headless: z.boolean().optional(),
  cdpUrl: text.optional(),
  /** A browser's profile folder, whose cookies and storage the one role starts with. The folder is only read. */
  userDataDir: text.optional(),
  /** Ends the run early, with a full result. */
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: callback<Progress>(),
  /** Told in a sentence when the run waits for the app, for Redis or for a worker, and when it goes on. */
  onNotice: callback<string>(),
});

/** The signal ends the work, and tasks that are under way go to other workers. */
export const workOptions = exploreOptions.pick({
  concurrency: true,
  headless: true,
  cdpUrl: true,
  signal: true,
  onNotice: true,
});

export type Role = z.input<typeof role>;
export type ModelOptions = z.input<typeof model>;
export type ExploreOptions = z.input<typeof exploreOptions>;
export type WorkOptions = z.input<typeof workOptions>;
export type Settings = z.output<typeof exploreOptions>;
