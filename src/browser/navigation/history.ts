import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession } from "playwright-core";
import { unlessGone } from "../frames/gone.js";

const POLL_MS = 20;

interface TabHistory {
  currentIndex: number;
  entries: { id: number; transitionType: string }[];
}

/** The browser does not tell a tab's history while a document commits, so this asks for as long as `mayWait` allows. */
export async function historyOf(
  session: CDPSession,
  mayWait: (waited: number) => boolean,
): Promise<TabHistory | undefined> {
  for (let waited = 0; mayWait(waited); waited += POLL_MS) {
    const history = await unlessGone(session.send("Page.getNavigationHistory"));
    if (history) return history;
    await sleep(POLL_MS);
  }
  return undefined;
}
