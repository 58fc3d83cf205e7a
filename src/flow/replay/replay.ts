// Replays a flow in a context of its own.
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { launch, type Observer, observe, PagedeltaError } from "../../index.js";
import { parseFlow, readFlow } from "../format/file.js";
import type { Flow } from "../format/format.js";
import type { ReplayOptions, ReplayVerdict } from "./replay-types.js";
import { Replayer } from "./replayer.js";

/** The observer's own limits, which a longer timeout raises. */
const LEAST_MS = { timeout: 10_000, navigationTimeout: 30_000 };

export interface ReplayResult extends Omit<ReplayVerdict, "secrets" | "page"> {
  seconds: number;
  /** A PNG of the page at the first step that differed. */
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

interface Run {
  replayer: Replayer;
  verdict: ReplayVerdict;
  screenshot?: Buffer;
  ms: number;
}

/**
 * Runs a flow, and gives a function for the result. To learn, that function runs the flow a second time. A suite calls it
 * after each flow has had its first run, so that what the flows do to each other's pages is learnt too.
 */
export async function beginReplay(
  source: ContextSource,
  flow: Flow,
  options: ReplayOptions,
): Promise<() => Promise<ReplayResult>> {
  const first = await runOnce(source, flow, options);
  return async () => {
    const { flow: filled, secrets, left, failures } = first.verdict;
    const learns = options.mode === "learn" && left.length === 0 && failures.every(({ wasTaken }) => wasTaken);
    const second = learns ? await runOnce(source, filled, { ...options, secrets }) : undefined;
    const { secrets: _, page: __, ...verdict } = second ? first.replayer.learnFrom(second.replayer) : first.verdict;
    const screenshot = [first, second].find((run) => run?.verdict.failure?.step === verdict.failure?.step)?.screenshot;
    return { ...verdict, screenshot, seconds: Math.round(first.ms + (second?.ms ?? 0)) / 1000 };
  };
}

async function runOnce(source: ContextSource, flow: Flow, options: ReplayOptions): Promise<Run> {
  const started = performance.now();
  const { context, prepare, trust, allowFile, close } = await source();
  try {
    const { secrets, timeout = 0 } = options;
    const limits = {
      timeout: Math.max(LEAST_MS.timeout, timeout),
      navigationTimeout: Math.max(LEAST_MS.navigationTimeout, timeout),
    };
    const observerOf = async (page: Page): Promise<Observer> => {
      await prepare?.(page);
      return observe(page, { secrets, ...limits });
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
    const replayer = new Replayer(flow, browser, options);
    let screenshot: Buffer | undefined;
    const verdict = await replayer.run(async ({ observer }) => {
      // A page that is stuck or gone has no picture, and the verdict stands without.
      screenshot = (await observer.screenshot().catch(() => undefined))?.png;
    });
    return { replayer, verdict, screenshot, ms: performance.now() - started };
  } finally {
    await close();
  }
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
    const result = await beginReplay(source, flow, { path: typeof given === "string" ? given : undefined, ...options });
    return await result();
  } finally {
    if (!own) await browser.close();
  }
}
