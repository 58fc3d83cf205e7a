// Everything that a caller passes is checked here, once. The types are written out, as inferred ones lose their comments.
import type { Page } from "playwright-core";
import { z } from "zod";
import { DEFAULT_THRESHOLDS } from "../change/verdict.js";
import { PagedeltaError } from "../model/errors.js";
import type { Thresholds } from "../model/outcome.js";
import type { PlanningProfile, ReadOptions, SearchOptions } from "../model/reading.js";
import { ACTIONS, type DialogPolicy } from "../model/step.js";
import { withoutBrackets } from "../snapshot/style.js";
import type { FindOptions } from "../snapshot/targets/choose.js";
import { closedError } from "./frames/watchdog.js";

export interface DetectorOptions extends Partial<Thresholds> {
  /** `cause` waits for what an action started. `quiet` puts no hook in the page, and waits for `quietPeriod` of calm. */
  settle?: "cause" | "quiet";
  /** The longest wait for the page to settle, in ms. */
  maxWait?: number;
  quietPeriod?: number;
  /** How long a page may fail to respond before it counts as stuck, in ms. */
  timeout?: number;
  /** How long a new document may take to arrive, in ms. */
  navigationTimeout?: number;
}

export interface ObserveOptions extends DetectorOptions {
  /** The profile of outcomes, and of readings that name none. */
  planningProfile?: PlanningProfile;
  /** By default an alert is accepted, and a confirm or a prompt dismissed. */
  dialogs?: DialogPolicy;
  /** Values by name. Wherever the page shows one, readings and outcomes show `{{NAME}}`. */
  secrets?: Record<string, string>;
  /** The longer time that a page gets if it is not stuck in a script but only slow, as a very large one is. */
  slowTimeout?: number;
}

export interface TextOptions {
  /** The profile of this one outcome. */
  planningProfile?: PlanningProfile;
  /** A text that is longer than about this becomes an overview, which says what it leaves out. */
  overviewTokens?: number;
}

export interface CallOptions extends TextOptions {
  /** Stops the call, which rejects with the signal's reason. What has changed is in the next outcome. */
  signal?: AbortSignal;
}

export interface ActOptions extends CallOptions {
  /** Give the Playwright code that repeats the step, as the outcome's `code`. */
  code?: boolean;
}

export interface ScreenshotOptions {
  /** Only this control. */
  ref?: string;
  fullPage?: boolean;
  /** Draw each control's ref on the picture. */
  marks?: boolean;
}

export interface WaitOptions extends CallOptions {
  /** In ms. */
  timeout?: number;
}

export interface ExpectOptions extends CallOptions {
  /** The page must not show it. */
  absent?: boolean;
  /** It must be there exactly so many times. A row counts once. */
  count?: number;
  /** Words of the row, card, section or dialog in which to look. */
  in?: string;
}

export interface LaunchOptions {
  executablePath?: string;
  headless?: boolean;
  /** Attach to a running browser instead of starting one. */
  cdpUrl?: string;
  /** By default Playwright closes the browser on SIGINT, SIGTERM and SIGHUP. `false` leaves them to the caller. */
  handleSignals?: boolean;
}

/** Node's timers overflow above this. */
export const milliseconds = z
  .number()
  .min(0)
  .max(2 ** 31 - 1);
const profile = z.enum(["default", "stable"]);
export const dialogPolicy = z.custom<DialogPolicy>(
  (policy) => policy === "accept" || policy === "dismiss" || typeof policy === "function",
  'expected "accept", "dismiss" or a function',
);

export const detectorOptions = z.strictObject({
  settle: z.enum(["cause", "quiet"]).default("cause"),
  maxWait: milliseconds.default(3000),
  quietPeriod: milliseconds.default(500),
  timeout: milliseconds.positive().default(10_000),
  navigationTimeout: milliseconds.positive().default(30_000),
  mutationThreshold: z.number().min(0).default(DEFAULT_THRESHOLDS.mutationThreshold),
  visibilityThreshold: z.number().min(0).default(DEFAULT_THRESHOLDS.visibilityThreshold),
}) satisfies z.ZodType<Required<DetectorOptions>, DetectorOptions>;

