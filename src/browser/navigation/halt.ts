// The way out of a page that will not be left: one that hangs, reloads itself or opens dialogs without end.
import type { CDPSession, Page } from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import { within } from "../time-limit.js";

const ATTEMPTS = 3;
const ATTEMPT_MS = 700;
/** Timers run on although scripts are disabled. Replacing the page leaves the rest of the history as it is. */
const LEAVE = `for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
  window.alert = window.confirm = window.prompt = () => {};
  location.replace("about:blank");`;

/** The page's process is blocked outside any script, as by a synchronous request. Only closing the tab ends that. */
export class StuckTabError extends PagedeltaError {
  constructor() {
    super("unresponsive", "The page is stuck, and cannot be left. Open the address in a new tab.");
  }
}

/** Stops the page's scripts, and puts a blank page in its place. */
export async function halt(page: Page, session: CDPSession): Promise<void> {
  // Any of these fails, or is never answered, if the page is between two documents just then.
  const send: CDPSession["send"] = (method, params) => session.send(method, params).catch(() => undefined as never);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    void send("Page.stopLoading");
    // One after another: a script that still ran could open a dialog just as the blank page commits.
    await within(ATTEMPT_MS, send("Emulation.setScriptExecutionDisabled", { value: true }));
    const hasStopped = await within(ATTEMPT_MS, send("Runtime.terminateExecution"));
    void send("Runtime.evaluate", { expression: LEAVE });
    // The next attempt would cancel a load that is only slow, so a page that answers gets longer each time.
    const timeout = hasStopped ? ATTEMPT_MS * 2 ** attempt : ATTEMPT_MS;
    await page.waitForURL("about:blank", { waitUntil: "commit", timeout }).catch(() => {});
    if (page.url() !== "about:blank") continue;
    if (await within(ATTEMPTS * ATTEMPT_MS, send("Emulation.setScriptExecutionDisabled", { value: false }))) return;
  }
  throw new StuckTabError();
}
