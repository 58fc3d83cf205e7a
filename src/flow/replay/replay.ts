// Replays a flow, and for `--learn` a second time.
import type { Browser, BrowserContextOptions } from "playwright-core";
import { launch } from "../../browser/launch/launch.js";
import { readStorageState, withStorageAt } from "../../browser/launch/storage-state.js";
import { PagedeltaError } from "../../model/errors.js";
import { parseFlow, readFlow } from "../format/file.js";
import type { Flow } from "../format/format.js";
import { type ContextSource, runInContext, type SharedLogins } from "./context-run.js";
import type { ReplayOptions, ReplayVerdict } from "./replay-types.js";

export interface ReplayResult extends Omit<ReplayVerdict, "secrets" | "page"> {
  seconds: number;
  /** A PNG of the page at the first step that differed. */
  screenshot?: Buffer;
}

/** The result of a flow that has a file. */
export interface FileResult extends ReplayResult {
  path: string;
}

/**
 * Runs a flow, and gives a function for the result. To learn, that function runs the flow a second time. A suite calls it
 * after each flow has had its first run, so that what the flows do to each other's pages is learnt too.
 */
export async function beginReplay(
  source: ContextSource,
  flow: Flow,
  options: ReplayOptions,
  logins?: SharedLogins,
): Promise<() => Promise<ReplayResult>> {
  const started = performance.now();
  const first = await runInContext(source, flow, options, logins);
  const firstMs = performance.now() - started;
  return async () => {
    const resumed = performance.now();
    const { flow: filled, secrets, left } = first.verdict;
    const learns = options.mode === "learn" && left.length === 0;
    const second = learns ? await runInContext(source, filled, { ...options, secrets }, logins) : undefined;
    const learnt = second?.replayer && first.replayer?.learnFrom(second.replayer);
    const { secrets: _, page: __, ...verdict } = learnt ?? first.verdict;
    const screenshot = [first, second].find((run) => run?.verdict.failure?.step === verdict.failure?.step)?.screenshot;
    return { ...verdict, screenshot, seconds: Math.round(firstMs + performance.now() - resumed) / 1000 };
  };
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
  const saved =
    typeof context.storageState === "string" ? await readStorageState(context.storageState) : context.storageState;
  const storageState = saved && withStorageAt(saved, flow.baseUrl, options.baseUrl);
  const browser = own ?? (await launch());
  const source: ContextSource = async () => {
    const made = await browser.newContext({ ...context, storageState });
    return { context: made, close: () => made.close() };
  };
  try {
    const result = await beginReplay(source, flow, { path: typeof given === "string" ? given : undefined, ...options });
    return await result();
  } finally {
    if (!own) await browser.close();
  }
}
