// `pagedelta/explore`: the explorer, with its planners and its queues.

import { urlOf } from "./browser/navigation/address.js";
import { parse as parseInput } from "./browser/options.js";
import { coordinate } from "./explore/coordinator/coordinate.js";
import { Planning } from "./explore/coordinator/planning.js";
import { Run } from "./explore/coordinator/run.js";
import {
  type ExploreOptions,
  exploreOptions,
  type Settings,
  type WorkOptions,
  workOptions,
} from "./explore/protocol/options.js";
import type { Queue, RunConfig } from "./explore/protocol/queue.js";
import type { ExploreResult } from "./explore/protocol/result.js";
import { runConfigOf } from "./explore/protocol/run-config.js";
import { harOf, urlsOf } from "./explore/report/har.js";
import { openApiOf } from "./explore/report/openapi.js";
import { reportOf } from "./explore/report/report.js";
import { RunFolder } from "./explore/store/folder.js";
import { PagedeltaError } from "./index.js";
import { BuiltInPlanner } from "./planners/built-in.js";
import { InProcessQueue } from "./queues/in-process.js";

export { diffResults } from "./explore/graph/diff.js";
export { flowToState } from "./explore/graph/way.js";
export type { ExploreOptions, ModelOptions, Progress, Role, WorkOptions } from "./explore/protocol/options.js";
export type { Endpoint, ExploreResult } from "./explore/protocol/result.js";
export { readResult } from "./explore/store/folder.js";

/** Uses an app as a person would, and maps its states, actions and endpoints. It adds records: use a test instance. */
export async function explore(url: string, options: ExploreOptions = {}): Promise<ExploreResult> {
  const settings = parseInput(exploreOptions, options, "explore");
  const startUrl = urlOf(String(url));
  if (!startUrl.startsWith("http"))
    throw new PagedeltaError(
      "bad-input",
      "The explorer needs an http: or https: URL. Serve the app, and pass its address.",
    );
  if (settings.resume && settings.out === undefined)
    throw new PagedeltaError("bad-input", "To resume a run, name its folder in `out`.");
  const run = new Run(await runConfigOf(startUrl, settings), settings, await planningOf(settings));
  const folder = settings.out === undefined ? undefined : new RunFolder(settings.out, run);
  let queue: Queue | undefined;
  try {
    await folder?.open();
    queue = await queueOf(run.config, settings);
    const result = await coordinate(run, queue, async () => folder?.begin());
    const exchanges = [...run.exchanges.values()];
    const isOwn = (address: string): boolean => run.isOwn(address);
    await folder?.write({
      "result.json": `${JSON.stringify(result, null, 2)}\n`,
      "traffic.har": JSON.stringify(harOf(exchanges, run.masker)),
      "urls.txt": urlsOf(exchanges, isOwn, run.masker),
      "openapi.json": `${JSON.stringify(openApiOf(result, isOwn), null, 2)}\n`,
      "report.html": reportOf(result, new Map([...run.graph.states].map(([id, { picture }]) => [id, picture]))),
    });
    if (settings.replayHar) await folder?.writeReplay(run.recordings);
    return result;
  } finally {
    folder?.close();
    await queue?.close();
  }
}

/** Does the tasks of every exploration that is coordinated through a Redis server, until the signal is aborted. */
export async function work(redis: string, options: WorkOptions = {}): Promise<void> {
  const settings = parseInput(workOptions, options, "work");
  await (await withPeers(REDIS, import("./queues/redis/worker.js"))).serve(String(redis), settings);
}

const MODEL = { feature: "A model planner", packages: "ai@6 @ai-sdk/anthropic@3 @ai-sdk/openai-compatible@2" };
const REDIS = { feature: "Redis", packages: "bullmq@6 ioredis@6" };

/** For a module that imports optional peer dependencies. */
function withPeers<T>({ feature, packages }: typeof MODEL, loading: Promise<T>): Promise<T> {
  return loading.catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new PagedeltaError("bad-input", `${feature} needs more packages. Run: npm install ${packages}`, { cause });
  });
}

/** The AI SDK is loaded only for a run that has a model. */
async function planningOf({ model, values, replanThreshold }: Settings): Promise<Planning> {
  const planner = model && new (await withPeers(MODEL, import("./planners/model.js"))).ModelPlanner(model);
  return new Planning(new BuiltInPlanner(values), planner, replanThreshold);
}

/** BullMQ is loaded only for a run that has Redis. */
async function queueOf(config: RunConfig, settings: Settings): Promise<Queue> {
  const { redis, headless, cdpUrl, signal, concurrency = 1, onNotice } = settings;
  if (redis !== undefined)
    return new (await withPeers(REDIS, import("./queues/redis/queue.js"))).RedisQueue(redis, config, onNotice);
  return new InProcessQueue(config, { headless, cdpUrl, handleSignals: signal === undefined }, concurrency);
}
