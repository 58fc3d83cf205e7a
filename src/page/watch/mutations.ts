import { plain } from "../dom/tree.js";
import type { Mirror } from "../walk/mirror.js";

const EVERYTHING: MutationObserverInit = { subtree: true, childList: true, characterData: true, attributes: true };
/** After this many records a new walk is cheaper than going through them, so older ones are dropped. */
const RECORDS_KEPT = 5000;

interface MutationCounts {
  /** Nodes and text, in a drawn part of the page. */
  drawn: number;
  /** Attributes, and anything in a hidden part: these count only if the reading turns out different. */
  doubtful: number;
  /** Records were dropped, so nothing in the mirror can be trusted. */
  flooded: boolean;
}

const noCounts = (): MutationCounts => ({ drawn: 0, doubtful: 0, flooded: false });

export interface Batch {
  records: MutationRecord[];
  at: number;
  /** The parser was still building the document. */
  isLoading: boolean;
}

interface MutationListener {
  /** Runs in the page's own time, and must be quick. */
  arrived(records: MutationRecord[]): void;
  sorted(batch: Batch): void;
}

/** A window that is built apart and put in whole is one record, but no small change. */
function sizeOf(nodes: NodeList): number {
  let size = nodes.length;
  for (const node of nodes)
    if (node instanceof Element && plain(node).firstElementChild) size += plain(node).querySelectorAll("*").length;
  return size;
}

/**
 * Observes a document and its shadow roots, and marks in the mirror what must be walked again.
 * Records are only put aside as they come, and sorted when someone asks, so the page hardly pays for them.
 */
export class MutationWatch {
  private readonly observer = new MutationObserver((records) => this.keep(records));
  private readonly stop = new AbortController();
  private batches: Batch[] = [];
  private kept = 0;
  private counts = noCounts();
  /** A tracker may set one attribute a thousand times, so elements are counted, not records. */
  private doubted = new WeakSet<Node>();

  constructor(
    private readonly mirror: Mirror,
    private readonly listener: MutationListener,
  ) {
    // The document, unlike its body, outlasts `document.open()` and a replaced root.
    this.observer.observe(document, EVERYTHING);
  }

  observeRoot(root: ShadowRoot): void {
    this.observer.observe(root, EVERYTHING);
    root.addEventListener("slotchange", ({ target }) => this.doubt(target as Node), { signal: this.stop.signal });
  }

  get any(): boolean {
    this.catchUp();
    return this.counts.drawn + this.counts.doubtful > 0;
  }

  take(): MutationCounts {
    this.catchUp();
    const { counts } = this;
    this.counts = noCounts();
    this.doubted = new WeakSet();
    return counts;
  }

  catchUp(): void {
    this.keep(this.observer.takeRecords());
    for (const batch of this.batches) {
      for (const record of batch.records) this.sort(record);
      this.listener.sorted(batch);
    }
    this.batches = [];
    this.kept = 0;
  }

  dispose(): void {
    this.observer.disconnect();
    this.stop.abort();
  }

  private keep(records: MutationRecord[]): void {
    if (records.length === 0) return;
    if (this.kept > RECORDS_KEPT) {
      this.counts.doubtful += this.kept;
      this.counts.flooded = true;
      this.batches = [];
      this.kept = 0;
    }
    this.batches.push({ records, at: performance.now(), isLoading: document.readyState === "loading" });
    this.kept += records.length;
    this.listener.arrived(records);
  }

  private sort(record: MutationRecord): void {
    const { target } = record;
    if (record.type === "attributes") {
      this.mirror.noteRestyled(target as Element);
      this.doubt(target);
      return;
    }
    for (const node of record.addedNodes) this.mirror.noteInserted(node);
    if (!this.mirror.touch(target)) this.doubt(target);
    else this.counts.drawn += Math.max(1, sizeOf(record.addedNodes), sizeOf(record.removedNodes));
  }

  private doubt(node: Node): void {
    if (this.doubted.has(node)) return;
    this.doubted.add(node);
    this.counts.doubtful++;
    this.mirror.touch(node);
  }
}
