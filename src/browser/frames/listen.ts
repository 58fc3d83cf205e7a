import type { EventEmitter } from "node:events";
import type { BrowserContext, Page } from "playwright-core";

export type Unlisten = () => void;

/** Adds listeners to a page or a context, and gives the function that removes them. */
export function listen(page: Page | BrowserContext, listeners: Record<string, (event: never) => void>): Unlisten {
  // A page is an EventEmitter, though its type offers only one overload for each event.
  const emitter = page as unknown as EventEmitter;
  const entries = Object.entries(listeners) as [string, (event: unknown) => void][];
  for (const [name, listener] of entries) emitter.on(name, listener);
  return () => {
    for (const [name, listener] of entries) emitter.off(name, listener);
  };
}
