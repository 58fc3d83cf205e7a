import { setTimeout as sleep } from "node:timers/promises";
import type { Dialog, Page } from "playwright-core";
import type { DialogEvent } from "../../model/outcome.js";
import type { DialogAnswer, DialogPolicy } from "../../model/step.js";
import { dialogListenersOf } from "../attach/user-tabs.js";
import { isGone } from "../frames/gone.js";

/** How long a dialog listener of the caller's own gets to answer first. */
const OWN_LISTENER_MS = 200;

/** With no policy, what only informs is accepted, and what asks is dismissed. */
function answerTo(dialog: Dialog, policy: DialogPolicy | undefined): DialogAnswer | Promise<DialogAnswer> {
  const type = dialog.type();
  if (typeof policy === "function") return policy({ type, message: dialog.message() });
  return policy ? policy === "accept" : type === "alert";
}

/** Answers a dialog, so that it holds nothing up. It notes the answer in `event`, and hands it to `onAnswer`. */
export async function answerDialog(
  page: Page,
  dialog: Dialog,
  policy: DialogPolicy | undefined,
  event: DialogEvent,
  onAnswer: (answer: DialogAnswer) => void,
): Promise<void> {
  if (dialogListenersOf(page) > 1) await sleep(OWN_LISTENER_MS);
  let answer: DialogAnswer = false;
  try {
    answer = await answerTo(dialog, policy);
  } finally {
    // A policy that throws must not leave the page blocked.
    event.answer = answer === false ? "dismissed" : "accepted";
    onAnswer(answer);
    const answered =
      answer === false ? dialog.dismiss() : dialog.accept(answer === true ? dialog.defaultValue() : answer);
    await answered.catch((error: unknown) => {
      if (!isGone(error) && !/already handled|No dialog is showing/.test(String(error))) throw error;
      event.answer = "handled";
    });
  }
}
