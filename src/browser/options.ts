// Everything that a caller passes is checked here, once.

import type { Page } from "playwright-core";
import { z } from "zod";
import { DEFAULT_THRESHOLDS } from "../change/verdict.js";
import { PagedeltaError } from "../model/errors.js";
import type { ReadOptions, SearchOptions } from "../model/reading.js";
import { ACTIONS, type DialogPolicy } from "../model/step.js";
import { withoutBrackets } from "../snapshot/style.js";
import type { FindOptions } from "../snapshot/targets/choose.js";
import { closedError } from "./frames/watchdog.js";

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

export const textInput = z.string().trim().min(1);

export const detectorOptions = z.strictObject({
  /** `cause` waits for what an action started. `quiet` puts no hook in the page, and waits for `quietPeriod` of calm. */
  settle: z.enum(["cause", "quiet"]).default("cause"),
  /** The longest wait for the page to settle, in ms. */
  maxWait: milliseconds.default(3000),
  quietPeriod: milliseconds.default(500),
  /** How long a page may fail to respond before it counts as stuck, in ms. */
  timeout: milliseconds.positive().default(10_000),
  /** How long a new document may take to arrive, in ms. */
  navigationTimeout: milliseconds.positive().default(30_000),
  mutationThreshold: z.number().min(0).default(DEFAULT_THRESHOLDS.mutationThreshold),
  visibilityThreshold: z.number().min(0).default(DEFAULT_THRESHOLDS.visibilityThreshold),
});
export type DetectorOptions = z.input<typeof detectorOptions>;

export const observeOptions = detectorOptions.extend({
  /** The profile of outcomes, and of readings that name none. */
  planningProfile: profile.default("default"),
  /** The longer time that a page gets if it is not stuck in a script but only slow, as a very large one is. */
  slowTimeout: milliseconds.positive().optional(),
  /** By default an alert is accepted, and a confirm or a prompt dismissed. */
  dialogs: dialogPolicy.optional(),
  /** Values by name. Wherever the page shows one, readings and outcomes show `{{NAME}}`. */
  secrets: z.record(z.string(), z.string().min(1)).optional(),
});
export type ObserveOptions = z.input<typeof observeOptions>;
export type ObserverSettings = z.output<typeof observeOptions>;

export const textOptions = z.strictObject({
  /** The profile of this one outcome. */
  planningProfile: profile.optional(),
  /** A text that is longer than about this becomes an overview, which says what it leaves out. */
  overviewTokens: z.number().positive().optional(),
});
export type TextOptions = z.input<typeof textOptions>;

export const callOptions = textOptions.extend({
  /** Stops the call, which rejects with the signal's reason. What has changed is in the next outcome. */
  signal: z.instanceof(AbortSignal).optional(),
});
export type CallOptions = z.input<typeof callOptions>;

export const actOptions = callOptions.extend({
  /** Give the Playwright code that repeats the step, as the outcome's `code`. */
  code: z.boolean().optional(),
});
export type ActOptions = z.input<typeof actOptions>;

export const waitOptions = callOptions.extend({ timeout: milliseconds.default(10_000) });
export type WaitOptions = z.input<typeof waitOptions>;

export const expectOptions = callOptions
  .extend({
    /** The page must not show it. */
    absent: z.boolean().optional(),
    /** It must be there exactly so many times. A row counts once. */
    count: z.int().min(0).optional(),
    /** Words of the row, card, section or dialog in which to look. */
    in: textInput.optional(),
  })
  .refine(({ absent, count }) => !(absent && count), "pass absent or count, not both");
export type ExpectOptions = z.input<typeof expectOptions>;

export const readOptions = z.strictObject({
  mode: z.literal("dom").optional(),
  planningProfile: profile.optional(),
  filter: z.enum(["all", "interactive"]).optional(),
  scope: textInput.optional(),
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
  /** Only this control. */
  ref: refInput.optional(),
  fullPage: z.boolean().optional(),
  /** Draw each control's ref on the picture. */
  marks: z.boolean().optional(),
});
export type ScreenshotOptions = z.input<typeof screenshotOptions>;

export const launchOptions = z.strictObject({
  executablePath: z.string().min(1).optional(),
  headless: z.boolean().optional(),
  /** By default Playwright closes the browser on SIGINT, SIGTERM and SIGHUP. `false` leaves them to the caller. */
  handleSignals: z.boolean().optional(),
  /** Attach to a running browser instead of starting one. */
  cdpUrl: textInput.optional(),
});
export type LaunchOptions = z.input<typeof launchOptions>;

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
