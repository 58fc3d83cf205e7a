import type { ValidationEvent } from "../../model/outcome.js";
import { tidy } from "../../model/words.js";
import { nameOf } from "../describe/name.js";
import { isField } from "../describe/value.js";
import { focusedElement } from "../dom/tree.js";

/** Collects the messages that the browser shows in a bubble, outside the DOM, when it stops a form. */
export class ValidationWatch {
  private events = new Map<EventTarget | null, Event>();

  readonly note = (event: Event): void => {
    this.events.set(event.target, event);
  };

  get any(): boolean {
    return this.events.size > 0;
  }

  /** `checkValidity()` fires the same event in silence; only the field that gets the bubble gets the focus. */
  take(): ValidationEvent[] {
    const field = focusedElement();
    const event = this.events.get(field);
    this.events = new Map();
    if (!field || !isField(field) || !event || event.defaultPrevented || !field.validationMessage) return [];
    return [{ label: nameOf(field, "textbox"), message: tidy(field.validationMessage) }];
  }
}
