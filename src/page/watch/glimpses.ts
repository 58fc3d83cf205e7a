import { wordsOf } from "../describe/name.js";
import { forgetLabels } from "../dom/labels.js";
import { forgetLooks } from "../dom/look.js";
import { nearest, parentOf, plain } from "../dom/tree.js";
import type { Mirror } from "../walk/mirror.js";

const LIVE_REGION = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output";
/** A message is short; anything longer is content. */
const MESSAGE_LENGTH = 300;
/** Bounds on what watching costs a busy page. */
const BATCHES_PER_FRAME = 16;
const RECORDS_PER_BATCH = 12;
const CANDIDATES_PER_FRAME = 24;
const KEPT = 60;

const isLive = (element: Element): boolean => nearest(element, (outer) => plain(outer).matches(LIVE_REGION)) !== null;

const isDrawn = (element: Element): boolean =>
  plain(element).checkVisibility({ visibilityProperty: true, opacityProperty: true });

/**
 * Notes text as it is drawn, so that a message that is gone by the next scan can still be told.
 * During an action any text counts; between actions, only that of live regions.
 */
export class Glimpses {
  private batches: { records: MutationRecord[]; acting: boolean }[] = [];
  private seen: { element: Element; text: string; live: boolean; scanned: string }[] = [];

  constructor(private readonly mirror: Mirror) {}

  note(records: MutationRecord[], acting: boolean): void {
    if (this.batches.length === 0) requestAnimationFrame(() => this.look());
    if (this.batches.push({ records, acting }) > BATCHES_PER_FRAME) this.batches.shift();
  }

  /** The texts that are no longer where they were seen. */
  take(): string[] {
    const gone = this.seen.filter(({ element, text, live, scanned }) => {
      const now = isDrawn(element) ? wordsOf(element) : "";
      return live ? !now.includes(text) : now === "" || (now === scanned && now !== text);
    });
    this.seen = [];
    return gone.map(({ text }) => text);
  }

  private takeCandidates(): Set<Element> {
    const candidates = new Set<Element>();
    for (const { records, acting } of this.batches.splice(0)) {
      for (const { target, addedNodes } of records.slice(-RECORDS_PER_BATCH)) {
        const node = addedNodes[0] ?? target;
        const element = node instanceof Element ? node : parentOf(node);
        if (element && candidates.size < CANDIDATES_PER_FRAME && (acting || isLive(element))) candidates.add(element);
      }
    }
    return candidates;
  }

  private look(): void {
    forgetLooks();
    forgetLabels();
    for (const element of this.takeCandidates()) {
      const view = plain(element);
      // Opacity is left out here, since a toast that fades in has none in its first frame.
      if (!view.checkVisibility({ visibilityProperty: true }) || view.getElementsByTagName("*").length > KEPT) continue;
      const text = wordsOf(element);
      if (!text || text.length > MESSAGE_LENGTH) continue;
      const live = isLive(element);
      const scanned = this.mirror.wordsIn(element, MESSAGE_LENGTH);
      // The old words are back, as after "Copied!" on a button, so no diff will show what stood in between.
      if (text === scanned && this.seen.some((old) => old.element === element)) continue;
      this.seen = this.seen.filter((old) => old.element !== element || (live && old.text !== text)).slice(-KEPT);
      this.seen.push({ element, text, live, scanned });
    }
  }
}
