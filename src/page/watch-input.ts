// The entry of the bundle that reports a person's input while a flow is recorded.
import type { PersonInput } from "../model/person-input.js";
import { patch } from "./hook/patch.js";
import { watchChoices } from "./input/choices.js";
import type { InputEvents } from "./input/events.js";
import { watchHover, watchWheel } from "./input/hover.js";
import { watchKeys } from "./input/keys.js";
import { watchPointer } from "./input/pointer.js";

/** The Navigation API. https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api */
const { navigation } = window as { navigation?: EventTarget };

/** Returns the function that starts to listen. Call it for each document that the window has. */
export function watchInput(send: (input: PersonInput) => void): () => void {
  const { now } = Date;
  const listeners: [type: string, listener: (event: Event) => void][] = [];
  const events: InputEvents = {
    now,
    report: (input, time = now()) => send({ ...input, time }),
    on(type, listener) {
      const heard = (event: Event): void => {
        const element = event.composedPath().find((node) => node instanceof Element) ?? document.documentElement;
        if (event.isTrusted) listener(event as never, element);
      };
      listeners.push([type, heard]);
    },
  };
  const flushKeys = watchKeys(events);
  navigation?.addEventListener("navigate", flushKeys);
  for (const watch of [watchPointer, watchChoices, watchHover, watchWheel]) watch(events);

  // The browser reports a move in the history alike, whether the person or the page has asked for it.
  for (const owner of [History.prototype, Object.getPrototypeOf(navigation ?? {})])
    for (const name of ["back", "forward", "go", "traverseTo"])
      patch(owner, name, (call) => {
        events.report({ action: "traverse" });
        return call();
      });

  const listen = (): void => {
    for (const [type, listener] of listeners) addEventListener(type, listener, { capture: true, passive: true });
  };
  return () => {
    listen();
    // `document.open()` removes the window's listeners, and editors build their frames with it.
    new MutationObserver(listen).observe(document, { childList: true });
  };
}
