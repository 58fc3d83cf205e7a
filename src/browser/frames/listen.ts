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

/** Runs `use` with a promise of the first such event from now on, and then stops listening. */
export async function expecting<E, T>(page: Page, name: string, use: (event: Promise<E>) => Promise<T>): Promise<T> {
  let unlisten: Unlisten | undefined;
  const event = new Promise<E>((resolve) => {
    unlisten = listen(page, { [name]: resolve });
  });
  return use(event).finally(unlisten);
}
