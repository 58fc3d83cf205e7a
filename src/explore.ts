// `pagedelta/explore`: the explorer, with its planners.
import { conduct } from "./explore/conduct.js";
import { Folder } from "./explore/folder.js";
import { harOf } from "./explore/har.js";
import { type ExploreOptions, exploreOptions } from "./explore/options.js";
import { Planning } from "./explore/planning.js";
import { reportOf } from "./explore/report/report.js";
import type { ExploreResult } from "./explore/result.js";
import { Run } from "./explore/run.js";
import { PagedeltaError, parseInput, urlOf, VERSION } from "./index.js";
import { BuiltInPlanner } from "./planners/built-in.js";

export type { ExploreOptions, ModelOptions, Progress, Role } from "./explore/options.js";
export { ENDINGS } from "./explore/report/report.js";
export { type Endpoint, type ExploreResult, resultSchema } from "./explore/result.js";

/** Uses an app as a person would, and maps its states, actions and endpoints. It submits forms: use a test instance. */
export async function explore(url: string, options: ExploreOptions = {}): Promise<ExploreResult> {
  const settings = parseInput(exploreOptions, options, "explore");
  const startUrl = urlOf(String(url));
  if (!startUrl.startsWith("http"))
    throw new PagedeltaError(
      "bad-input",
      "The explorer needs an http: or https: URL. Serve the app, and pass its address.",
    );
  const folder = settings.out === undefined ? undefined : new Folder(settings.out);
  // The AI SDK is loaded only for a run that has a model.
  const model = settings.model && new (await import("./planners/model.js")).ModelPlanner(settings.model);
  const planning = new Planning(new BuiltInPlanner(settings.values), model, settings.replanThreshold);
  const run = new Run(startUrl, settings, planning);

  const result = { ...(await conduct(run, async () => folder?.create())), ...(model && { model: model.usage }) };
  const screenshots = new Map(run.graph.states.map(({ id, screenshot }) => [id, screenshot]));
  await folder?.write({
    "result.json": `${JSON.stringify(result, null, 2)}\n`,
    "traffic.har": JSON.stringify(harOf(run.traffic.exchanges, run.redactor, VERSION)),
    "report.html": reportOf(result, screenshots),
  });
  return result;
}
