// Which files a replay runs, and what it writes back to them.
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileFault } from "../../browser/user-file.js";
import { PagedeltaError } from "../../model/errors.js";
import { lacksEffect } from "../../model/step.js";
import { FLOW_SIGNATURE, flowText, readFlow } from "../format/file.js";
import type { Flow } from "../format/format.js";
import { assertFillable, parameterised, takes, type Values } from "../format/parameters.js";
import { flowsUsedBy } from "../format/use.js";
import type { ReplayResult } from "./replay.js";
import type { ReplayOptions } from "./replay-types.js";

export interface SuiteMember {
  path: string;
  flow: Flow;
  set: Values;
}

/** The flows in a folder and below it, in the order of their names. Other JSON is passed over. */
async function flowsIn(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !/^\.|^node_modules$/.test(name),
  );
  const found = entries
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(async (entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return flowsIn(path);
      // Without its zero bytes, a file in UTF-16 is known for a flow too, and is then refused with that cause.
      return /\.json$/i.test(path) && FLOW_SIGNATURE.test((await readFile(path, "latin1")).replaceAll("\0", ""))
        ? [path]
        : [];
    });
  return (await Promise.all(found)).flat();
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const files = await flowsIn(path);
  if (files.length === 0) throw fileFault(path, "folder", "it has no flow");
  return files;
}

/** Every file is checked before any is run. Of several flows, each takes the values that it has a place for. */
export async function readSuite(paths: string[], set: Values, secrets: Values): Promise<SuiteMember[]> {
  const files = [...new Set((await Promise.all(paths.map(filesAt))).flat())];
  const read = files.map(async (path) => {
    const flow = await readFlow(path);
    return { path, flow, used: (await flowsUsedBy(flow, path)).map((one) => one.flow) };
  });
  const members = await Promise.all(read);
  const isFor = (flows: Flow[], name: string): boolean => flows.some((flow) => takes(flow, name));
  const all = members.flatMap(({ flow, used }) => [flow, ...used]);
  // A value that no flow has a place for goes to each, which then refuses it.
  const valuesFor = (flows: Flow[]): Values =>
    Object.fromEntries(Object.entries(set).filter(([name]) => isFor(flows, name) || !isFor(all, name)));
  return members.map(({ path, flow, used }) => {
    try {
      for (const one of [flow, ...used]) assertFillable(one, secrets);
      parameterised(flow, valuesFor([flow]));
    } catch (error) {
      throw error instanceof PagedeltaError ? new PagedeltaError(error.code, `${path}: ${error.message}`) : error;
    }
    return { path, flow, set: valuesFor([flow, ...used]) };
  });
}

/** The flow to write after a run, if it has changed. A healed target is written only by an update. */
export function flowToKeep(
  before: Flow,
  { passed, accepted, flow }: ReplayResult,
  mode: ReplayOptions["mode"],
): Flow | undefined {
  if (mode === undefined && !before.steps.some(lacksEffect)) return undefined;
  const healed = new Set(accepted.flatMap(({ how, step }) => (how === "healed" && mode !== "update" ? step - 1 : [])));
  const steps = before.steps.map((old, index) => {
    const now = flow.steps[index] ?? old;
    if (passed) return healed.has(index) ? { ...now, target: old.target } : now;
    // A run that failed has learnt nothing of effects, but may have seen which of an import's fields take a password.
    return flow.secrets.some((name) => now.value === `{{${name}}}`) ? { ...old, value: now.value } : old;
  });
  const kept = { ...before, secrets: flow.secrets, steps };
  return flowText(kept) === flowText(before) ? undefined : kept;
}
