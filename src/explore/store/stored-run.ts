// A finished run, read to be compared with. Its folder is not changed.
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileFault } from "../../browser/user-file.js";
import { Masker } from "../../secrets/masker.js";
import { Graph } from "../graph/graph.js";
import type { ObservedAction } from "../protocol/observed.js";
import type { Settings } from "../protocol/options.js";
import type { ExploreResult } from "../protocol/result.js";
import { isGraphFact } from "./facts.js";
import { JOURNAL, readResult } from "./folder.js";
import { headerSchema, type JournalHeader } from "./header.js";
import { firstRecordOf, readFacts } from "./journal.js";
import { JournalRedactor } from "./redactor.js";

export interface StoredRun extends JournalHeader {
  folder: string;
  graph: Graph;
  observed: ObservedAction[];
}

/**
 * `path` is a run's folder or its `result.json`. There is no `run` if its journal is gone, or was written before actions
 * were kept whole. What the user gave to the run is filled in again from `given`.
 */
export async function readStoredRun(
  path: string,
  given: Pick<Settings, "roles" | "values"> = { roles: [], values: {} },
): Promise<{ result: ExploreResult; run?: StoredRun }> {
  const result = await readResult(path);
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const file = join(folder, JOURNAL);
  if (!existsSync(file)) return { result };
  try {
    const run: StoredRun = {
      ...headerSchema.parse(await firstRecordOf(file)),
      folder,
      graph: new Graph(),
      observed: [],
    };
    await readFacts(file, new JournalRedactor(run.id, given, Masker.strict()), (fact) => {
      if (fact.type === "observed") run.observed.push(fact.observed);
      else if (isGraphFact(fact)) run.graph.apply(fact);
    });
    return { result, run: run.startedAt === result.startedAt && run.observed.length > 0 ? run : undefined };
  } catch {
    throw fileFault(file, "journal", "it is damaged, or a later release has written it");
  }
}
