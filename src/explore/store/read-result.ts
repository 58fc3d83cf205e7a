import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readUserFile } from "../../browser/user-file.js";
import { type ExploreResult, RESULT_VERSION, resultSchema } from "../protocol/result.js";

/** Reads the result of a run of this or an earlier release, from its folder or its `result.json`. */
export async function readResult(path: string): Promise<ExploreResult> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = await readUserFile(isFolder ? join(path, "result.json") : path, "result");
  const json = file.json();
  const { data } = resultSchema.safeParse(json);
  if (data) return data;
  const version = z.object({ version: z.int() }).safeParse(json).data?.version ?? 0;
  throw file.fault(
    version > RESULT_VERSION ? `it is in format ${version}; upgrade pagedelta` : "it is no result of pagedelta explore",
  );
}
