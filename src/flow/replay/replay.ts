// Replays a flow in a context of its own.
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { launch, type Observer, observe, PagedeltaError } from "../../index.js";
import { isAmount } from "../effect/effect.js";
import { parseFlow, readFlow } from "../format/file.js";
import type { Flow } from "../format/format.js";
import type { Accepted, ReplayOptions, StepFailure, Verdict } from "./replay-types.js";
import { Replayer } from "./replayer.js";

export interface ReplayResult extends Pick<Verdict, "passed" | "failure" | "accepted" | "left" | "flow"> {
  seconds: number;
  /** A PNG of the page at the step that differed. */
  screenshot?: Buffer;
}

/** Gives a new context for each run, and closes it with the function that it gives. */
export type ContextSource = () => Promise<{
  context: BrowserContext;
  prepare?(page: Page): Promise<void>;
  trust?(url: string): void;
  allowFile?(path: string): string;
  close(): Promise<void>;
}>;

export async function replayIn(source: ContextSource, flow: Flow, options: ReplayOptions): Promise<ReplayResult> {
  const started = performance.now();
  let run = await runOnce(source, flow, options);
  if (options.mode === "learn" && run.passed)
    run = await confirmed(run, () => runOnce(source, run.flow, { ...options, secrets: run.secrets, mode: undefined }));
  const { passed, failure, accepted, left, screenshot } = run;
  return {
    passed,
    failure,
    accepted,
    left,
    screenshot,
    flow: run.flow,
    seconds: Math.round(performance.now() - started) / 1000,
  };
}

type Run = Verdict & { screenshot?: Buffer };

async function runOnce(source: ContextSource, flow: Flow, options: ReplayOptions): Promise<Run> {
  const { context, prepare, trust, allowFile, close } = await source();
  try {
    const observers = new Map<Page, Observer>();
    const observerOf = async (page: Page): Promise<Observer> => {
      await prepare?.(page);
      return observers.set(page, await observe(page, { secrets: options.secrets })).get(page) as Observer;
    };
    const allowUrl = (url: string): string => {
      trust?.(url);
      return url;
    };
    const browser = {
      first: await context.newPage(),
      newPage: () => context.newPage(),
      observerOf,
      allowUrl,
      allowFile,
    };
    const verdict = await new Replayer(flow, browser, options).run();
    // A page that is stuck or gone has no picture, and the verdict stands without.
    const picture =
      verdict.failure && !verdict.showsSecret
        ? await observers
            .get(verdict.page)
            ?.screenshot()
            .catch(() => undefined)
        : undefined;
    return { ...verdict, screenshot: picture?.png };
  } finally {
    await close();
  }
}

/**
 * A number or a word that has changed once may be a fault. It is noise only if one more run gives yet another. Where the flow cannot
 * be run twice with the same values, the benefit of the doubt goes to all but amounts.
 */
async function confirmed(first: Run, again: () => Promise<Run>): Promise<Run> {
  const numbers = first.accepted.filter(({ how, changes }) => how === "varies" && changes?.length);
  if (numbers.length === 0) return first;
  const { values, failure } = await again();
  const isSteady = ({ step, changes = [], expected }: Accepted): boolean => {
    const seen = failure && failure.step <= step ? undefined : values[step - 1];
    return seen ? changes.some(([recorded, now]) => seen.get(recorded) === now) : isAmount(expected);
  };
  const steady = numbers.find(isSteady);
  if (!steady) return first;
  const { step, text, expected, actual } = steady;
  const differences = [
    { expected, actual: `${actual}, which does not vary by itself. If that is wanted, use --update.` },
  ];
  const fault: StepFailure = { step, text, differences, expected: [expected], actual: [actual], wasTaken: true };
  return { ...first, passed: false, accepted: [], failure: fault };
}

export interface LibraryReplayOptions extends ReplayOptions {
  /** By default one is started, and closed again. */
  browser?: Browser;
  /** Playwright's options for the context that the flow is run in. */
  context?: BrowserContextOptions;
}

/** Runs a flow, or the one in a file, with no model. It writes no file: `flow` in the result has what was learnt. */
export async function replay(
  given: Flow | string,
  { browser: own, context = {}, ...options }: LibraryReplayOptions = {},
): Promise<ReplayResult> {
  const fault = (cause: string): Error => new PagedeltaError("bad-input", `Bad flow: ${cause}.`);
  const flow = typeof given === "string" ? await readFlow(given) : parseFlow(given, fault);
  const browser = own ?? (await launch());
  const source: ContextSource = async () => {
    const made = await browser.newContext(context);
    return { context: made, close: () => made.close() };
  };
  try {
    return await replayIn(source, flow, { path: typeof given === "string" ? given : undefined, ...options });
  } finally {
    if (!own) await browser.close();
  }
}
