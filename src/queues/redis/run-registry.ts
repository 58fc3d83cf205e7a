// Which runs a Redis holds. Each has its keys under `pagedelta:RUN:`, and lives for as long as its config is renewed.

import type { Redis } from "ioredis";
import type { RunConfig } from "../../explore/protocol/queue.js";
import { VERSION } from "../../index.js";

export const PREFIX = "pagedelta";
/** Workers of every release take a run that lacks this key for abandoned, so it is never renamed. */
const POSTING = "brief";
const RUNS = `${PREFIX}:runs`;
/** The logins of a coordinator that was killed are gone after this long. */
const LEASE_MS = 15_000;

interface RegisteredRun {
  /** Of pagedelta. Jobs and reports are no stable format. */
  version: string;
  config: RunConfig;
}

export const keyOf = (run: string, name: string): string => `${PREFIX}:${run}:${name}`;

/** A worker's name tells how many jobs it takes at once. */
export const workerName = (lanes: number): string => `lanes-${lanes}`;
export const lanesOf = (clientName: string): number => Number(/lanes-(\d+)$/.exec(clientName)?.[1] ?? 1);

export class RunRegistry {
  constructor(private readonly redis: Redis) {}

  async renew(run: string, config: RunConfig): Promise<void> {
    const key = keyOf(run, POSTING);
    const posting: RegisteredRun = { version: VERSION, config };
    if (!(await this.redis.pexpire(key, LEASE_MS))) await this.redis.set(key, JSON.stringify(posting), "PX", LEASE_MS);
    await this.redis.sadd(RUNS, run);
  }

  async end(run: string): Promise<void> {
    await this.redis.del(keyOf(run, POSTING));
  }

  async postingOf(run: string): Promise<RegisteredRun | undefined> {
    const text = await this.redis.get(keyOf(run, POSTING));
    return text === null ? undefined : JSON.parse(text);
  }

  /** The runs that live. What the others have left is removed on the way. */
  async runs(): Promise<string[]> {
    const live: string[] = [];
    for (const run of await this.redis.smembers(RUNS)) if (!(await this.sweep(run))) live.push(run);
    return live;
  }

  /** Removes the keys of a run if it has ended, and tells whether it has. */
  async sweep(run: string): Promise<boolean> {
    if (await this.redis.exists(keyOf(run, POSTING))) return false;
    for await (const keys of this.redis.scanStream({ match: keyOf(run, "*"), count: 1000 }))
      if (keys.length > 0) await this.redis.unlink(keys as string[]);
    await this.redis.srem(RUNS, run);
    return true;
  }
}
