import type { ValidationEvent } from "../../model/outcome.js";
import type { ScanReport } from "../../model/probe.js";
import { tidy } from "../../model/words.js";
import { nameOf, wordsOf } from "../describe/name.js";
import { isEditingHost } from "../describe/role.js";
import { isField } from "../describe/value.js";
import { isEditor } from "../dom/editors.js";
import { ABSOLUTE, FIXED, forgetLooks, lookOf, POINTER, styleOf } from "../dom/look.js";
import { attribute, focusedElement, nearest, parentOf, plain } from "../dom/tree.js";
import type { Mirror } from "../walk/mirror.js";
import { isTicking } from "./ticks.js";

const LIVE_REGION = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output";
/** A message is short; anything longer is content. */
const MESSAGE_LENGTH = 300;
/** Bounds on what watching costs a busy page. */
const BATCHES_PER_FRAME = 16;
const RECORDS_PER_BATCH = 12;
const CANDIDATES_PER_FRAME = 24;
const KEPT = 60;
const TOAST_CLASS = /toast|snack|notif|flash|alert/i;
/** From a toast's words up to its box. */
const TOAST_LEVELS = 3;

const isLive = (element: Element): boolean => nearest(element, (outer) => plain(outer).matches(LIVE_REGION)) !== null;

function isToast(element: Element): boolean {
  let outer: Element | null = element;
  for (let level = 0; outer && level < TOAST_LEVELS; level++, outer = parentOf(outer))
    if (TOAST_CLASS.test(`${attribute(outer, "class")} ${attribute(outer, "id")}`)) return true;
  return (lookOf(element) & FIXED) !== 0 && element.childElementCount === 0;
}

/** A region of a pixel speaks only to screen readers. */
const isOnlySpoken = (element: Element): boolean =>
  (lookOf(element) & (ABSOLUTE | FIXED)) !== 0 &&
  plain(element).clientWidth <= 1 &&
  styleOf(element).overflowX !== "visible";

/** An editor redraws its lines as they are typed, and a list its options. */
const isNoMessage = (element: Element): boolean =>
  isEditingHost(element) ||
  isEditor(element) ||
  /^(?:option|menuitem)$/.test(attribute(element, "role") ?? "") ||
  isOnlySpoken(element);

/** The cursor is inherited, and words in a clickable thing are not themselves one. */
function startsPointer(element: Element): boolean {
  const parent = parentOf(element);
  return (lookOf(element) & POINTER) !== 0 && !(parent && lookOf(parent) & POINTER);
}

const isDrawn = (element: Element): boolean =>
  plain(element).checkVisibility({ visibilityProperty: true, opacityProperty: true });

interface SeenMessage {
  element: Element;
  text: string;
  live: boolean;
  /** The element's words in the last scan. */
  scanned: string;
  /** An action has put it up as a message, so it is news even if the page has said it before. */
  announced: boolean;
  wasPassedRow: (() => boolean) | undefined;
}

/**
 * Notes text as it is drawn, so that a message that is gone by the next scan can still be told.
 * During an action any text counts; between actions, only that of live regions.
 */
export class MessageWatch {
  /** `select` is searching or scrolling a list, whose options may have no role. */
  expectsOptions = false;
  private batches: { records: MutationRecord[]; acting: boolean }[] = [];
  private seen: SeenMessage[] = [];

  /** `watchRow` gives a test of whether an element's words, once gone, were those of a row that a scroll has passed. */
  constructor(
    private readonly mirror: Mirror,
    private readonly watchRow: (element: Element) => SeenMessage["wasPassedRow"],
  ) {}

  note(records: MutationRecord[], acting: boolean): void {
    if (this.batches.length === 0) requestAnimationFrame(() => this.look());
    if (this.batches.push({ records, acting }) > BATCHES_PER_FRAME) this.batches.shift();
  }

  /** `messages` are the texts that are no longer where they were seen. */
  take(): Pick<ScanReport, "messages" | "repeats"> {
    const { seen } = this;
    this.seen = [];
    const gone = seen.filter(({ element, text, live, scanned }) => {
      const now = isDrawn(element) ? wordsOf(element) : "";
      return live ? !now.includes(text) : now === "" || (now === scanned && now !== text);
    });
    const textsOf = (messages: SeenMessage[]): string[] => messages.map(({ text }) => text);
    const messages = textsOf(gone.filter(({ announced, wasPassedRow }) => announced || !wasPassedRow?.()));
    return { messages, repeats: textsOf(seen.filter(({ announced }) => announced)) };
  }

  /** For each element, whether an action has just written it or brought it out. */
  private takeCandidates(): Map<Element, boolean> {
    const candidates = new Map<Element, boolean>();
    for (const { records, acting } of this.batches.splice(0)) {
      for (const { type, target, addedNodes, removedNodes } of records.slice(-RECORDS_PER_BATCH)) {
        const node = addedNodes[0] ?? target;
        const element = node instanceof Element ? node : parentOf(node);
        if (!element || candidates.size >= CANDIDATES_PER_FRAME || !(acting || isLive(element))) continue;
        const isWritten = type === "characterData" || addedNodes.length > 0;
        // A form that is only marked as busy, or that loses a part, has shown nothing new.
        const wasShown = (this.mirror.boxOf(element)?.characters ?? 0) > 0;
        if (isWritten || (!wasShown && removedNodes.length === 0)) candidates.set(element, acting);
      }
    }
    return candidates;
  }

  private look(): void {
    forgetLooks();
    for (const [element, acting] of this.takeCandidates()) {
      const view = plain(element);
      // Opacity is left out here, since a toast that fades in has none in its first frame.
      if (!view.checkVisibility({ visibilityProperty: true }) || view.getElementsByTagName("*").length > KEPT) continue;
      if (nearest(element, isNoMessage)) continue;
      const text = view.querySelector("input, textarea, select") ? "" : wordsOf(element);
      const isOnlyIcon = !view.textContent?.trim() && view.querySelector("svg") !== null;
      if (!text || text.length > MESSAGE_LENGTH || isOnlyIcon) continue;
      const live = isLive(element);
      const mayBeOption = this.expectsOptions && !live && !this.mirror.boxOf(element);
      if (mayBeOption && startsPointer(element) && !isToast(element)) continue;
      const scanned = this.mirror.wordsIn(element, MESSAGE_LENGTH);
      // The old words are back, as after "Copied!" on a button, so no diff will show what stood in between.
      if (text === scanned && this.seen.some((old) => old.element === element)) continue;
      this.seen = this.seen.filter((old) => old.element !== element || (live && old.text !== text)).slice(-KEPT);
      this.seen.push({
        element,
        text,
        live,
        scanned,
        announced: acting && !isTicking(element) && (live || isToast(element)),
        wasPassedRow: this.watchRow(element),
      });
    }
  }
}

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
