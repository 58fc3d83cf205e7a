import { z } from "zod";
import { ACTIONS, type ErrorCode, type Observer, type Outcome, PagedeltaError, type Step } from "../../index.js";
import { savingOf } from "../replies.js";
import { withSecrets } from "../secrets.js";
import { type Call, defineTool, type Reply, tabId } from "../tool.js";

/** More than any form has fields. */
const MOST_STEPS = 100;
/** After these the page cannot be asked what has changed. */
const FATAL: ErrorCode[] = ["closed", "crashed", "unresponsive", "unreachable", "too-large"];

const point = z.object({ x: z.number(), y: z.number() });

const step = z.strictObject({
  ref: z.string().optional(),
  query: z.string().optional(),
  text: z.string().optional(),
  role: z.string().optional(),
  action: z.enum([...ACTIONS, "double_click"]).optional(),
  value: z.union([z.string(), z.number(), z.array(z.string())]).optional(),
  at: point.optional(),
  to: z.union([z.string(), point.partial().extend({ text: z.string().optional() }).loose()]).optional(),
  via: z.array(point).optional(),
  hold: z.number().optional(),
  modifiers: z.array(z.string()).optional(),
  waitFor: z.string().optional(),
  dialog: z.enum(["accept", "dismiss"]).optional(),
  promptText: z.string().optional(),
});

/** A step as a model writes it: with defaults, placeholders, and an answer for its dialogs. */
type Arguments = z.output<typeof step>;

export const interact = defineTool({
  name: "interact",
  description:
    "Act, wait for what that causes, and get only what changed. The target is a ref, text (any visible words), query " +
    "(a label, with role if need be), or at: a point in the target, or else in the viewport. action is click by " +
    "default. value is the text to fill or type, an option to select, keys to press, a scroll direction or a path to " +
    "upload. highlight selects text. drag ends on to; its points are in the viewport, or in the target if at is " +
    "given. hold is in ms. waitFor first awaits a text or /pattern/. A confirm or prompt is dismissed unless dialog " +
    "is accept. steps does several, and stops at the first refusal.",
  input: step.extend({ steps: z.array(step).min(1).max(MOST_STEPS).optional(), tabId }),
  run({ steps, tabId, ...single }, call) {
    if (steps && Object.keys(single).length > 0)
      throw new PagedeltaError(
        "bad-input",
        `Pass steps alone, and move ${Object.keys(single).join(", ")} into a step.`,
      );
    return call.workspace.on(tabId, call.signal, async (tab) =>
      takeSteps(steps ?? [single], await tab.observer(), call),
    );
  },
});

async function takeSteps(steps: Arguments[], observer: Observer, call: Call): Promise<Reply> {
  const texts: string[] = [];
  for (const [index, one] of steps.entries()) {
    try {
      if (one.waitFor) texts.push(await waitedFor(one.waitFor, observer, call));
      const outcome = await observer.act(stepOf(one, call), { signal: call.signal });
      texts.push(outcome.text + dialogAdvice(outcome, one));
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      const place = steps.length > 1 ? `Stopped at step ${index + 1} of ${steps.length}, after ${index} done. ` : "";
      // A pop-up that closes itself has done what was asked.
      const failed = error.code !== "closed" || index < steps.length - 1;
      const since = FATAL.includes(error.code) ? [] : [`Meanwhile: ${(await observer.changes()).text}`];
      return { text: [...texts, place + error.message, ...since].join("\n"), failed };
    }
  }
  return { text: texts.join("\n"), saved: savingOf(texts, observer) };
}

async function waitedFor(text: string, observer: Observer, { signal }: Call): Promise<string> {
  const outcome = await observer.waitFor(text, { signal });
  if (!outcome.settled) throw new PagedeltaError("not-found", `The step was not taken: ${outcome.text}`);
  return `waited: ${outcome.text}`;
}

function stepOf({ dialog, promptText, waitFor: _, ...given }: Arguments, { workspace: { settings } }: Call): Step {
  const action = given.action === "double_click" ? "dblclick" : (given.action ?? "click");
  const hasTarget = (given.ref ?? given.text ?? given.query ?? given.at) !== undefined;
  if (!hasTarget && action !== "press" && action !== "scroll" && action !== "type" && action !== "highlight")
    throw new PagedeltaError("bad-input", `Name the control to ${action}: pass its ref, or its label as query.`);
  if (given.action === undefined && given.value !== undefined)
    throw new PagedeltaError("bad-input", "A click takes no value. Pass an action such as fill, select or press.");

  let value = typeof given.value === "number" ? String(given.value) : given.value;
  const revealed = (text: string): string => withSecrets(text, settings.secrets);
  if ((action === "fill" || action === "select" || action === "type") && value !== undefined)
    value = Array.isArray(value) ? value.map(revealed) : revealed(value);
  if (action === "upload" && value !== undefined) value = [value].flat().map((path) => settings.fence.path(path));
  const answer = promptText === undefined || dialog === "dismiss" ? undefined : revealed(promptText);
  // Some models write 0 for a number that they leave out. The observer checks the rest.
  return {
    ...given,
    action,
    value,
    hold: given.hold || undefined,
    dialogs: answer === undefined ? dialog : () => answer,
  } as Step;
}

function dialogAdvice({ dialogs }: Outcome, { dialog }: Arguments): string {
  const unasked = dialog === undefined && dialogs.some(({ answer }) => answer === "dismissed");
  return unasked ? '\nTo accept the dialog, do this again with dialog: "accept", and promptText for a prompt.' : "";
}
