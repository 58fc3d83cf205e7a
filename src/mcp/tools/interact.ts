import { z } from "zod";
import { ACTIONS, type Action, type ErrorCode, type Observer, type Outcome, PagedeltaError } from "../../index.js";
import { savingOf } from "../replies.js";
import { withSecrets } from "../secrets.js";
import { type Call, defineTool, type Reply, tabId } from "../tool.js";

/** More than any form has fields. */
const MOST_STEPS = 100;
/** After these the page cannot be asked what has changed. */
const FATAL: ErrorCode[] = ["closed", "crashed", "unresponsive", "unreachable", "too-large"];

const step = z.strictObject({
  ref: z.string().optional(),
  query: z.string().optional(),
  role: z.string().optional(),
  action: z.enum([...ACTIONS, "double_click"]).optional(),
  value: z.union([z.string(), z.number(), z.array(z.string())]).optional(),
  to: z.string().optional(),
  dialog: z.enum(["accept", "dismiss"]).optional(),
  promptText: z.string().optional(),
});

type Step = z.output<typeof step>;

export const interact = defineTool({
  name: "interact",
  description:
    "Act on a control, wait for what that causes, and get only what changed. Name it by ref, or by query (its label, " +
    "with role if need be). action is click by default. value is the text to fill, an option's label to select, a key " +
    "to press, a scroll direction or a path to upload; drag drops on to. A confirm or prompt is dismissed unless " +
    "dialog is accept. steps does several in one call, and stops at the first refusal.",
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

async function takeSteps(steps: Step[], observer: Observer, call: Call): Promise<Reply> {
  const texts: string[] = [];
  for (const [index, one] of steps.entries()) {
    try {
      const outcome = await observer.act(await actionOf(one, observer, call), { signal: call.signal });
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

async function actionOf(given: Step, observer: Observer, { workspace: { settings } }: Call): Promise<Action> {
  const { ref, query, role, to, dialog, promptText } = given;
  const action = given.action === "double_click" ? "dblclick" : (given.action ?? "click");
  if (!ref && !query && action !== "press" && action !== "scroll")
    throw new PagedeltaError("bad-input", `Name the control to ${action}: pass its ref, or its label as query.`);
  if (given.action === undefined && given.value !== undefined)
    throw new PagedeltaError("bad-input", "A click takes no value. Pass an action such as fill, select or press.");

  let value = typeof given.value === "number" ? String(given.value) : given.value;
  const revealed = (text: string): string => withSecrets(text, settings.secrets);
  if ((action === "fill" || action === "select") && value !== undefined)
    value = Array.isArray(value) ? value.map(revealed) : revealed(value);
  if (action === "upload" && value !== undefined) value = [value].flat().map((path) => settings.fence.path(path));
  const answer = promptText === undefined || dialog === "dismiss" ? undefined : revealed(promptText);
  return {
    action,
    value,
    ref: ref || (query ? (await observer.find(query, { role, action })).ref : undefined),
    to: to && (await observer.find(to)).ref,
    dialogs: answer === undefined ? dialog : () => answer,
  };
}

function dialogAdvice({ dialogs }: Outcome, { dialog }: Step): string {
  const unasked = dialog === undefined && dialogs.some(({ answer }) => answer === "dismissed");
  return unasked ? '\nTo accept the dialog, do this again with dialog: "accept", and promptText for a prompt.' : "";
}
