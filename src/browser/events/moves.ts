import type { Page } from "playwright-core";
import { SerialQueue } from "../../model/serial-queue.js";
import type { Move } from "../../model/step.js";
import { historyOf } from "../navigation/history.js";
import { Departures } from "./dialogs.js";

/** How the browser files an address that came from its address bar or a bookmark. */
const FROM_BROWSER = /^(?:typed|address_bar|auto_bookmark|generated|keyword)/;
/** Longer than any document takes to commit. */
const COMMIT_MS = 30_000;

interface Started {
  type: string;
  url: string;
  /** As `performance.now()`. */
  time: number;
}

/**
 * Tells of each reload, move in the history and typed address, once it has arrived. The browser announces no request
 * for `history.back()`, so a move in the history may be the page's own.
 */
export async function watchMoves(page: Page, onMove: (move: Move, time: number, url?: string) => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const asking = new SerialQueue();
  const askHistory = (): ReturnType<typeof historyOf> =>
    asking.run(() => historyOf(session, (waited) => waited < COMMIT_MS && !page.isClosed()));
  const [{ frameTree }, first] = await Promise.all([
    session.send("Page.getFrameTree"),
    askHistory(),
    session.send("Page.enable"),
  ]);
  const main = frameTree.frame.id;
  let index = first?.currentIndex ?? 0;
  const departures = new Departures({ session, frameId: main });
  const started = new Map<string, Started>();

  const arrive = async (frameId: string): Promise<void> => {
    const move = started.get(frameId);
    started.delete(frameId);
    const history = await askHistory();
    if (!history) return;
    // A frame that loads meanwhile must not use up the distance of a move that is still on its way.
    if (!move && started.size > 0) return;
    const distance = history.currentIndex - index;
    index = history.currentIndex;
    if (move?.type.startsWith("reload")) onMove("reload", move.time);
    else if (move?.type.startsWith("history"))
      for (let left = Math.abs(distance); left > 0; left--) onMove(distance < 0 ? "back" : "forward", move.time);
    else if (
      move &&
      FROM_BROWSER.test(history.entries[index]?.transitionType ?? "") &&
      /^(?:https?|file):/.test(move.url)
    )
      onMove("open", move.time, move.url);
  };

  session.on("Page.frameStartedNavigating", ({ frameId, navigationType: type, url }) => {
    started.delete(frameId);
    if (type.startsWith("history") || (frameId === main && departures.isCommanded))
      started.set(frameId, { type, url, time: performance.now() });
  });
  session.on("Page.frameNavigated", ({ frame }) => void arrive(frame.id));
  session.on("Page.navigatedWithinDocument", ({ frameId }) => void arrive(frameId));
  session.on("Page.frameDetached", ({ frameId }) => started.delete(frameId));
}
