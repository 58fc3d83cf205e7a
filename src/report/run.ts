import type { ExploreResult } from "../explore/protocol/result.js";
import { documentOf } from "./document.js";

/** The screenshots are by the ids of their states. */
export const runReportOf = (result: ExploreResult, screenshots: Map<string, Buffer | undefined>): Iterable<string> =>
  documentOf(
    "run",
    result,
    result.states.map(({ id }) => [id, screenshots.get(id)]),
  );
