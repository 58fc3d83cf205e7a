import { z } from "zod";
import { assertWindow } from "../../browser/handover/request-window.js";
import { untilAborted } from "../../browser/time-limit.js";
import { type Outcome, PagedeltaError } from "../../index.js";
import type { Call, SessionParts } from "../../session/call.js";
import { type CommandData, defineCommand, tabId } from "../../session/command.js";
import { isTraced } from "../../session/commands/capture.js";
import { count } from "../../snapshot/style.js";
import { recorderOf } from "../command.js";
import { type Ending, Handover } from "./handover.js";

/** MCP clients give up on a call after a minute. */
const WAIT_MS = 45_000;
const LONGEST_WAIT_MS = 600_000;
const TEXT_LENGTH = 500;
/** The rest are counted, so that the outcome keeps its room. */
const STEPS_TOLD = 30;

const ENDINGS: Record<Ending, string> = {
  done: "The person pressed Done.",
  appeared: "The words have appeared.",
  refused: "The person closed the request without pressing Done.",
  closed: "The tab has closed.",
  cancelled: "The handover is cancelled.",
};

interface HandoverData extends CommandData {
  /** Absent while the person still has the tab. */
  ending?: Ending;
  steps: string[];
  outcome?: Outcome;
}

const open = new WeakMap<SessionParts, Promise<Handover>>();

export const handover = defineCommand({
  name: "handover",
  duringHandover: true,
  input: z.strictObject({
    text: z.string().trim().min(1).max(TEXT_LENGTH).optional(),
    until: z.string().trim().min(1).optional(),
    timeout: z.number().min(0).max(LONGEST_WAIT_MS).optional().describe(`In ms; ${WAIT_MS} by default`),
    cancel: z.boolean().optional(),
    tabId,
  }),
  async run({ text, until, timeout = WAIT_MS, cancel, tabId }, call): Promise<HandoverData> {
    const { tabs } = call.session;
    if (!open.has(call.session)) {
      if (text === undefined || cancel)
        throw new PagedeltaError("bad-input", "No handover is under way. To begin one, pass the text for the person.");
      // Set at once, since a call that is sent alongside would otherwise queue for the tab.
      const beginning = begin(text, until, tabId, call);
      open.set(call.session, beginning);
      tabs.endHandover = () =>
        beginning.then(
          (one) => one.end(),
          () => {},
        );
    }
    const current = await (open.get(call.session) as Promise<Handover>).catch((error: unknown) => {
      forget(call.session);
      throw error;
    });
    if (cancel) current.cancel();
    const ending = await untilAborted(current.wait(timeout), call.signal);
    if (ending) return end(current, ending, call);
    const message =
      "The person has not finished, and the request stays open. To keep waiting, repeat handover with no text.";
    return { steps: [], error: { code: "unfinished", message } };
  },
  text({ ending, steps, outcome }) {
    if (!ending) return "";
    const rest = steps.length > STEPS_TOLD ? [`and ${count(steps.length - STEPS_TOLD, "more step")}`] : [];
    const told = [...steps.slice(0, STEPS_TOLD), ...rest].map((step) => `  ${step}`);
    const did = steps.length > 0 ? "They did this (what they typed is masked):" : "They made no input on the page.";
    return [`${ENDINGS[ending]} ${did}`, ...told, ...(outcome ? [outcome.text] : [])].join("\n");
  },
});

function forget(session: SessionParts): void {
  open.delete(session);
  session.tabs.endHandover = undefined;
}

async function begin(
  text: string,
  until: string | undefined,
  tabId: string | undefined,
  call: Call,
): Promise<Handover> {
  const tab = await call.tab(tabId);
  await assertWindow(tab.page);
  if (isTraced(tab.page.context()))
    throw new PagedeltaError(
      "not-allowed",
      "A running trace would hold all that the person types. Stop the trace first.",
    );
  // What the person types is masked everywhere, and must not blank a short value that an earlier step checks.
  recorderOf(call.session)?.closeSteps();
  const current = new Handover(tab, await tab.observer(), call.session.tabs);
  await call.limited("Showing the request", current.begin(text, until)).catch(async (error: unknown) => {
    await current.end();
    throw error;
  });
  return current;
}

async function end(current: Handover, ending: Ending, call: Call): Promise<HandoverData> {
  const steps = await current.end();
  forget(call.session);
  const error =
    ending === "refused"
      ? { code: "unfinished" as const, message: "The task may not be done. Ask the person." }
      : undefined;
  if (current.tab.page.isClosed()) return { ending: "closed", steps };
  // The call that began the handover has the tab's turn already.
  const observer = await (call.held ?? (await call.tab(current.tab))).observer();
  call.takeBackWith(observer);
  return { ending, steps, error, outcome: await observer.changes(call.options) };
}
