// One comparison with its parts put together: an exploration of each version that runs, and the files.
import { statSync } from "node:fs";
import { urlOf } from "../browser/navigation/address.js";
import { VersionComparison } from "../compare/comparison.js";
import { ComparisonFolder } from "../compare/folder.js";
import { type ChangePictures, COMPARISON_VERSION, type ComparisonResult } from "../compare/format.js";
import { Mount } from "../compare/mount.js";
import type { CompareSettings } from "../compare/options.js";
import { readTask } from "../compare/recorded.js";
import { allEnded, LiveVersion, StoredVersion } from "../compare/version.js";
import { resultOf } from "../explore/coordinator/summary.js";
import type { Settings } from "../explore/protocol/options.js";
import type { ExploreResult } from "../explore/protocol/result.js";
import { replaceRun } from "../explore/store/folder.js";
import { readStoredRun, type StoredRun } from "../explore/store/stored-run.js";
import { PagedeltaError } from "../index.js";
import { comparisonReportOf } from "../report/comparison.js";
import { quote } from "../snapshot/style.js";
import { Exploration } from "./exploration.js";

/** Fields of the result and of a flow that hold no words of the app. */
const OWN_FIELDS = /^(?:id|kind|role|action|method|startedAt|time|timezone|format|flow|command)$/;

const refuse = (message: string): never => {
  throw new PagedeltaError("bad-input", message);
};

export async function runComparison(
  oldName: string,
  newUrl: string,
  settings: CompareSettings,
): Promise<ComparisonResult> {
  const startedAt = new Date();
  const { reset, accept, signal = new AbortController().signal } = settings;
  const stored = await baselineAt(oldName, settings);
  if (!stored && accept) refuse("--accept replaces a stored run. Pass that run's folder as the old version.");
  if (!reset && (settings.flows.length > 0 || settings.allowDestructive))
    refuse(`${settings.allowDestructive ? "--allow-destructive" : "A flow"} sends writes, so it needs --reset.`);
  const tasks = await Promise.all(settings.flows.map(readTask));
  const folder = new ComparisonFolder(settings.out);
  const resume = folder.isBegun(settings.resume);
  const urls = [stored?.run.startUrl ?? urlOf(oldName), urlOf(newUrl)] as const;
  const mounts = Mount.pair(...urls);
  if (!stored && reset && mounts[0].base === mounts[1].base)
    refuse("Both versions are at one address, and would meet each other's writes. Store a run of the old one first.");

  const explorations = new Map<LiveVersion, Exploration>();
  const open = async (side: 0 | 1, out: string): Promise<LiveVersion> => {
    const loginUrl = settings.loginUrl && mounts[side].adopt(settings.loginUrl, mounts[1 - side] as Mount);
    const onProgress = side === 1 ? settings.onProgress : undefined;
    const own = { ...settings, ...modeOf(settings, stored?.run), out, resume, loginUrl, onProgress, replayHar: false };
    const onlyFollows = side === 1 && !accept;
    const extras = { skipsPictures: onlyFollows, skipsMining: onlyFollows, isCompared: !stored };
    const exploration = await Exploration.open(urls[side], own, extras);
    const version = new LiveVersion(exploration.run, exploration.queue, mounts[side], reset);
    explorations.set(version, exploration);
    return version;
  };
  try {
    const old = stored ? new StoredVersion(stored.run, mounts[0]) : await open(0, folder.old);
    const now = await open(1, folder.new);
    const live = [...explorations.keys()];
    if (!resume) for (const version of live) await version.reset();
    await allEnded(live.map((version) => version.enter(signal)));
    for (const exploration of explorations.values()) await exploration.beginJournal();

    const budgetMs = settings.maxTime * 1000 - (Date.now() - startedAt.getTime());
    const comparison = new VersionComparison(old, now, settings, budgetMs);
    await comparison.run(tasks, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    const results: ExploreResult[] = [];
    for (const [version, exploration] of explorations) {
      results.push(await resultOf(version.run, version.explorers));
      await exploration.write(results.at(-1) as ExploreResult);
    }

    const masked = <T>(part: T): T => live.reduce((rest, { run }) => run.masker.deep(rest, OWN_FIELDS), part);
    const [flows, pictures] = [new Map(), new Map() as ChangePictures];
    const changes = comparison.told().map(({ change, flow, pictures: own = {} }, index) => {
      const id = `c${index + 1}`;
      pictures.set(id, own);
      if (flow) flows.set(`${id}.json`, masked(flow));
      const needsSecrets = flow !== undefined && (flow.secrets.length > 0 || flow.use !== undefined);
      return { id, ...change, ...(flow && folder.flowOf(id, needsSecrets, now.mount.base)) };
    });
    const result = masked<ComparisonResult>({
      ...{ version: COMPARISON_VERSION, old: stored ? oldName : urls[0], new: urls[1] },
      startedAt: startedAt.toISOString(),
      seconds: Math.round((Date.now() - startedAt.getTime()) / 100) / 10,
      same: changes.length === 0 && !signal.aborted,
      interrupted: signal.aborted,
      changes,
      ...comparison.coverage(stored?.result ?? (results[0] as ExploreResult)),
    });
    if (result.same && result.compared === 0) refuse("No action could be compared. Pass a higher --max-time.");
    for (const [name, flow] of comparison.signIns) flows.set(name, masked(flow));
    await folder.write(result, flows, comparisonReportOf(result, pictures));
    if (stored && accept && !signal.aborted) await replaceRun(stored.run.folder, folder.new);
    return result;
  } finally {
    await Promise.all([...explorations.values()].map((exploration) => exploration.close()));
  }
}

/** Undefined for an address. */
async function baselineAt(
  name: string,
  settings: CompareSettings,
): Promise<{ result: ExploreResult; run: StoredRun } | undefined> {
  const isAddress = /^https?:\/\/|^[^/\\]*(?:[.:]|localhost)[^/\\]/i.test(name.trim());
  if (!statSync(name, { throwIfNoEntry: false }))
    return isAddress ? undefined : refuse(`${quote(name)} is no address, and there is no such folder.`);
  const { result, run } = await readStoredRun(name, settings);
  if (!run)
    return refuse(`The run in ${quote(name)} has no journal with its actions' effects. Explore the old version again.`);
  const { roles } = run;
  if (String(roles) !== String(settings.roles.map((role) => role.name)))
    refuse(`The run in ${quote(name)} was made as ${roles.map(quote).join(" and ")}. Pass the same logins.`);
  return { result, run };
}

/** Writes need a reset. A stored run may narrow them further, so that both versions send the same, and never widens them. */
function modeOf(
  { reset, allowDestructive }: CompareSettings,
  stored: StoredRun | undefined,
): Pick<Settings, "readOnly" | "disposable" | "allowDestructive"> {
  const { readOnly = false, disposable = !stored, allowDestructive: destroyed = true } = stored ?? {};
  return {
    readOnly: !reset || readOnly,
    disposable: reset !== undefined && disposable,
    allowDestructive: allowDestructive && destroyed,
  };
}
