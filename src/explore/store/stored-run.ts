// A finished run, read to be compared with. Its folder is not changed.
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileFault } from "../../browser/user-file.js";
import { Masker } from "../../secrets/masker.js";
import { Graph } from "../graph/graph.js";
import type { ObservedAction } from "../protocol/observed.js";
import type { Settings } from "../protocol/options.js";
import type { ExploreResult } from "../protocol/result.js";
import type { Fact } from "./facts.js";
import { JOURNAL, readResult } from "./folder.js";
import { headerSchema, type JournalHeader } from "./header.js";
import { linesOf } from "./journal.js";
import { JournalRedactor } from "./redactor.js";

export interface StoredRun {
  folder: string;
  header: JournalHeader;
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
  let run: StoredRun | undefined;
  let redactor: JournalRedactor | undefined;
  try {
    for await (const line of linesOf(file)) {
      if (!run || !redactor) {
        run = { folder, header: headerSchema.parse(JSON.parse(line)), graph: new Graph(), observed: [] };
        redactor = new JournalRedactor(run.header.id, given, Masker.strict());
        continue;
      }
      for (const fact of redactor.restore(line) as Fact[])
        if (fact.type === "observed") run.observed.push(fact.observed);
        else if (fact.type === "state" || fact.type === "picture" || fact.type === "records" || fact.type === "offered")
          run.graph.apply(fact);
    }
  } catch {
    throw fileFault(file, "journal", "it is damaged, or a later release has written it");
  }
  const isOfResult = run?.header.startedAt === result.startedAt && run.observed.length > 0;
  return { result, run: isOfResult ? run : undefined };
}
