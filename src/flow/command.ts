// Flows in a session: its steps are recorded as they are taken, and a flow can be run in its browser.
import type { Page } from "playwright-core";
import { z } from "zod";
import { type Outcome, PagedeltaError } from "../index.js";
import type { Call, SessionParts } from "../session/call.js";
import { type CommandData, defineCommand } from "../session/command.js";
import { placeOf } from "../session/commands/navigate.js";
import type { Tab } from "../session/tab.js";
import { count, quote } from "../snapshot/style.js";
import { readFlow } from "./format/file.js";
import type { Values } from "./format/parameters.js";
import { FlowRecorder } from "./record/recorder.js";
import type { FlowBrowser } from "./replay/replay-tabs.js";
import type { ReplayVerdict } from "./replay/replay-types.js";
import { Replayer } from "./replay/replayer.js";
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
type FlowData = CommandData & ({ started: true } | { saved: string; steps: number; secrets: string[] } | Ran);

export const flow = defineCommand({
  name: "flow",
  input: z.strictObject({
    action: z.enum(["start", "save", "run"]),
    path: z.string().optional(),
    set: z.record(z.string(), z.string()).optional(),
    baseUrl: z.string().optional(),
    heal: z.boolean().optional(),
  }),
  async run({ action, path, set = {}, ...options }, call): Promise<FlowData> {
    const tab = await call.tab(undefined);
    const recorder = recorders.get(call.session) as FlowRecorder;
    if (action === "start") {
      recorder.restart();
      return { started: true };
    }
    if (path === undefined) throw new PagedeltaError("bad-input", `Pass the path of the flow to ${action}.`);
    const file = call.path(path);
    if (action === "run") return run(file, set, options, call, tab);
    const { steps, secrets } = await recorder.save(file, { parameters: set });
    return { saved: file, steps: steps.length, secrets };
  },
  text(data) {
    if ("started" in data) return "The flow begins here.";
    if ("saved" in data) {
      const needs =
        data.secrets.length > 0 ? ` To replay it, a secrets file must have ${data.secrets.join(" and ")}.` : "";
      return `Saved ${count(data.steps, "step")} to ${quote(data.saved)}.${needs}`;
    }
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
    async observerOf(page: Page) {
      const observer = await (await tabs.of(page)).observer();
      takeBacks.push(observer.checkpoint());
      return observer;
    },
    allowUrl: (url) => placeOf(url, call),
    allowFile: (file) => call.path(file),
  };
  const replayer = new Replayer(given, browser, {
    ...options,
    set,
    path,
    signal,
    secrets: session.settings.secrets,
    stopAtFirst: true,
  });
  const { passed, failure, failures, accepted, left, page } = await replayer.run().finally(() => {
    for (const takeBack of takeBacks) takeBack();
  });
  if (!page.isClosed()) tabs.current = await tabs.of(page);
  const observer = await tabs.current?.observer();
  call.takeBackWith(observer);
  const outcome = await observer?.changes(call.options);
  const error = failure && {
    code: "differs" as const,
    message: `The flow stopped at step ${failure.step}, where the browser now is.`,
  };
  return { passed, failure, failures, accepted, left, steps: given.steps.length, outcome, error };
}
