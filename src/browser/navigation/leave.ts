// Takes a tab from its page to another, whatever the page does about it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import { type ErrorCode, PagedeltaError } from "../../model/errors.js";
import { unlessGone } from "../frames/gone.js";
import { listen } from "../frames/listen.js";
import type { Monitor } from "../monitor.js";
import { within } from "../time-limit.js";
import { halt } from "./halt.js";

const POLL_MS = 20;
/** How long a load that was stopped, or a move in the history, may take to show. */
const AFTERMATH_MS = 1000;
/** From the answer for a document until the tab has its address. */
const COMMIT_MS = 200;
/** A page that begins this many navigations while it is being left is not going to stop. */
const RESTLESS = 4;
const UNREADABLE: ErrorCode[] = ["unresponsive", "unreachable", "too-large"];

/** `place` is a URL, `back`, `forward` or `reload`. `begin` gets the present page ready for being left. */
export async function leaveFor(monitor: Monitor, place: string, begin: () => Promise<void>): Promise<void> {
  const { page, session, watchdog, events, span } = monitor;
  // A stuck page would otherwise be given up on just as it is being left.
  const patience = watchdog.limits.timeout / 2;
  const address = page.url();
  // Playwright would take the end of an earlier load for the failure of this one.
  if (watchdog.navigation) await Promise.all([unlessGone(session.send("Page.stopLoading")), loadHasEnded(monitor)]);
  const isMove = place === "back" || place === "forward";
  const entry = isMove ? await historyEntry(monitor, place === "back" ? -1 : 1) : undefined;
  if (isMove && entry === undefined) throw new PagedeltaError("not-found", `This tab has no page to go ${place} to.`);

  // A dialog that opens while the next document commits can no longer be answered, and blocks the tab for good.
  const isReady = !(await events.keepsOpeningDialogs()) && (await within(patience, becomesReady(monitor, begin)));
  span.signal?.throwIfAborted();
  if (isReady && (await goesThrough(monitor, place, patience))) return;
  if (isReady && isMove && (await loadHasEnded(monitor)) && entry === (await historyEntry(monitor, 0))) return;
  await halt(page, session);
  span.signal?.throwIfAborted();
  await begin();
  await start(monitor, place === "reload" ? address : place);
}

/**
 * A page that got stuck before it had a probe is asked nothing by `begin`, so it is pinged too. Once the next document
 * waits to commit in a stuck process, the browser holds back every command that could free it.
 */
async function becomesReady({ session, watchdog }: Monitor, begin: () => Promise<void>): Promise<boolean> {
  try {
    await begin();
    await watchdog.unlessNavigating(() => unlessGone(session.send("Runtime.evaluate", { expression: "0" })));
    return true;
  } catch (error) {
    if (error instanceof PagedeltaError && UNREADABLE.includes(error.code)) return false;
    throw error;
  }
}

async function loadHasEnded({ watchdog }: Monitor): Promise<boolean> {
  for (let waited = 0; watchdog.navigation && waited < AFTERMATH_MS; waited += POLL_MS) await sleep(POLL_MS);
  return !watchdog.navigation;
}

/** The id of the entry at some distance from the present one. The browser does not tell while a document commits. */
async function historyEntry({ session, watchdog }: Monitor, distance: number): Promise<number | undefined> {
  for (let waited = 0; waited < watchdog.limits.timeout; waited += POLL_MS) {
    watchdog.assertAlive();
    const history = await unlessGone(session.send("Page.getNavigationHistory"));
    if (history) return history.entries[history.currentIndex + distance]?.id;
    await sleep(POLL_MS);
  }
  return undefined;
}

/** False if the old page cuts in with a navigation of its own, or holds things up while no server is being waited for. */
async function goesThrough(monitor: Monitor, place: string, patience: number): Promise<boolean> {
  const { page, watchdog } = monitor;
  let navigations = watchdog.navigation ? 1 : 0;
  const unlisten = listen(page, {
    request: (request: Request) => {
      if (request === watchdog.navigation && !request.redirectedFrom()) navigations++;
    },
  });
  const address = page.url();
  const hasLeft = async (): Promise<boolean> => {
    await sleep(COMMIT_MS);
    return page.url() !== address;
  };
  const ended = new AbortController();
  const stalls = async (): Promise<false> => {
    for (let idle = 0; idle < patience && navigations < RESTLESS; idle = watchdog.navigation ? 0 : idle + POLL_MS)
      await sleep(POLL_MS, undefined, { signal: ended.signal });
    return false;
  };
  try {
    if (!(await Promise.race([start(monitor, place).then(() => true), stalls()]))) return false;
    // What the old page began while the new one was committing is carried out afterwards.
    return navigations <= 1 || ((await loadHasEnded(monitor)) && (await hasLeft()));
  } catch (error) {
    const isCutIn = /interrupted by another|Not attached to an active/.test(String(error));
    if (isCutIn || (navigations > 1 && /ERR_ABORTED/.test(String(error)))) return false;
    throw error;
  } finally {
    ended.abort();
    unlisten();
  }
}

function start({ page, watchdog }: Monitor, place: string): Promise<unknown> {
  const options: Parameters<Page["goto"]>[1] = { waitUntil: "commit", timeout: watchdog.limits.navigationTimeout };
  if (place === "reload") return page.reload(options);
  if (place === "back") return page.goBack(options);
  return place === "forward" ? page.goForward(options) : page.goto(place, options);
}
