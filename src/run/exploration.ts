// One exploration with its parts put together: its planners, its queue and its folder.
import { urlOf } from "../browser/navigation/address.js";
import { Planning } from "../explore/coordinator/planning.js";
import { Run } from "../explore/coordinator/run.js";
import type { Settings } from "../explore/protocol/options.js";
import type { Queue, RunConfig } from "../explore/protocol/queue.js";
import type { ExploreResult } from "../explore/protocol/result.js";
import { runConfigOf } from "../explore/protocol/run-config.js";
import { harOf, urlsOf } from "../explore/report/har.js";
import { openApiOf } from "../explore/report/openapi.js";
import { RunFolder } from "../explore/store/folder.js";
import { PagedeltaError } from "../index.js";
import { BuiltInPlanner } from "../planners/built-in.js";
import { InProcessQueue } from "../queues/in-process.js";
import { runReportOf } from "../report/run.js";

type RunExtras = Pick<RunConfig, "skipsPictures" | "skipsMining" | "isCompared">;

export class Exploration {
  private constructor(
    readonly run: Run,
    readonly queue: Queue,
    private readonly folder: RunFolder | undefined,
  ) {}

  /** If the run is to be resumed, it then knows what its journal holds. */
  static async open(url: string, settings: Settings, extras: RunExtras): Promise<Exploration> {
    const startUrl = urlOf(String(url));
    if (!startUrl.startsWith("http"))
      throw new PagedeltaError(
        "bad-input",
        "The explorer needs an http: or https: URL. Serve the app, and pass its address.",
      );
    if (settings.resume && settings.out === undefined)
      throw new PagedeltaError("bad-input", "To resume a run, name its folder in `out`.");
    const config = { ...(await runConfigOf(startUrl, settings)), ...extras };
    const run = new Run(config, settings, await planningOf(settings));
    const folder = settings.out === undefined ? undefined : new RunFolder(settings.out, run);
    try {
      await folder?.open();
      return new Exploration(run, await queueOf(run.config, settings), folder);
    } catch (error) {
      folder?.close();
      throw error;
    }
  }

  /** Call it before anything in the app is changed. */
  async beginJournal(): Promise<void> {
    await this.folder?.begin();
  }

  async write(result: ExploreResult): Promise<void> {
    const { run, folder } = this;
    const exchanges = [...run.exchanges.values()];
    const isOwn = (address: string): boolean => run.isOwn(address);
    await folder?.write({
      "result.json": `${JSON.stringify(result, null, 2)}\n`,
      "traffic.har": JSON.stringify(harOf(exchanges, run.masker)),
      "urls.txt": urlsOf(exchanges, isOwn, run.masker),
      "openapi.json": `${JSON.stringify(openApiOf(result, isOwn), null, 2)}\n`,
      "report.html": runReportOf(result, new Map([...run.graph.states].map(([id, { picture }]) => [id, picture]))),
    });
    await folder?.writeFindings(result.findings);
    if (run.settings.replayHar) await folder?.writeReplay(run.recordings);
  }

  async close(): Promise<void> {
    this.folder?.close();
    await this.queue.close();
  }
}

const MODEL = { feature: "A model planner", packages: "ai@6 @ai-sdk/anthropic@3 @ai-sdk/openai-compatible@2" };
export const REDIS = { feature: "Redis", packages: "bullmq@6 ioredis@6" };

/** For a module that imports optional peer dependencies. */
export function withPeers<T>({ feature, packages }: typeof MODEL, loading: Promise<T>): Promise<T> {
  return loading.catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new PagedeltaError("bad-input", `${feature} needs more packages. Run: npm install ${packages}`, { cause });
  });
}

/** The AI SDK is loaded only for a run that has a model. */
async function planningOf({ model, values, replanThreshold }: Settings): Promise<Planning> {
  const planner = model && new (await withPeers(MODEL, import("../planners/model.js"))).ModelPlanner(model);
  return new Planning(new BuiltInPlanner(values), planner, replanThreshold);
}

/** BullMQ is loaded only for a run that has Redis. */
async function queueOf(config: RunConfig, settings: Settings): Promise<Queue> {
  const { redis, headless, cdpUrl, signal, concurrency = 1, onNotice } = settings;
  if (redis !== undefined)
    return new (await withPeers(REDIS, import("../queues/redis/queue.js"))).RedisQueue(redis, config, onNotice);
  return new InProcessQueue(config, { headless, cdpUrl, handleSignals: signal === undefined }, concurrency);
}
