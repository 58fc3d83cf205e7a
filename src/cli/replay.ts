import { availableParallelism } from "node:os";
import { dirname, resolve, sep } from "node:path";
import { Command, Option } from "commander";
import { withStorageAt } from "../browser/launch/storage-state.js";
import { urlOf } from "../browser/navigation/address.js";
import { writeWhole } from "../browser/user-file.js";
import { writeFlow } from "../flow/format/file.js";
import type { Flow } from "../flow/format/format.js";
import type { ContextSource, SharedLogins } from "../flow/replay/context-run.js";
import { beginReplay, type FileResult, type ReplayResult } from "../flow/replay/replay.js";
import type { ReplayOptions } from "../flow/replay/replay-types.js";
import { flowToKeep, readSuite, type SuiteMember } from "../flow/replay/suite.js";
import { verdictLines } from "../flow/replay/verdict-text.js";
import { PagedeltaError } from "../model/errors.js";
import { replayJunitOf } from "../report/junit.js";
import { replayReportOf } from "../report/replay.js";
import type { Fence } from "../session/files/fence.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { count } from "../snapshot/style.js";
import { EXIT, ExitWith, stopSignal } from "./exit.js";
import { concurrencyOption, ignoreOption, numberBetween, setOption } from "./flags/flag-values.js";
import { type SessionFlags, settingsOf, withFlowBrowserFlags } from "./flags/session-flags.js";
import { runReset } from "./reset.js";
import { SHELL_ADVICE } from "./shell/request.js";
import { clearProgress, printable, showProgress } from "./terminal.js";

const MOST_AT_ONCE = 4;

interface ReplayFlags extends SessionFlags, Pick<ReplayOptions, "set" | "baseUrl" | "heal" | "ignore" | "timeout"> {
  learn?: boolean;
  update?: boolean;
  reset?: string;
  concurrency?: number;
  junit?: string;
  report?: string;
  json?: boolean;
}

export function replayCommand(): Command {
  const command = new Command("replay")
    .description("run flows with no model; the status is 1 if an effect does not recur")
    .argument("<files...>", "flows, or folders of flows")
    .addOption(setOption("a parameter's value, or a field's by its label"))
    .option("--base-url <url>", "run them on another host")
    .addOption(
      new Option("--learn", "run each twice, and mark in its file what differs between the runs").conflicts("update"),
    )
    .option("--update", "accept what differs as the new effect")
    .option("--heal", "accept a control's plain successor; with --update, also in the file")
    .addOption(ignoreOption())
    .option("--reset <command>", "run this before each flow, to put the app's data back")
    .option("--timeout <ms>", "how long a target or an effect may take (default: 5000)", numberBetween(1, 3_600_000))
    .addOption(concurrencyOption(`(default: one for each core, up to ${MOST_AT_ONCE})`))
    .option("--junit <file>", "write JUnit XML")
    .option("--report <file>", "write an HTML report")
    .option("--json", "print one JSON object")
    .action(run);
  return withFlowBrowserFlags(command);
}

