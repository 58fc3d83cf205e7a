import { PagedeltaError } from "../../model/errors.js";
import type { ControlPiece, Snapshot } from "../../model/line.js";
import type { ViewEvent } from "../../model/view.js";
import type { Masker } from "../../secrets/masker.js";
import { assemble, controlsOf, type DocumentLines } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import { RefLedger } from "../../snapshot/refs/refs.js";
import type { Channels } from "../frames/channels.js";
import { isGone, unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { Channel } from "../frames/world.js";
import { FrameReader } from "./frame-reader.js";
import type { Depth, ProbedDocument } from "./probed-document.js";
import { UnreportedChanges } from "./unreported.js";

/** Keeps the snapshot of a whole page up to date, across its frames and processes. */
export class PageScanner {
  readonly main: FrameReader;
  readonly ledger = new RefLedger();
  unreported = new UnreportedChanges();
  /** Time spent in `refresh`, and elements read from the DOM. */
  ms = 0;
  walked = 0;

  private current: { snapshot: Snapshot; controls: Map<string, ControlPiece>; documents: string } | undefined;
  private outdated = false;
  private scanned = false;
  /** For each process, the part of its census that a search has shown to be no unknown root. */
  private readonly accountedFor = new WeakMap<Channel, string>();

  constructor(
    channels: Channels,
    main: Channel,
    private readonly watchdog: PageWatchdog,
    readonly masker: Masker,
  ) {
    this.main = new FrameReader(
      main.frameId,
      channels,
      (report, first) => {
        this.scanned = true;
        watchdog.noteAnswer();
        this.walked += report.walked;
        this.outdated ||= first || report.patch !== undefined || report.signals.stateChanges > 0;
        if (first) this.unreported.newDocument = true;
        else this.unreported.add(report);
      },
      main,
    );
  }

  get snapshot(): Snapshot | undefined {
    return this.current?.snapshot;
  }

  /** The latest snapshot's controls, by ref. */
  get controls(): ReadonlyMap<string, ControlPiece> {
    return this.current?.controls ?? new Map();
  }

  documents(): ProbedDocument[] {
    return [...this.main.frames()].flatMap(({ document }) => document ?? []);
  }

  /** The control on a node, in the latest snapshot. */
  controlAt({ document, node }: Pick<ControlPiece, "document" | "node">): ControlPiece | undefined {
    return [...this.controls.values()].find((control) => control.node === node && control.document === document);
  }

  /** What the running action has done that no reading shows, as the latest scans found it. */
  view(): ViewEvent[] {
    return this.documents().flatMap(({ id: document, view }) =>
      view.map((record): ViewEvent => {
        if (!("subject" in record) || !record.subject) return record as ViewEvent;
        const { node = 0, words } = record.subject;
        return { ...record, subject: { element: this.controlAt({ document, node })?.element, words } };
      }),
    );
  }

  /** The next snapshot masks it, even if the page has not changed. */
  addSecret(text: string): void {
    this.masker.addPassword(text);
    this.outdated = true;
  }

  frameOf(document: number): FrameReader | undefined {
    return [...this.main.frames()].find((frame) => frame.document?.id === document);
  }

  /** Like `refresh`; but a page that waits for a new document cannot be asked, so its last snapshot stands. */
  async latest(depth: Depth): Promise<Snapshot> {
    this.watchdog.assertAlive();
    return (this.watchdog.navigation && this.snapshot) || this.refresh(depth);
  }

  /** Gives the same object as last time if nothing has changed. */
  async refresh(depth: Depth): Promise<Snapshot> {
    const started = performance.now();
    try {
      return this.snapshotOf(await this.watchdog.guard(this.readFrames(depth)));
    } catch (error) {
      if (!isGone(error)) throw error;
      throw new PagedeltaError(
        "unresponsive",
        "The page keeps replacing its document, and never stays long enough to be read.",
        { cause: error },
      );
    } finally {
      this.ms += performance.now() - started;
    }
  }

  private async readFrames(depth: Depth): Promise<DocumentLines> {
    this.scanned = false;
    await this.main.refresh(depth);
    if (this.scanned) {
      const processes = groupBy(this.documents(), ({ probe }) => probe.channel);
      const searches = [...processes].map(([channel, documents]) =>
        unlessGone(this.findClosedRoots(channel, documents)),
      );
      if ((await Promise.all(searches)).includes(true)) await this.main.refresh("check");
    }
    return this.main.lines as DocumentLines;
  }

  /** Searches a process for closed roots if it has more shadow content than its probes know of. Tells whether it searched. */
  private async findClosedRoots(channel: Channel, documents: ProbedDocument[]): Promise<boolean> {
    const unexplained = (): number =>
      documents.reduce((rest, { census, shadowChildren }) => rest + (census?.count ?? 0) - shadowChildren, 0);
    const standing = (): string => `${unexplained()} in ${documents.map(({ id }) => id)}`;
    if (unexplained() === 0 || this.accountedFor.get(channel) === standing()) return false;
    for (let found = true; found && unexplained() !== 0; ) {
      found = (await Promise.all(documents.map((document) => document.searchForRoots()))).includes(true);
      await Promise.all(documents.map((document) => document.refresh("scan")));
    }
    this.accountedFor.set(channel, standing());
    return true;
  }

  private snapshotOf(main: DocumentLines): Snapshot {
    const documents = String(this.documents().map(({ id }) => id));
    if (this.current && !this.outdated && this.current.documents === documents) return this.current.snapshot;
    // A frame that falls silent, or answers again, changes the reading with no signal from any probe.
    if (this.current && !this.outdated) this.unreported.signals.stateChanges++;
    const snapshot = assemble(main, this.ledger, this.masker);
    for (const { sites } of this.documents()) sites.clear();
    const controls = new Map(controlsOf(snapshot.lines).map((control) => [control.element.ref, control]));
    this.current = { snapshot, controls, documents };
    this.outdated = false;
    return snapshot;
  }
}
