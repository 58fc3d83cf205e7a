import type { Page } from "playwright-core";
import type { DialogAnswer } from "../../model/step.js";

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
