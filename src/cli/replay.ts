import { availableParallelism } from "node:os";
import { dirname, resolve, sep } from "node:path";
import { Command, Option } from "commander";
import { urlOf } from "../browser/navigation/address.js";
import { writeWhole } from "../browser/user-file.js";
import { flowText, readFlow, writeFlow } from "../flow/format/file.js";
import type { Flow } from "../flow/format/format.js";
import { assertFillable, parameterised, takes, type Values } from "../flow/format/parameters.js";
import { type FileResult, junitOf } from "../flow/replay/junit.js";
import { beginReplay, type ContextSource } from "../flow/replay/replay.js";
import { reportOf } from "../flow/replay/report.js";
import { verdictLines } from "../flow/replay/verdict-text.js";
import { PagedeltaError } from "../index.js";
import type { Fence } from "../session/files/fence.js";
import type { SharedBrowser } from "../session/shared-browser.js";
import { count } from "../snapshot/style.js";
import { EXIT, ExitWith } from "./exit.js";
import { concurrencyOption, numberBetween } from "./flags/flag-values.js";
import { setOption } from "./flags/set-flag.js";
import { browserOf, type FlowBrowserFlags, withFlowBrowserFlags } from "./flow-browser.js";
import { printable } from "./printable.js";
import { clearProgress, showProgress } from "./progress-line.js";
import { stopSignal } from "./stop-signal.js";

const MOST_AT_ONCE = 4;

interface ReplayFlags extends FlowBrowserFlags {
  set?: Values;
  baseUrl?: string;
  learn?: boolean;
  update?: boolean;
  heal?: boolean;
  timeout?: number;
  concurrency?: number;
  junit?: string;
  report?: string;
  json?: boolean;
}

interface Job {
  path: string;
  flow: Flow;
  set: Values;
}

export function replayCommand(): Command {
  const command = new Command("replay")
    .description("run flows with no model; the status is 1 if an effect does not recur")
    .argument("<files...>")
    .addOption(setOption("a parameter's value, or a field's by its label"))
    .option("--base-url <url>", "run them on another host")
    .addOption(new Option("--learn", "mark in the file what varies by itself").conflicts("update"))
    .option("--update", "accept what differs as the new effect")
    .option("--heal", "accept a control's plain successor; with --update, also in the file")
    .option("--timeout <ms>", "how long a target or an effect may take (default: 5000)", numberBetween(1, 3_600_000))
    .addOption(concurrencyOption(`(default: one for each core, up to ${MOST_AT_ONCE})`))
    .option("--junit <file>", "write JUnit XML")
    .option("--report <file>", "write an HTML report")
    .option("--json", "print one JSON object")
    .action(run);
  return withFlowBrowserFlags(command);
}

async function run(paths: string[], flags: ReplayFlags): Promise<void> {
  const { browser, settings } = await browserOf(flags, false);
  const jobs = await jobsOf([...new Set(paths)], flags.set ?? {}, settings.secrets);
  const { baseUrl, heal, timeout, concurrency = Math.min(MOST_AT_ONCE, availableParallelism()) } = flags;
  // Flows run side by side, and the headers must not go to whichever app happens to be opened first.
  const firstBase = baseUrl ?? jobs[0]?.flow.baseUrl;
  if (firstBase) settings.fence.admit(urlOf(firstBase));
  const mode = flags.learn ? "learn" : flags.update ? "update" : undefined;
  const signal = stopSignal();
  const results: FileResult[] = [];
  const waiting = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, { path, flow, set }] of waiting) {
      const onStep = (number: number, text: string): void =>
        showProgress(
          printable(
            `${results.filter(Boolean).length} of ${jobs.length} done · ${path} ${number}/${flow.steps.length} ${text}`,
          ),
        );
      const options = { path, set, secrets: settings.secrets, baseUrl, heal, mode, timeout, signal, onStep } as const;
      const result = {
        ...(await (
          await beginReplay(contextsOf(browser, settings.fence, path), flow, options)
        )()),
        path,
      };
      results[index] = result;
      const isWritten = await keep(result, flow, mode);
      clearProgress();
      if (!flags.json) print(result, isWritten, flow);
    }
  };
  try {
    // A profile's one context cannot serve two flows at once.
    await Promise.all(Array.from({ length: flags.userDataDir ? 1 : concurrency }, work));
  } finally {
    clearProgress();
    await browser.close();
  }
  if (flags.junit) await writeWhole(flags.junit, junitOf(results));
  if (flags.report) await writeWhole(flags.report, reportOf(results));
  const failed = results.filter(({ passed }) => !passed).length;
  if (flags.json)
    console.log(
      JSON.stringify({ passed: failed === 0, flows: results.map(({ flow: _, screenshot: __, ...rest }) => rest) }),
    );
  else if (results.length > 1) console.log(`${results.length - failed} passed, ${failed} failed.`);
  if (failed > 0) throw new ExitWith(EXIT.failed);
}

