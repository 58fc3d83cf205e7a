// The request has a window of its own, in a context of its own: the page gets no node, and the agent cannot press Done.
import type { Browser, Page } from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import { unlessGone } from "../frames/gone.js";

const HTML = `<!doctype html><html lang="en"><title>pagedelta: your turn</title><meta name="color-scheme" content="light dark">
<body style="font: 16px system-ui; margin: 16px">
<small>An agent asks you to do this in the browser's other window, at <b></b>. Then come back here.</small>
<p style="font-size: 18px; white-space: pre-wrap; overflow-wrap: anywhere"></p>
<button style="font: inherit; padding: 6px 24px">Done</button> <small>To refuse, close this window.</small>`;

interface RequestWindow {
  answer: Promise<"done" | "refused">;
  close(): Promise<unknown>;
}

export async function assertWindow(page: Page): Promise<void> {
  const session = await (page.context().browser() as Browser).newBrowserCDPSession();
  const { userAgent } = await session.send("Browser.getVersion");
  await session.detach();
  if (!userAgent.includes("Headless")) return;
  const advice = "Start the browser with --headed, or use the person's own with --attach.";
  throw new PagedeltaError("not-allowed", `This browser has no window in which a person could act. ${advice}`);
}

export async function showRequest(page: Page, text: string): Promise<RequestWindow> {
  await page.bringToFront();
  const context = await (page.context().browser() as Browser).newContext({ viewport: { width: 500, height: 220 } });
  const close = (): Promise<unknown> => unlessGone(context.close());
  try {
    const window = await context.newPage();
    await window.setContent(HTML);
    const { host, protocol } = new URL(page.url());
    const pressed = window.evaluate(`new Promise((resolve) => {
      document.querySelector("b").textContent = ${JSON.stringify(host || protocol)};
      document.querySelector("p").textContent = ${JSON.stringify(text)};
      document.querySelector("button").onclick = () => resolve();
    })`);
    return {
      close,
      answer: pressed.then(
        () => "done",
        () => "refused",
      ),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
