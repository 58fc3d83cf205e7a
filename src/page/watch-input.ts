// The entry of the bundle that reports a person's clicks, keys and edits while a flow is recorded.
import type { PersonInput } from "../model/person-input.js";
import type { Modifier } from "../model/step.js";
import { controlAround, describeElement } from "./describe-element.js";

/** Other keys edit text, or move the focus to what the next step names anyway. */
const ACTING_KEYS = /^(?:Enter|Escape|F\d+|Arrow(?:Up|Down))$/;
const EDITING_CHORDS = /^[acvxyz]$|^Arrow|^(?:Home|End|Backspace|Delete)$/i;
const BUTTON_TYPES = /^(?:button|submit|reset|image)$/;

const targetOf = (event: Event): Element => event.composedPath().find((node) => node instanceof Element) as Element;

/** What is done to it is told by its `input` or `change` event. */
function isField(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !BUTTON_TYPES.test(element.type) && !element.readOnly;
  return element.matches("textarea, select, option") || (element as HTMLElement).isContentEditable === true;
}

function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] | undefined {
  const held = (["Control", "Alt", "Meta", "Shift"] as const).filter((key) => event.getModifierState(key));
  return held.length > 0 ? held : undefined;
}

export function watchInput(send: (input: PersonInput) => void): void {
  const report = (input: Omit<PersonInput, "time">): void => send({ ...input, time: Date.now() });
  const on = <K extends keyof WindowEventMap>(
    type: K,
    listener: (event: WindowEventMap[K], element: Element) => void,
  ): void =>
    addEventListener(type, (event) => event.isTrusted && targetOf(event) && listener(event, targetOf(event)), true);
  const pointer = (action: PersonInput["action"], event: MouseEvent, element: Element): void => {
    const labelled = element.closest("label")?.control;
    if (isField(controlAround(element)) || (labelled && isField(labelled) && controlAround(element).localName !== "a"))
      return;
    report({ action, element: describeElement(element), modifiers: modifiersOf(event) });
  };
  let dragged: PersonInput["element"];

  // A click that a key causes has no count, and the key is reported.
  on("click", (event, element) => event.detail > 0 && pointer("click", event, element));
  on("dblclick", (event, element) => pointer("dblclick", event, element));
  on("contextmenu", (event, element) => pointer("rightclick", event, element));
  on("dragstart", (_, element) => {
    dragged = describeElement(element);
  });
  on("drop", (_, element) => dragged && report({ action: "drag", element: dragged, to: describeElement(element) }));
  on("input", (_, element) => {
    if (element.matches("select, [type=checkbox], [type=radio], [type=file]")) return;
    const value = "value" in element ? String(element.value) : (element as HTMLElement).innerText;
    report({ action: "fill", element: describeElement(element), value });
  });
  // A library that dresses a select sets it by script, and then its own click has been reported.
  on("change", (_, field) => {
    const element = describeElement(field);
    if (field instanceof HTMLSelectElement)
      report({ action: "select", element, value: [...field.selectedOptions].map(({ label }) => label) });
    if (!(field instanceof HTMLInputElement)) return;
    if (field.type === "file")
      report({ action: "upload", element, value: [...(field.files ?? [])].map(({ name }) => name) });
    if (/^(?:checkbox|radio)$/.test(field.type)) report({ action: field.checked ? "check" : "uncheck", element });
  });
  on("keydown", (event, element) => {
    const { key } = event;
    if (
      event.isComposing ||
      /^(?:Control|Alt|Meta|Shift|Tab|CapsLock|AltGraph)$/.test(key) ||
      event.getModifierState("AltGraph")
    )
      return;
    const isChord = event.ctrlKey || event.metaKey;
    const isMultiline = element.matches("textarea") || (element as HTMLElement).isContentEditable;
    const isKept = element.matches("select, [type=radio], [type=range], [type=number]") && key.startsWith("Arrow");
    const actsInField = isChord
      ? !EDITING_CHORDS.test(key)
      : ACTING_KEYS.test(key) && !isKept && !(isMultiline && key !== "Escape");
    if (isField(element) && !actsInField) return;
    const value = [...(modifiersOf(event) ?? []), key === " " ? "Space" : key].join("+");
    report({ action: "press", element: element === document.body ? undefined : describeElement(element), value });
  });
}
