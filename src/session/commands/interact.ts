import { z } from "zod";
import { stepFields } from "../../browser/step-schema.js";
import {
  type ActOptions,
  type BatchText,
  type ErrorCode,
  type Found,
  type Observer,
  type Outcome,
  PagedeltaError,
  type Step,
} from "../../index.js";
import { withSecrets } from "../../secrets/placeholders.js";
import { isRef } from "../../snapshot/refs/ref-history.js";
import { NOTICE, withOneNotice } from "../../snapshot/text/line-text.js";
import type { Call } from "../call.js";
import { type CommandData, defineCommand, type Failure, find, tabId } from "../command.js";
import { savingOf } from "../metrics.js";
import type { Advice } from "../settings.js";
import type { Tab } from "../tab.js";
import { searchAfterwards } from "./read.js";

/** More than any form has fields. */
const MOST_STEPS = 100;
/** After these the page cannot be asked what has changed. */
const FATAL: Failure["code"][] = ["closed", "crashed", "unresponsive", "unreachable", "too-large"];

/** A step as a model writes it: a click by default, with a number as a value, and with a text to wait for first. */
const step = stepFields
  .omit({ target: true, dialogs: true })
  .partial({ action: true })
  .extend({
    value: z.union([z.string(), z.number(), z.array(z.string())]).optional(),
    // The observer checks it. All the fields of a target would cost a model too many tokens.
    to: z.union([z.string(), z.looseObject({ x: z.number(), y: z.number(), text: z.string() }).partial()]).optional(),
    waitFor: z.string().optional(),
  });

type GivenStep = z.output<typeof step>;

interface StepOutcome extends Outcome {
  /** It tells of a step's wait, and not of its action. */
  waited?: boolean;
  /** A dialog was dismissed because the step gave no answer for it. */
  unanswered?: boolean;
}

interface Interaction extends CommandData {
  outcomes: StepOutcome[];
  /** Several outcomes, as one text. */
  batch?: BatchText;
  found?: Found;
  /** The last step made its tab close itself, as in a pop-up. */
  closedTab?: string;
}

export const interact = defineCommand({
  name: "interact",
  input: step.extend({
    steps: z.array(step).min(1).max(MOST_STEPS).optional(),
    find,
    code: z.boolean().optional(),
    tabId,
  }),
  async run({ steps, find, code, tabId, ...single }, call): Promise<Interaction> {
    if (steps && Object.keys(single).length > 0)
      throw new PagedeltaError(
        "bad-input",
        `Pass steps alone, and move ${Object.keys(single).join(", ")} into a step.`,
      );
    const all = steps ?? [single];
    const sought = find ?? (call.format === "text" ? soughtBy(all) : undefined);
    const { tab, observer } = await call.observer(tabId);
    const endBatch = call.format === "text" && all.length > 1 ? observer.batch() : undefined;
    const { signal, overviewTokens } = call.optionsWith(sought);
    const options = { signal, code, overviewTokens: endBatch ? undefined : overviewTokens };
    const done = await stepThrough(all, tab, observer, options, call);
    const batch = await endBatch?.({ overviewTokens });
    // A wait that ran out is the last of a batch's steps.
    if (batch?.net) Object.assign(done, { batch, meanwhile: undefined });
    if (done.error) {
      const isKnown = done.meanwhile !== undefined || FATAL.includes(done.error.code);
      return isKnown ? done : { ...done, meanwhile: await observer.changes({ overviewTokens }) };
    }
    if (sought !== undefined && !done.closedTab)
      Object.assign(done, await searchAfterwards(observer, { text: sought }));
    const texts = batch ? [batch.net] : done.outcomes.map((outcome) => outcome.text);
    call.usage.saved = () => savingOf(texts, observer);
    return done;
  },
  text({ outcomes, batch, found, closedTab }, advice) {
    const own = outcomes.map(({ waited, text }) => `${waited ? "waited: " : ""}${text}`);
    const texts = (batch?.steps ?? withOneNotice(own)).flatMap((text, index) => [
      text,
      ...adviceOn(outcomes[index], advice),
    ]);
    const all = withOneNotice([...(batch ? [NOTICE, ...texts, batch.net] : texts), ...(found ? [found.text] : [])]);
    return [...all, ...(closedTab ? ["The page has closed itself."] : [])].join("\n");
  },
});

/** A lone scroll to some words is for their line, which a long list's overview might leave out. */
function soughtBy([first, other]: GivenStep[]): string | undefined {
  const { action, value } = first ?? {};
  const query = first?.text ?? first?.query;
  return action === "scroll" && value === undefined && !other && query && !isRef(query) ? query : undefined;
}

const adviceOn = ({ unanswered, code }: Partial<StepOutcome> = {}, advice: Advice): string[] => [
  ...(unanswered ? [`To accept the dialog, do this again with ${advice.acceptDialog}.`] : []),
  ...(code?.split("\n").map((line) => `playwright: ${line}`) ?? []),
];

async function stepThrough(
  steps: GivenStep[],
  tab: Tab,
  observer: Observer,
  { code, ...options }: ActOptions,
  call: Call,
): Promise<Interaction> {
  const outcomes: StepOutcome[] = [];
  const hasAnswer = (one: GivenStep): boolean => (one.dialog ?? call.session.settings.observer?.dialogs) !== undefined;
  for (const [index, one] of steps.entries()) {
    const stopped = (cause: ErrorCode, message: string): Interaction => {
      const place = steps.length > 1 ? `Stopped at step ${index + 1} of ${steps.length}, after ${index} done. ` : "";
      return { outcomes, error: { code: cause, message: place + message } };
    };
    const wasOpen = !tab.page.isClosed();
    try {
      const waited = one.waitFor ? await observer.waitFor(one.waitFor, options) : undefined;
      if (waited?.settled === false)
        return { ...stopped("not-found", "The step was not taken: its text did not appear."), meanwhile: waited };
      if (waited) outcomes.push({ ...waited, waited: true });
      const outcome = await observer.act(stepOf(one, call), { ...options, code });
      const unanswered = !hasAnswer(one) && outcome.dialogs.some(({ answer }) => answer === "dismissed");
      outcomes.push(unanswered ? { ...outcome, unanswered } : outcome);
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      if (wasOpen && index === steps.length - 1 && (await tab.hasClosedItself()))
        return { outcomes, closedTab: tab.id };
      return stopped(error.code, error.message);
    }
  }
  return { outcomes };
}

function stepOf({ promptText, waitFor: _, ...given }: GivenStep, call: Call): Step {
  const action = given.action ?? "click";
  const hasTarget = (given.ref ?? given.text ?? given.query ?? given.at) !== undefined;
  if (!hasTarget && action !== "press" && action !== "scroll" && action !== "type" && action !== "highlight")
    throw new PagedeltaError("bad-input", `Name the control to ${action}: pass its ref, or its label as query.`);
  if (given.action === undefined && given.value !== undefined)
    throw new PagedeltaError("bad-input", "A click takes no value. Pass an action such as fill, select or press.");

  let value = typeof given.value === "number" ? String(given.value) : given.value;
  const revealed = (text: string): string => withSecrets(text, call.session.settings.secrets);
  if ((action === "fill" || action === "select" || action === "type") && value !== undefined)
    value = Array.isArray(value) ? value.map(revealed) : revealed(value);
  if (action === "upload" && value !== undefined) value = [value].flat().map((path) => call.path(path));
  // Some models write 0 for a number that they leave out.
  return { ...given, action, value, hold: given.hold || undefined, promptText: promptText && revealed(promptText) };
}
