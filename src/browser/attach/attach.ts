import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { z } from "zod";
import { loadPlaywright, loadWebSocket, type Socket } from "../playwright.js";
import { ProtocolRelay } from "./relay.js";
import { shareWithUser } from "./user-tabs.js";

const CONNECT_TIMEOUT_MS = 10_000;
/** A tab that is stuck, or shows a dialog, answers nothing. It joins the context's pages once it does. */
const TAB_PATIENCE_MS = 3000;
/** A screenshot or a response's body is one message. */
const MESSAGE_BYTES = 256 * 1024 * 1024;

const version = z.object({ webSocketDebuggerUrl: z.string() });

/** Connects to a browser in which someone may be at work, and changes nothing for them. */
export async function attach(endpoint: string): Promise<Browser> {
  const socket = await openSocket(endpoint);
  const artifactsDir = mkdtempSync(join(tmpdir(), "pagedelta-attached-"));
  socket.on("close", () => rmSync(artifactsDir, { recursive: true, force: true }));
  const relay = new ProtocolRelay(socket, artifactsDir);
  // Playwright's types leave `maxPageAttachTime` out. A test fails if it stops working.
  const options = { artifactsDir, noDefaults: true, maxPageAttachTime: TAB_PATIENCE_MS, timeout: CONNECT_TIMEOUT_MS };
  const browser = await loadPlaywright().chromium.connectOverCDP(relay, options);
  for (const context of browser.contexts()) shareWithUser(context);
  await relay.begin();
  return browser;
}

/** `typed` is a port, a host with a port, or the URL of the endpoint or of its WebSocket. */
async function openSocket(typed: string): Promise<Socket> {
  const url = /^\d+$/.test(typed) ? `http://127.0.0.1:${typed}` : /^\w+:\/\//.test(typed) ? typed : `http://${typed}`;
  const address = url.startsWith("ws") ? url : await socketUrlAt(new URL(url));
  const options = { handshakeTimeout: CONNECT_TIMEOUT_MS, maxPayload: MESSAGE_BYTES, followRedirects: true };
  const socket = new (loadWebSocket())(address, options);
  await once(socket, "open");
  // A `close` event follows every error.
  return socket.on("error", () => {});
}

/** https://chromedevtools.github.io/devtools-protocol/#endpoints */
async function socketUrlAt(endpoint: URL): Promise<string> {
  endpoint.pathname = endpoint.pathname.replace(/\/?$/, "/json/version");
  const response = await fetch(endpoint, { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
  const { data } = version.safeParse(await response.json().catch(() => undefined));
  if (!data) throw new Error(`status ${response.status}, and no DevTools endpoint`);
  return data.webSocketDebuggerUrl;
}
