import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { loadPlaywright } from "../playwright.js";
import { Relay } from "./relay.js";
import { openSocket } from "./socket.js";
import { shareWithUser } from "./user-tabs.js";

const CONNECT_TIMEOUT_MS = 10_000;
/** A tab that is stuck, or shows a dialog, answers nothing. It joins the context's pages once it does. */
const TAB_PATIENCE_MS = 3000;

/** Connects to a browser in which someone may be at work, and changes nothing for them. */
export async function attach(endpoint: string): Promise<Browser> {
  const socket = await openSocket(endpoint, CONNECT_TIMEOUT_MS);
  const artifactsDir = mkdtempSync(join(tmpdir(), "pagedelta-attached-"));
  socket.on("close", () => rmSync(artifactsDir, { recursive: true, force: true }));
  const relay = new Relay(socket, artifactsDir);
  // Playwright's types leave `maxPageAttachTime` out. A test fails if it stops working.
  const options = { artifactsDir, noDefaults: true, maxPageAttachTime: TAB_PATIENCE_MS, timeout: CONNECT_TIMEOUT_MS };
  const browser = await loadPlaywright().chromium.connectOverCDP(relay, options);
  for (const context of browser.contexts()) shareWithUser(context);
  await relay.begin();
  return browser;
}
