// The flows that run before another, as a sign-in does.
import { dirname, resolve } from "node:path";
import { fileFault } from "../../browser/user-file.js";
import { allTexts, hasWholeWord } from "../../effect/marks.js";
import type { StoredStep } from "../../model/step.js";
import { readFlow } from "./file.js";
import type { Flow } from "./format.js";
import { withFiles } from "./parameters.js";

export interface UsedFlow {
  path: string;
  /** Its effects are dropped. What a sign-in shows is for its own replay to check. */
  flow: Flow;
}

/** In the order in which they run, each once. `path` is the file of the flow that uses them, and `allow` may refuse a file. */
export async function flowsUsedBy(
  { use = [] }: Flow,
  path: string,
  allow: (file: string) => string = String,
  users: string[] = [],
): Promise<UsedFlow[]> {
  const all = new Map<string, UsedFlow>();
  const chain = [...users, resolve(path)];
  for (const other of use.map((name) => allow(resolve(dirname(path), name)))) {
    if (chain.includes(other)) throw fileFault(other, "flow", "it uses itself");
    const flow = await readFlow(other);
    for (const earlier of await flowsUsedBy(flow, other, allow, chain)) all.set(earlier.path, earlier);
    all.set(other, { path: other, flow: withoutEffects(flow) });
  }
  return [...all.values()];
}

/** Keeps only what tells which values a step has made, so that later steps reach this run's records. */
export const withoutEffects = (flow: Flow): Flow => ({
  ...flow,
  steps: flow.steps.map(({ effect: { made, url, shows } = {}, ...step }) => {
    const isTelling = (part: unknown): boolean =>
      allTexts(part).some((text) => made?.some((id) => hasWholeWord(text, id)));
    return made ? { ...step, effect: { made, url, shows: shows?.filter(isTelling).slice(0, 1), partial: true } } : step;
  }),
});

/** One flow that begins with the steps of those that it uses. */
export async function withUsed(flow: Flow, path: string): Promise<Flow> {
  // The paths of uploads start from each flow's own folder.
  const rebased = (used: UsedFlow): StoredStep[] =>
    used.flow.steps.map((step) => withFiles(step, (file) => resolve(dirname(used.path), file)));
  const all = [...(await flowsUsedBy(flow, path)).map((used) => ({ ...used.flow, steps: rebased(used) })), flow];
  return {
    ...flow,
    use: undefined,
    parameters: Object.assign({}, ...all.map(({ parameters }) => parameters)),
    secrets: [...new Set(all.flatMap(({ secrets }) => secrets))],
    steps: all.flatMap(({ steps }) => steps),
  };
}

/** A recording without the steps of the flows that it uses, if it began with them. It then opens the page on which they ended. */
export function withoutUsed(steps: StoredStep[], used: UsedFlow[]): StoredStep[] {
  const first = used.flatMap(({ flow }) => flow.steps);
  const keyOf = (step: StoredStep | undefined): string =>
    JSON.stringify([step?.action, step?.url, step?.target?.label]);
  if (steps.length <= first.length || first.some((step, at) => keyOf(step) !== keyOf(steps[at]))) return steps;
  const rest = steps.slice(first.length);
  const url = steps.slice(0, first.length).findLast(({ effect }) => effect?.url)?.effect?.url;
  return rest[0]?.action === "open" || url === undefined ? rest : [openingOf(url), ...rest];
}

/** The step that opens the page on which a recording began. */
export const openingOf = (url: string): StoredStep => ({ action: "open", url, effect: { url, partial: true } });
