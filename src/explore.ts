// `pagedelta/explore`: the explorer, with its planners and its queues.

import { parse as parseInput } from "./browser/options.js";
import { coordinate } from "./explore/coordinator/coordinate.js";
import { type ExploreOptions, exploreOptions, type WorkOptions, workOptions } from "./explore/protocol/options.js";
import type { ExploreResult } from "./explore/protocol/result.js";
import { Exploration, REDIS, withPeers } from "./run/exploration.js";

export { diffResults } from "./explore/graph/diff.js";
export { flowToState } from "./explore/graph/way.js";
export type { ExploreOptions, ModelOptions, Progress, Role, WorkOptions } from "./explore/protocol/options.js";
export type { AppFinding, Endpoint, ExploreResult } from "./explore/protocol/result.js";
export { readResult } from "./explore/store/folder.js";

/** Uses an app as a person would, and maps its states, actions and endpoints. It adds records: use a test instance. */
export async function explore(url: string, options: ExploreOptions = {}): Promise<ExploreResult> {
  const settings = parseInput(exploreOptions, options, "explore");
  const exploration = await Exploration.open(url, settings, { skipsPictures: settings.out === undefined });
  try {
    const result = await coordinate(exploration.run, exploration.queue, () => exploration.beginJournal());
    await exploration.write(result);
    return result;
  } finally {
    await exploration.close();
  }
}

/** Does the tasks of every exploration that is coordinated through a Redis server, until the signal is aborted. */
export async function work(redis: string, options: WorkOptions = {}): Promise<void> {
  const settings = parseInput(workOptions, options, "work");
  await (await withPeers(REDIS, import("./queues/redis/worker.js"))).serve(String(redis), settings);
}