export const observeOptions = detectorOptions.extend({
  planningProfile: profile.default("default"),
  slowTimeout: milliseconds.positive().optional(),
  dialogs: dialogPolicy.optional(),
  secrets: z.record(z.string(), z.string().min(1)).optional(),
}) satisfies z.ZodType<ObserveOptions, ObserveOptions>;

export const textOptions = z.strictObject({
  planningProfile: profile.optional(),
  overviewTokens: z.number().positive().optional(),
}) satisfies z.ZodType<TextOptions>;

export const callOptions = textOptions.extend({
  signal: z.instanceof(AbortSignal).optional(),
}) satisfies z.ZodType<CallOptions>;

export const actOptions = callOptions.extend({ code: z.boolean().optional() }) satisfies z.ZodType<ActOptions>;

export const waitOptions = callOptions.extend({
  timeout: milliseconds.default(10_000),
}) satisfies z.ZodType<WaitOptions, WaitOptions>;

export const textInput = z.string().trim().min(1);

export const expectOptions = callOptions
  .extend({ absent: z.boolean().optional(), count: z.int().min(0).optional(), in: textInput.optional() })
  .refine(
    ({ absent, count }) => !(absent && count),
    "pass absent or count, not both",
  ) satisfies z.ZodType<ExpectOptions>;

export type ObserverSettings = z.output<typeof observeOptions>;

export const readOptions = z.strictObject({
  mode: z.literal("dom").optional(),
  planningProfile: profile.optional(),
  filter: z.enum(["all", "interactive"]).optional(),
  scope: z.string().trim().min(1).optional(),
  urls: z.boolean().optional(),
  maxTokens: z.int().positive().optional(),
  cursor: z.string().trim().optional(),
}) satisfies z.ZodType<ReadOptions>;

export const recallOptions = readOptions.pick({ planningProfile: true, filter: true, urls: true, maxTokens: true });

export const refInput = z.string().transform((ref) => withoutBrackets(ref.trim()));

export const findOptions = z.strictObject({
  role: z.string().optional(),
  action: z.enum(ACTIONS).optional(),
}) satisfies z.ZodType<FindOptions>;

export const searchOptions = z.strictObject({
  text: textInput.max(1000),
  planningProfile: profile.optional(),
}) satisfies z.ZodType<SearchOptions>;

export const screenshotOptions = z.strictObject({
  ref: refInput.optional(),
  fullPage: z.boolean().optional(),
  marks: z.boolean().optional(),
}) satisfies z.ZodType<ScreenshotOptions>;

export const launchOptions = z.strictObject({
  executablePath: z.string().min(1).optional(),
  headless: z.boolean().optional(),
  handleSignals: z.boolean().optional(),
  cdpUrl: z.string().trim().min(1).optional(),
}) satisfies z.ZodType<LaunchOptions>;

export function parse<S extends z.ZodType>(schema: S, input: unknown, call: string): z.output<S> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => {
    if (issue.code !== "unrecognized_keys") return [...issue.path, issue.message].join(": ");
    const object = schema instanceof z.ZodPipe ? schema.in : schema;
    const known = object instanceof z.ZodObject ? Object.keys(object.shape).join(", ") : "";
    return `unknown option ${issue.keys.map((key) => JSON.stringify(key)).join(", ")}; the options are ${known}`;
  });
  throw new PagedeltaError("bad-input", `Bad input to ${call}: ${faults.join("; ")}.`);
}

/** A `Page` of any supported Playwright. The class itself gains methods with each release, which older ones lack. */
export interface PlaywrightPage {
  context(): unknown;
  mainFrame(): unknown;
  isClosed(): boolean;
  locator(selector: string): unknown;
}

/** Goes by shape and not by class, since the page may come from the caller's own copy of Playwright. */
export function chromiumPageOf(given: PlaywrightPage): Page {
  const page = given as Page;
  if (typeof page?.context !== "function" || typeof page.mainFrame !== "function") {
    throw new PagedeltaError("bad-input", "Expected a Playwright Page.");
  }
  if (page.isClosed()) throw closedError();
  const engine = page.context().browser()?.browserType().name() ?? "chromium";
  if (engine === "chromium") return page;
  throw new PagedeltaError(
    "unsupported-browser",
    `This page is from ${engine}, and pagedelta works only with Chromium, Chrome or Edge.`,
  );
}
