import type { EventEmitter } from "node:events";
import { createRequire } from "node:module";

/**
 * Playwright is loaded only through this, so that a caller who brings a page of their own does not pay for a second copy.
 * An `import` would first have Node search its whole bundle for export names, which takes half as long again.
 */
export const loadPlaywright = (): typeof import("playwright-core") => createRequire(import.meta.url)("playwright-core");

/** What is used of a WebSocket of the `ws` package. */
export interface Socket extends EventEmitter {
  send(text: string): void;
  close(): void;
}

/** Node 20 has no WebSocket client, and Playwright exports the `ws` that it bundles. */
export const loadWebSocket = (): (new (url: string, options: object) => Socket) =>
  createRequire(import.meta.url)("playwright-core/lib/utilsBundle").ws;