async function run(paths: string[], flags: ReplayFlags): Promise<void> {
  const settings = await settingsOf(flags, SHELL_ADVICE);
  const browser = new SharedBrowser(settings, false);
  const { secrets, fence, login } = settings;
  const suite = await readSuite(paths, flags.set ?? {}, secrets);
  const { baseUrl, heal, ignore, timeout, reset, concurrency = Math.min(MOST_AT_ONCE, availableParallelism()) } = flags;
  // Flows run side by side, and the headers must not go to whichever app happens to be opened first.
  const firstBase = baseUrl ?? suite[0]?.flow.baseUrl;
  if (firstBase) fence.admit(urlOf(firstBase));
  if (login) for (const { flow } of suite) login.state = withStorageAt(login.state, flow.baseUrl, baseUrl);
  const mode = flags.learn ? "learn" : flags.update ? "update" : undefined;
  const signal = stopSignal();
  // Flows cannot run at once in a profile's one context, nor on data that each of them resets. A reset also ends logins.
  const isShared = flags.userDataDir !== undefined || reset !== undefined;
  const logins: SharedLogins | undefined = isShared || suite.length === 1 ? undefined : new Map();
  const common: ReplayOptions = { secrets, baseUrl, heal, ignore, mode, timeout, signal };
  const results: FileResult[] = [];
  const unwritten: PagedeltaError[] = [];
  const orNote = (writing: Promise<void>): Promise<boolean> =>
    writing.then(
      () => true,
      (error: unknown) => {
        if (!(error instanceof PagedeltaError)) throw error;
        unwritten.push(error);
        return false;
      },
    );

  const begin = ({ path, flow, set }: SuiteMember): Promise<() => Promise<ReplayResult>> => {
    const done = (): string => `${results.filter(Boolean).length} of ${suite.length} done`;
    const onStep = (number: number, text: string): void =>
      showProgress(printable(`${done()} · ${path} ${number}/${flow.steps.length} ${text}`));
    const resetApp = reset === undefined ? undefined : () => runReset(reset, baseUrl ?? flow.baseUrl, signal);
    const options = { ...common, path, set, onStep, reset: resetApp };
    return beginReplay(contextsOf(browser, fence, path), flow, options, logins);
  };
  const inTurns = async (work: (member: SuiteMember, index: number) => Promise<void>): Promise<void> => {
    const waiting = suite.entries();
    const lane = async (): Promise<void> => {
      for (const [index, member] of waiting) await work(member, index);
    };
    await Promise.all(Array.from({ length: isShared ? 1 : concurrency }, lane));
  };
  try {
    const begun: (() => Promise<ReplayResult>)[] = [];
    if (mode === "learn")
      await inTurns(async (member, index) => {
        begun[index] = await begin(member);
      });
    await inTurns(async (member, index) => {
      const { path, flow } = member;
      const result = { ...(await (begun[index] ?? (await begin(member)))()), path };
      results[index] = result;
      const kept = flowToKeep(flow, result, mode);
      const isWritten = kept !== undefined && (await orNote(writeFlow(path, kept)));
      clearProgress();
      if (!flags.json) print(result, isWritten, flow, mode === "learn");
    });
  } finally {
    clearProgress();
    await browser.close();
  }
  if (flags.junit) await orNote(writeWhole(flags.junit, replayJunitOf(results)));
  if (flags.report) await orNote(writeWhole(flags.report, replayReportOf(results)));
  const failed = results.filter(({ passed }) => !passed).length;
  if (flags.json)
    console.log(
      JSON.stringify({ passed: failed === 0, flows: results.map(({ flow: _, screenshot: __, ...rest }) => rest) }),
    );
  else if (results.length > 1) console.log(`${results.length - failed} passed, ${failed} failed.`);
  for (const { message } of unwritten) console.error(`error: ${message}`);
  if (failed + unwritten.length > 0) throw new ExitWith(EXIT.failed);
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
    return { context, close, allowFile, allowUrl: (url) => browser.trust(url), prepare: (page) => browser.claim(page) };
  };

function print(result: FileResult, isWritten: boolean, before: Flow, learns: boolean): void {
  const { path, passed, flow, seconds } = result;
  const facts = [
    count(flow.steps.length, "step"),
    `${seconds.toFixed(1)} s`,
    ...(learns && passed ? ["run twice to learn"] : []),
    ...(isWritten ? ["file updated"] : []),
  ];
  const head = `${passed ? "passed" : "FAILED"} ${path}: ${facts.join(", ")}`;
  const named = isWritten ? flow.secrets.filter((name) => !before.secrets.includes(name)) : [];
  const needs = named.map(
    (name) => `A password was taken out of the file. A secrets file must now have it as ${name}.`,
  );
  console.log([head, ...[...verdictLines(result), ...needs].map((line) => `  ${line}`)].map(printable).join("\n"));
}
