// The connection to a running browser's DevTools endpoint.
import { once } from "node:events";
import { z } from "zod";
import { loadWebSocket, type Socket } from "../playwright.js";

/** A screenshot or a response's body is one message. */
const MESSAGE_BYTES = 256 * 1024 * 1024;

const version = z.object({ webSocketDebuggerUrl: z.string() });

/** `typed` is a port, a host with a port, or the URL of the endpoint or of its WebSocket. */
export async function openSocket(typed: string, timeout: number): Promise<Socket> {
  const url = /^\d+$/.test(typed) ? `http://127.0.0.1:${typed}` : /^\w+:\/\//.test(typed) ? typed : `http://${typed}`;
  const address = url.startsWith("ws") ? url : await socketUrlAt(new URL(url), timeout);
  const WebSocket = loadWebSocket();
  const socket = new WebSocket(address, {
    handshakeTimeout: timeout,
    maxPayload: MESSAGE_BYTES,
    followRedirects: true,
  });
  await once(socket, "open");
  // A `close` event follows every error.
  return socket.on("error", () => {});
}

/** https://chromedevtools.github.io/devtools-protocol/#endpoints */
async function socketUrlAt(endpoint: URL, timeout: number): Promise<string> {
  endpoint.pathname = endpoint.pathname.replace(/\/?$/, "/json/version");
  const response = await fetch(endpoint, { signal: AbortSignal.timeout(timeout) });
  const { data } = version.safeParse(await response.json().catch(() => undefined));
  if (!data) throw new Error(`status ${response.status}, and no DevTools endpoint`);
  return data.webSocketDebuggerUrl;
}
