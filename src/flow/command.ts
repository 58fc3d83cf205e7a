// Flows in a session: its steps are recorded as they are taken, and a flow can be run in its browser.
import { z } from "zod";
import { type Outcome, PagedeltaError } from "../index.js";
import { newUnique, UNIQUE } from "../model/unique.js";
import type { Call, SessionParts } from "../session/call.js";
import { type CommandData, defineCommand } from "../session/command.js";
import { placeOf } from "../session/commands/navigate.js";
import type { Tab } from "../session/tab.js";
import { count } from "../snapshot/style.js";
import { readFlow } from "./format/file.js";
import type { Values } from "./format/parameters.js";
import { flowsUsedBy } from "./format/use.js";
import { FlowRecorder } from "./record/recorder.js";
import { type Saved, savedOf, savedText } from "./record/saved-text.js";
import type { FlowBrowser } from "./replay/replay-tabs.js";
import type { ReplayVerdict } from "./replay/replay-types.js";
import { Replayer, runUsed } from "./replay/replayer.js";
import { verdictLines } from "./replay/verdict-text.js";

const recorders = new WeakMap<SessionParts, FlowRecorder>();

/** Call it before the session's first command. */
export function recording<S extends SessionParts>(session: S): S {
  const recorder = new FlowRecorder({ secrets: session.settings.secrets });
  session.tabs.onObserver = (page, observer) => recorder.attach(page, observer);
  recorders.set(session, recorder);
  return session;
}

type Ran = Pick<ReplayVerdict, "passed" | "failure" | "failures" | "accepted" | "left"> & {
  steps: number;
  outcome?: Outcome;
};
type FlowData = CommandData & ({ started: true } | { undone: true } | Saved | Ran);

export const recorderOf = (session: SessionParts): FlowRecorder | undefined => recorders.get(session);

export const flow = defineCommand({
  name: "flow",
  input: z.strictObject({
    action: z.enum(["start", "save", "run", "undo"]),
    path: z.string().optional(),
    set: z.record(z.string(), z.string()).optional(),
    use: z.array(z.string()).optional(),
    baseUrl: z.string().optional(),
    heal: z.boolean().optional(),
  }),
  async run({ action, path, set = {}, use, ...options }, call): Promise<FlowData> {
    const tab = await call.tab(undefined);
    const recorder = recorders.get(call.session) as FlowRecorder;
    if (action === "start") {
      recorder.restart();
      call.session.unique = newUnique();
      return { started: true };
    }
    if (action === "undo") {
      if (!recorder.undo()) throw new PagedeltaError("not-found", "No step has been recorded yet.");
      return { undone: true };
    }
    if (path === undefined) throw new PagedeltaError("bad-input", `Pass the path of the flow to ${action}.`);
    const file = call.path(path);
    if (action === "run") return run(file, set, options, call, tab);
    const parameters = { ...set, [UNIQUE]: call.session.unique };
    return savedOf(await recorder.save(file, { parameters, use: use?.map((other) => call.path(other)) }), file);
  },
  text(data) {
    if ("started" in data) return "The flow begins here.";
    if ("undone" in data) return "The last step is dropped from the flow. The page stays as it is.";
    if ("saved" in data) return savedText(data);
    const left = data.left.map((text, index) => `  ${data.steps - data.left.length + index + 1}. ${text}`);
    return [
      ...(data.passed ? [`The flow's ${count(data.steps, "step")} did as recorded.`] : []),
      ...verdictLines(data),
      ...(left.length > 0 ? ["Left to do:", ...left] : []),
      ...(data.outcome ? [data.outcome.text] : []),
    ].join("\n");
  },
});

async function run(
  path: string,
  set: Values,
  options: { baseUrl?: string; heal?: boolean },
  call: Call,
  first: Tab,
): Promise<FlowData> {
  const { session, signal } = call;
  const { tabs } = session;
  const given = await readFlow(path);
  /** The caller has seen nothing of the pages on the way, so each tab's last outcome tells it all. */
  const takeBacks: (() => void)[] = [];
  const browser: FlowBrowser = {
    first: first.page,
    newPage: async () => (await tabs.newTab(signal)).page,
    async observerOf(page) {
      const observer = await (await tabs.of(page)).observer();
      takeBacks.push(observer.checkpoint());
      return observer;
    },
    allowUrl: (url) => placeOf(url, call),
    allowFile: (file) => call.path(file),
  };
  const { secrets } = session.settings;
  const settings = { ...options, set: { [UNIQUE]: newUnique(), ...set }, path, signal, secrets, stopAtFirst: true };
  const used = await flowsUsedBy(given, path, (other) => call.path(other));
  const replayer = new Replayer(given, browser, settings);
  const running = async (): Promise<ReplayVerdict> => (await runUsed(used, given, browser, settings)) ?? replayer.run();
  const { passed, failure, failures, accepted, left, page } = await running().finally(() => {
    for (const takeBack of takeBacks) takeBack();
  });
  if (!page.isClosed()) tabs.current = await tabs.of(page);
  const observer = await tabs.current?.observer();
  call.takeBackWith(observer);
  const outcome = await observer?.changes(call.options);
  const message = `The flow stopped at step ${failure?.step}, where the browser now is.`;
  const error = failure && { code: "differs" as const, message };
  return { passed, failure, failures, accepted, left, steps: given.steps.length, outcome, error };
}