/** Every file is checked before any is run. Of several flows, each takes the values that it has a place for. */
async function jobsOf(paths: string[], set: Values, secrets: Values): Promise<Job[]> {
  const flows = await Promise.all(paths.map(readFlow));
  return flows.map((flow, index) => {
    const path = paths[index] as string;
    const own = Object.entries(set).filter(([name]) => takes(flow, name) || !flows.some((other) => takes(other, name)));
    try {
      assertFillable(flow, secrets);
      parameterised(flow, Object.fromEntries(own));
    } catch (error) {
      throw error instanceof PagedeltaError ? new PagedeltaError(error.code, `${path}: ${error.message}`) : error;
    }
    return { path, flow, set: Object.fromEntries(own) };
  });
}

const contextsOf =
  (browser: SharedBrowser, fence: Fence, flowPath: string): ContextSource =>
  async () => {
    const { context, kind } = await browser.context();
    const close = (): Promise<void> => (kind === "own" ? context.close() : Promise.resolve());
    // A recording keeps only the name of an upload, so the file may lie beside its flow.
    const beside = dirname(resolve(flowPath));
    const allowFile = (file: string): string =>
      fence.path(file, file.startsWith(beside + sep) ? beside : process.cwd());
    return { context, close, allowFile, prepare: (page) => browser.claim(page), trust: (url) => browser.trust(url) };
  };

/** Writes what a run that passed has learnt. A healed target is written only on request. */
async function keep(
  { path, passed, accepted, flow }: FileResult,
  before: Flow,
  mode: "learn" | "update" | undefined,
): Promise<boolean> {
  const [isUpdate, isLearning] = [mode === "update", mode === "learn"];
  const isWanted = isUpdate || isLearning || before.steps.some(({ effect }) => !effect);
  const healed = new Set(accepted.flatMap(({ how, step }) => (how === "healed" && !isUpdate ? step - 1 : [])));
  const learnt = {
    ...flow,
    steps: flow.steps.map((step, index) =>
      healed.has(index) ? { ...step, target: before.steps[index]?.target } : step,
    ),
  };
  const kept = passed ? learnt : withoutPasswords(before, flow);
  if (!isWanted || flowText(kept) === flowText(before)) return false;
  await writeFlow(path, kept);
  return true;
}

/** A run that failed has learnt nothing of effects, but may have seen which of an import's fields take a password. */
const withoutPasswords = (before: Flow, { secrets, steps }: Flow): Flow => ({
  ...before,
  secrets,
  steps: before.steps.map((step, index) => {
    const value = steps[index]?.value;
    return secrets.some((name) => value === `{{${name}}}`) ? { ...step, value } : step;
  }),
});

function print(result: FileResult, isWritten: boolean, before: Flow): void {
  const { path, passed, flow, seconds } = result;
  const head = `${passed ? "passed" : "FAILED"} ${path}: ${count(flow.steps.length, "step")}, ${seconds.toFixed(1)} s${isWritten ? ", file updated" : ""}`;
  const named = isWritten ? flow.secrets.filter((name) => !before.secrets.includes(name)) : [];
  const needs = named.map(
    (name) => `A password was taken out of the file. A secrets file must now have it as ${name}.`,
  );
  console.log([head, ...[...verdictLines(result), ...needs].map((line) => `  ${line}`)].map(printable).join("\n"));
}
