// One run of a flow, in a browser context of its own.
import type { BrowserContext, Page } from "playwright-core";
import type { StorageState } from "../../browser/launch/storage-state.js";
import { type Observer, observe } from "../../browser/observer.js";
import { newUnique, UNIQUE } from "../../model/unique.js";
import type { Flow } from "../format/format.js";
import { flowsUsedBy, type UsedFlow } from "../format/use.js";
import type { FlowBrowser } from "./replay-tabs.js";
import type { ReplayOptions, ReplayVerdict } from "./replay-types.js";
import { Replayer, runUsed } from "./replayer.js";

/** The observer's own limits, which a longer timeout raises. */
const LEAST_MS = { timeout: 10_000, navigationTimeout: 30_000 };

interface RunContext extends Pick<FlowBrowser, "allowUrl" | "allowFile"> {
  context: BrowserContext;
  prepare?(page: Page): Promise<void>;
  close(): Promise<void>;
}

/** Gives a new context for each run. */
export type ContextSource = () => Promise<RunContext>;

export interface FlowRun {
  /** Absent if a flow that this one uses has failed. */
  replayer?: Replayer;
  verdict: ReplayVerdict;
  screenshot?: Buffer;
}

/** For a suite: the cookies and storage that each chain of used flows has left, or nothing if those do not sign in. */
export type SharedLogins = Map<string, Promise<StorageState | undefined>>;

async function inContext<T>(
  source: ContextSource,
  { secrets, timeout = 0 }: ReplayOptions,
  work: (browser: FlowBrowser, context: BrowserContext) => Promise<T>,
  login?: StorageState,
): Promise<T> {
  const { context, prepare, close, ...guards } = await source();
  const limits = {
    timeout: Math.max(LEAST_MS.timeout, timeout),
    navigationTimeout: Math.max(LEAST_MS.navigationTimeout, timeout),
  };
  const observers = new Map<Page, Observer>();
  const observerOf = async (page: Page): Promise<Observer> => {
    if (!observers.has(page)) {
      await prepare?.(page);
      observers.set(page, await observe(page, { secrets, ...limits }));
    }
    return observers.get(page) as Observer;
  };
  try {
    if (login) await context.setStorageState(login);
    const newPage = (): Promise<Page> => context.newPage();
    return await work({ first: await newPage(), newPage, observerOf, ...guards }, context);
  } finally {
    await close();
  }
}

export async function runInContext(
  source: ContextSource,
  flow: Flow,
  given: ReplayOptions,
  logins?: SharedLogins,
): Promise<FlowRun> {
  const options = { ...given, set: { [UNIQUE]: newUnique(), ...given.set } };
  const used = await flowsUsedBy(flow, options.path ?? "flow.json");
  const run = async (browser: FlowBrowser, first: UsedFlow[], isTrial = false): Promise<FlowRun> => {
    const replayer = new Replayer(flow, browser, options);
    const failed = await runUsed(first, flow, browser, options);
    if (failed) return { verdict: failed };
    let screenshot: Buffer | undefined;
    const verdict = await replayer.run(async (step) => {
      if (isTrial && step === 1) return "stop";
      screenshot = await replayer.picture();
      return "go on";
    });
    return { replayer, verdict, screenshot };
  };
  await options.reset?.();
  // A flow that makes something new for each run cannot serve several.
  const isShareable = used.length > 0 && !JSON.stringify(used).includes(`{{${UNIQUE}`);
  if (logins && isShareable && flow.steps[0]?.action === "open") {
    const key = JSON.stringify([used.map(({ path }) => path), options.baseUrl ?? flow.baseUrl]);
    const signIn = async (browser: FlowBrowser, context: BrowserContext): Promise<StorageState | undefined> =>
      (await runUsed(used, flow, browser, options)) ? undefined : context.storageState({ indexedDB: true });
    if (!logins.has(key)) logins.set(key, inContext(source, options, signIn));
    const login = await logins.get(key);
    const trial = login && (await inContext(source, options, (browser) => run(browser, [], true), login));
    // The first step only opens a page. If it differs, the login may live in the tab, or another flow may have ended it.
    if (trial && trial.verdict.failure?.step !== 1) return trial;
  }
  return inContext(source, options, (browser) => run(browser, used));
}
