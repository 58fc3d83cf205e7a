import { plain } from "../dom/tree.js";
import type { Mirror } from "../walk/mirror.js";

const EVERYTHING: MutationObserverInit = { subtree: true, childList: true, characterData: true, attributes: true };

export interface MutationCounts {
  /** Nodes and text, in a drawn part of the page. */
  drawn: number;
  /** Attributes, and anything in a hidden part: these count only if the reading turns out different. */
  doubtful: number;
}

/** A window that is built apart and put in whole is one record, but no small change. */
function sizeOf(nodes: NodeList): number {
  let size = nodes.length;
  for (const node of nodes)
    if (node instanceof Element && plain(node).firstElementChild) size += plain(node).querySelectorAll("*").length;
  return size;
}

/** Observes a document and its shadow roots, and marks in the mirror what must be walked again. */
export class MutationWatch {
  private readonly observer = new MutationObserver((records) => this.note(records));
  private readonly stop = new AbortController();
  private drawn = 0;
  /** A tracker may set one attribute a thousand times, so elements are counted, not records. */
  private doubtful = 0;
  private doubted = new WeakSet<Node>();

  constructor(
    private readonly mirror: Mirror,
    private readonly listener: (records: MutationRecord[]) => void,
  ) {
    // The document, unlike its body, outlasts `document.open()` and a replaced root.
    this.observer.observe(document, EVERYTHING);
  }

  observeRoot(root: ShadowRoot): void {
    this.observer.observe(root, EVERYTHING);
    root.addEventListener("slotchange", ({ target }) => this.doubt(target as Node), { signal: this.stop.signal });
  }

  get any(): boolean {
    this.note(this.observer.takeRecords());
    return this.drawn + this.doubtful > 0;
  }

  take(): MutationCounts {
    this.note(this.observer.takeRecords());
    const counts = { drawn: this.drawn, doubtful: this.doubtful };
    this.drawn = this.doubtful = 0;
    this.doubted = new WeakSet();
    return counts;
  }

  dispose(): void {
    this.observer.disconnect();
    this.stop.abort();
  }

  private note(records: MutationRecord[]): void {
    if (records.length === 0) return;
    for (const record of records) {
      const { target } = record;
      if (record.type === "attributes") {
        this.doubt(target);
        continue;
      }
      for (const node of record.addedNodes) this.mirror.noteInserted(node);
      if (this.mirror.touch(target)) this.drawn += Math.max(1, sizeOf(record.addedNodes), sizeOf(record.removedNodes));
      else this.doubt(target);
    }
    this.listener(records);
  }

  private doubt(node: Node): void {
    if (this.doubted.has(node)) return;
    this.doubted.add(node);
    this.doubtful++;
    this.mirror.touch(node);
  }
}
