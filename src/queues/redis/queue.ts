import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue as BullQueue, QueueEvents } from "bullmq";
import { untilAborted, within } from "../../browser/time-limit.js";
import type { Job, JobReport, Queue, RunConfig } from "../../explore/protocol/queue.js";
import { PagedeltaError } from "../../index.js";
import { count } from "../../snapshot/style.js";
import { RedisConnection } from "./connection.js";
import { lanesOf, PREFIX, RunRegistry } from "./run-registry.js";

const BEAT_MS = 1000;
/** Workers find a new run within a second, so their absence is told only after this many beats. */
const BEATS_ALONE = 3;
/** For a job whose worker was stopped, or got no browser. One whose worker died is counted apart, as stalled. */
const RETRIES = { attempts: 5, backoff: { type: "fixed", delay: 500 } };
/** A completed job's event holds its whole report. One that is trimmed unread is found by the next beat. */
const EVENTS_KEPT = 200;
const CLOSE_MS = 3000;
const LEAVING_POLL_MS = 100;

interface Pending {
  job: Job;
  resolve(report: JobReport | undefined): void;
  reject(error: unknown): void;
}

/** Has jobs done by workers, through BullMQ. Redis holds nothing that cannot be put there again. */
export class RedisQueue implements Queue {
  private readonly name = randomBytes(8).toString("hex");
  private readonly connection: RedisConnection;
  private readonly registry: RunRegistry;
  private readonly queue: BullQueue<Job, JobReport>;
  private readonly events: QueueEvents;
  private readonly pending = new Map<string, Pending>();
  private readonly closing = new AbortController();
  private readonly beating: Promise<void>;
  private lastId = 0;
  private lanes = 0;
  private beatsAlone = 0;
  private lastTrouble = "";

  constructor(
    url: string,
    private readonly config: RunConfig,
    private readonly onNotice: ((notice: string) => void) | undefined,
  ) {
    this.connection = new RedisConnection(url, onNotice);
    this.registry = new RunRegistry(this.connection.redis);
    const options = { connection: this.connection.redis, prefix: PREFIX, skipVersionCheck: true };
    this.queue = new BullQueue(this.name, { ...options, defaultJobOptions: RETRIES });
    this.events = new QueueEvents(this.name, { ...options, lastEventId: "0" });
    this.events.on("completed", ({ jobId, returnvalue }) =>
      this.pending.get(jobId)?.resolve(returnvalue as unknown as JobReport),
    );
    this.events.on("stalled", () => onNotice?.("A worker was lost. Its task goes to another."));
    // These repeat the connection's own errors.
    this.queue.on("error", () => {});
    this.events.on("error", () => {});
    this.beating = this.beat();
  }

  /** With no worker, one job waits for the first that comes. */
  get capacity(): number {
    return Math.max(1, this.lanes);
  }

  async run(job: Job, signal: AbortSignal): Promise<JobReport | undefined> {
    const id = `job${++this.lastId}`;
    const report = new Promise<JobReport | undefined>((resolve, reject) =>
      this.pending.set(id, { job, resolve, reject }),
    );
    this.attempt(this.queue.add(job.kind, job, { jobId: id }));
    try {
      return await untilAborted(untilAborted(report, signal), this.connection.refused);
    } finally {
      this.pending.delete(id);
      this.attempt(this.queue.remove(id));
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    if (this.connection.isUp) await within(2 * CLOSE_MS, Promise.allSettled([this.leave()]));
    await within(this.connection.isUp ? CLOSE_MS : 0, Promise.allSettled([this.events.close(), this.queue.close()]));
    this.connection.close();
  }

  /** The workers go first, as one that still listens would write keys again. */
  private async leave(): Promise<void> {
    await this.beating;
    await this.registry.end(this.name);
    const deadline = Date.now() + CLOSE_MS;
    while ((await this.queue.getWorkersCount()) > 0 && Date.now() < deadline) await sleep(LEAVING_POLL_MS);
    await this.registry.sweep(this.name);
    await this.registry.runs();
  }

  private async beat(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        await this.registry.renew(this.name, this.config);
        await this.countWorkers();
        await Promise.all([...this.pending.keys()].map((id) => this.lookAfter(id)));
        await this.queue.trimEvents(EVENTS_KEPT);
      } catch (error) {
        this.tell(error as Error);
      }
      await Promise.allSettled([sleep(BEAT_MS, undefined, { signal })]);
    }
  }

  private async countWorkers(): Promise<void> {
    const workers = await this.queue.getWorkers();
    const lanes = workers.reduce((sum, { rawname = "" }) => sum + lanesOf(rawname), 0);
    if (lanes > 0 && lanes !== this.lanes)
      this.onNotice?.(`${count(workers.length, "worker")} at work, on up to ${count(lanes, "task")} at once.`);
    this.lanes = lanes;
    this.beatsAlone = lanes > 0 ? 0 : this.beatsAlone + 1;
    if (this.beatsAlone === BEATS_ALONE)
      this.onNotice?.(
        `No worker is connected to Redis at ${this.connection.address}. Waiting for one: pagedelta worker --redis URL`,
      );
  }

  /** An event may have been missed, and a Redis that was restarted may have forgotten the job. */
  private async lookAfter(id: string): Promise<void> {
    const state = await this.queue.getJobState(id);
    const ended = state === "completed" || state === "failed" ? await this.queue.getJob(id) : undefined;
    const pending = this.pending.get(id);
    if (!pending) return;
    if (state === "unknown") {
      // Adding is idempotent by id, so what is left of the job has to go first.
      await this.queue.remove(id);
      if (this.pending.has(id)) await this.queue.add(pending.job.kind, pending.job, { jobId: id });
    } else if (ended && state === "completed") pending.resolve(ended.returnvalue);
    else if (ended?.failedReason.includes("stalled")) pending.resolve(undefined);
    else if (ended)
      pending.reject(
        new PagedeltaError("crashed", `The workers failed at a task ${RETRIES.attempts} times: ${ended.failedReason}`),
      );
  }

  /** For a command whose failure the next beat makes good. */
  private attempt(command: Promise<unknown>): void {
    command.catch((error: Error) => this.tell(error));
  }

  private tell(error: Error): void {
    if (this.connection.isRefusal(error) || this.closing.signal.aborted || error.message === this.lastTrouble) return;
    this.lastTrouble = error.message;
    this.onNotice?.(
      `Redis at ${this.connection.address} failed a command, which will be tried again: ${error.message}`,
    );
  }
}
