import { setTimeout as sleep } from "node:timers/promises";
import type { Dialog, Page } from "playwright-core";
import type { DialogEvent } from "../../model/outcome.js";
import type { DialogAnswer, DialogPolicy } from "../../model/step.js";
import { dialogListenersOf } from "../attach/user-tabs.js";
import { isGone } from "../frames/gone.js";
import type { Channel } from "../frames/world.js";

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

/** Tells a navigation that the caller named from one that a click or a script led to, which decides a `beforeunload` dialog. */
export class Departures {
  /** The navigation under way came over the protocol, as one of Playwright's `page.goto` does. */
  isCommanded = false;
  private isRequestedByPage = false;

  constructor({ session, frameId: main }: Pick<Channel, "session" | "frameId">) {
    session.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (frameId !== main || disposition !== "currentTab") return;
      this.isRequestedByPage = true;
      this.isCommanded = false;
    });
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType }) => {
      if (frameId !== main) return;
      // A page announces no request for `history.back()`, so a move in the history may always be its own.
      this.isCommanded = !this.isRequestedByPage && !navigationType.startsWith("history");
      this.isRequestedByPage = false;
    });
    session.on("Page.javascriptDialogClosed", ({ result }) => {
      if (!result) this.isRequestedByPage = false;
    });
    session.on("Page.navigatedWithinDocument", ({ frameId }) => {
      if (frameId === main) this.isRequestedByPage = false;
    });
    const end = (frameId: string): void => {
      if (frameId === main) this.isCommanded = false;
    };
    session.on("Page.frameNavigated", ({ frame }) => end(frame.id));
    session.on("Page.frameStoppedLoading", ({ frameId }) => end(frameId));
  }
}

/** Tells how a person has answered each of a page's dialogs, which Playwright does not. */
export async function watchDialogAnswers(
  page: Page,
  onAnswer: (answer: DialogAnswer, type: string) => void,
): Promise<void> {
  const session = await page.context().newCDPSession(page);
  let type = "";
  session.on("Page.javascriptDialogOpening", (dialog) => {
    ({ type } = dialog);
  });
  session.on("Page.javascriptDialogClosed", ({ result, userInput }) =>
    onAnswer(result && type === "prompt" ? userInput : result, type),
  );
  await session.send("Page.enable");
}
