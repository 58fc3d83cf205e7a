import { EventEmitter } from "node:events";
import { chromium } from "playwright-core";
import { vi } from "vitest";

/** What `launch` uses of a browser. Closing it ends only the contexts and protocol sessions that were made through it. */
function loanOf(browser) {
  const [contexts, sessions] = [[], []];
  const noting = async (list, making) => list[list.push(await making) - 1];
  return Object.assign(new EventEmitter(), {
    version: () => browser.version(),
    isConnected: () => browser.isConnected(),
    contexts: () => browser.contexts().filter((context) => contexts.includes(context)),
    newContext: (options) => noting(contexts, browser.newContext(options)),
    newBrowserCDPSession: () => noting(sessions, browser.newBrowserCDPSession()),
    async close() {
      await Promise.all(contexts.splice(0).map((context) => context.close()));
      // `launch` has ended a session of its own.
      await Promise.allSettled(sessions.splice(0).map((session) => session.detach()));
      this.emit("disconnected");
    },
  });
}

/**
 * Until the returned function is called, this browser stands in for the headless ones that this process would start.
 * A fence guards all of a browser, so it serves one user at a time, and a second gets a real one.
 */
export function lend(browser, path) {
  const launch = chromium.launch.bind(chromium);
  let isLent = false;
  const spy = vi.spyOn(chromium, "launch").mockImplementation(async (options) => {
    if (isLent || !options.headless || options.executablePath !== path) return launch(options);
    isLent = true;
    return loanOf(browser).once("disconnected", () => (isLent = false));
  });
  return () => spy.mockRestore();
}
