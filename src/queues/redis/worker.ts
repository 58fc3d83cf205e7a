// The other end of RedisQueue: a process that does the jobs of every run that it finds in a Redis.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Pace } from "../../browser/network/rate-limiter.js";
import { untilAborted, within } from "../../browser/time-limit.js";
import type { WorkOptions } from "../../explore/protocol/options.js";
import type { Job, JobReport, RunConfig } from "../../explore/protocol/queue.js";
import { launch, VERSION } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { InProcessQueue, localPace } from "../in-process.js";
import { RedisConnection } from "./connection.js";
import { keyOf, PREFIX, RunRegistry, workerName } from "./run-registry.js";

const POLL_MS = 500;
/** A dead worker's lock runs out after 10 s, and a check every 4 s hands its job on. A job is given up when a fourth has died of it. */
const STALLS = { lockDuration: 10_000, lockRenewTime: 2500, stalledInterval: 4000, maxStalledCount: 3 };
const CLOSE_MS = 3000;
const TURN_MS = 1000;
/** Books the next free moment by Redis's own clock, and gives the ms until then. */
const BOOK_TURN = `
  local time = redis.call("TIME")
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local turn = math.max(now, tonumber(redis.call("GET", KEYS[1]) or 0))
  redis.call("SET", KEYS[1], turn + ARGV[1], "PX", turn + ARGV[1] - now)
  return turn - now`;

type Leave = () => Promise<void>;

export async function serve(url: string, options: WorkOptions): Promise<void> {
  const { headless, cdpUrl, onNotice, signal = new AbortController().signal } = options;
  const connection = new RedisConnection(url, onNotice);
  const registry = new RunRegistry(connection.redis);
  const joined = new Map<string, Leave>();

  async function look(): Promise<void> {
    const runs = await registry.runs();
    for (const [run, leave] of joined) {
      if (runs.includes(run)) continue;
      joined.delete(run);
      await leave();
      await registry.sweep(run);
      onNotice?.("A run has ended.");
    }
    for (const run of runs.filter((one) => !joined.has(one))) {
      const posting = await registry.postingOf(run);
      if (!posting || signal.aborted) continue;
      const fits = posting.version === VERSION;
      joined.set(run, fits ? join(run, posting.config, connection, options) : async () => {});
      onNotice?.(
        fits
          ? `Working on ${quote(new URL(posting.config.startUrl).origin)}.`
          : `A run needs workers of version ${quote(posting.version)}, and this one is ${VERSION}.`,
      );
    }
  }

  try {
    // A worker with no browser would take jobs only to fail them.
    await (await launch({ headless, cdpUrl, handleSignals: options.signal === undefined })).close();
    connection.refused.throwIfAborted();
    onNotice?.(`Waiting for runs on Redis at ${connection.address}.`);
    for (;;) {
      // A look that fails, as while Redis loads its data, is made good by the next.
      const looking = look().catch((error: Error) => connection.isRefusal(error));
      await untilAborted(untilAborted(looking, signal), connection.refused);
      await sleep(POLL_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await Promise.all([...joined.values()].map((leave) => leave()));
    connection.close();
  }
}

function join(run: string, config: RunConfig, connection: RedisConnection, options: WorkOptions): Leave {
  const { headless, cdpUrl, signal, concurrency = 1 } = options;
  const browser = { headless, cdpUrl, handleSignals: signal === undefined };
  const lanes = new InProcessQueue(config, browser, concurrency, sharedPace(run, connection));
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  // A job comes again if its report was lost, and a tab here may still show what it did. Redis may have forgotten that.
  const begun = new Set<string | undefined>();
  const work = ({ id, data }: { id?: string; data: Job }): Promise<JobReport> => {
    const again = data.again || begun.has(id);
    begun.add(id);
    return lanes.run({ ...data, again }, stop.signal);
  };
  const worker = new Worker(run, work, {
    ...STALLS,
    connection: connection.redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    name: workerName(concurrency),
    concurrency,
    runRetryDelay: POLL_MS,
  });
  // The connection tells of a lost connection, and the coordinator looks after a job whose lock was lost with it.
  worker.on("error", () => {});
  return async () => {
    const closed = worker.close(!connection.isUp);
    stop.abort(new Error("Its worker was stopped."));
    await within(CLOSE_MS, closed);
    await lanes.close();
  };
}

/** One pace for all the workers of a run. While Redis is away, each keeps it by itself. */
function sharedPace(run: string, connection: RedisConnection): Pace {
  const alone = localPace();
  return async (gap) => {
    if (!connection.isUp) return alone(gap);
    const booking = connection.redis.eval(BOOK_TURN, 1, keyOf(run, "turn"), Math.ceil(gap)).catch(() => undefined);
    const wait = await within(TURN_MS, booking);
    await (typeof wait === "number" ? sleep(wait, undefined, { ref: false }) : alone(gap));
  };
}
