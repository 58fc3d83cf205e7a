// What the watchers of a person's input share.
import type { PersonInput } from "../../model/person-input.js";
import type { Modifier } from "../../model/step.js";

const BUTTON_TYPES = /^(?:button|submit|reset|image)$/;

export interface InputEvents {
  /** Listens before the page does, to the events that no script has made. */
  on<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K], element: Element) => void): void;
  /** By default its time is now. */
  report(input: Omit<PersonInput, "time">, time?: number): void;
  /** As `Date.now()`, which the page may replace. */
  now(): number;
}

export const isRich = (element: Element): boolean => (element as HTMLElement).isContentEditable === true;

/** What is done to it shows in its value. */
export function isField(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !BUTTON_TYPES.test(element.type) && !element.readOnly;
  return element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement || isRich(element);
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] | undefined {
  const held = (["Control", "Alt", "Meta", "Shift"] as const).filter((key) => event.getModifierState(key));
  return held.length > 0 ? held : undefined;
}
