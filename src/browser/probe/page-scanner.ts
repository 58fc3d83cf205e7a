import { spliceOf } from "../../model/common-ends.js";
import { PagedeltaError } from "../../model/errors.js";
import type { ControlPiece, Snapshot } from "../../model/line.js";
import type { Hosts, ScanReport } from "../../model/probe.js";
import type { ViewEvent } from "../../model/view.js";
import type { Masker } from "../../secrets/masker.js";
import { Assembler, controlsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import type { DocumentLines } from "../../snapshot/join.js";
import type { RefLedger } from "../../snapshot/refs/refs.js";
import type { Channels } from "../frames/channels.js";
import { isGone, unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { Channel } from "../frames/world.js";
import { Arrivals } from "./arrivals.js";
import { countShadowContent } from "./closed-roots.js";
import type { ForeignSheets } from "./foreign-sheets.js";
import { FrameReader } from "./frame-reader.js";
import type { Probe } from "./probe.js";
import type { Depth, ProbedDocument } from "./probed-document.js";

/** What the scans have found since the caller was last told. */
type Unreported = Pick<ScanReport, "signals" | "messages" | "repeats" | "validation"> & { newDocument: boolean };

const nothingUnreported = (): Unreported => ({
  signals: { mutations: 0, visibilityDelta: 0, stateChanges: 0 },
  newDocument: false,
  messages: [],
  repeats: [],
  validation: [],
});

/** Keeps the snapshot of a whole page up to date, across its frames and processes, and passes questions to their probes. */
export class PageScanner {
  readonly main: FrameReader;
  readonly arrivals = new Arrivals();
  /** Time spent in `refresh`, and elements read from the DOM. */
  ms = 0;
  walked = 0;

  private readonly assembler: Assembler;
  private current: { snapshot: Snapshot; documents: string } | undefined;
  private readonly byRef = new Map<string, ControlPiece>();
  private unreported = nothingUnreported();
  private outdated = false;
  /** For each process, the part of its census that a search has shown to be no unknown root. */
  private readonly accountedFor = new WeakMap<Channel, string>();

  constructor(
    channels: Channels,
    main: Channel,
    private readonly watchdog: PageWatchdog,
    private readonly sheets: ForeignSheets,
    readonly masker: Masker,
  ) {
    this.main = new FrameReader(main.frameId, channels, (report, isFirst) => this.noteScan(report, isFirst), main);
    this.assembler = new Assembler(masker);
  }

  get ledger(): RefLedger {
    return this.assembler.ledger;
  }

  get snapshot(): Snapshot | undefined {
    return this.current?.snapshot;
  }

  /** The latest snapshot's controls, by ref. Each scan updates it in place. */
  get controls(): Pick<ReadonlyMap<string, ControlPiece>, "get" | "has" | "size"> {
    return this.byRef;
  }

  /** The same in their order. */
  listControls(): ControlPiece[] {
    return controlsOf(this.snapshot?.lines ?? []);
  }

  /** How many mutations the scans have found since the caller was last told. */
  get mutations(): number {
    return this.unreported.signals.mutations;
  }

  /** The brief messages that the scans have found since the caller was last told. */
  get messages(): readonly string[] {
    return this.unreported.messages;
  }

  takeUnreported(): Unreported {
    const { unreported } = this;
    this.unreported = nothingUnreported();
    return unreported;
  }

  /** After a reading, which shows every change but no message that has gone again. */
  dropSignals(): void {
    const { messages, validation } = this.takeUnreported();
    Object.assign(this.unreported, { messages, validation });
  }

  /** Undefined if the frame's document has left. */
  async ask<T>({ document }: FrameReader, question: (probe: Probe) => Promise<T>): Promise<T | undefined> {
    return document && this.watchdog.guard(unlessGone(question(document.probe)));
  }

  /** Like `ask`, but also undefined as soon as the page waits for a new document. */
  async askUnlessNavigating<T>(
    { document }: FrameReader,
    question: (probe: Probe) => Promise<T>,
  ): Promise<T | undefined> {
    return document && this.watchdog.unlessNavigating(() => unlessGone(question(document.probe)));
  }

  /** Asks again if the frame replaces its document meanwhile. */
  askPresent<T>(question: (probe: Probe) => Promise<T>, frame = this.main): Promise<T> {
    return this.watchdog.guard(frame.withDocument(({ probe }) => question(probe)));
  }

  /** The answers of all documents but those that have left. */
  async askAll<T>(question: (probe: Probe, document: number) => Promise<T>): Promise<T[]> {
    const asked = this.documents().map(({ id, probe }) => unlessGone(question(probe, id)));
    return (await this.watchdog.guard(Promise.all(asked))).filter((answer) => answer !== undefined);
  }

  documents(): ProbedDocument[] {
    return [...this.main.frames()].flatMap(({ document }) => document ?? []);
  }

  /** The control on a node, in the latest snapshot. */
  controlAt({ document, node }: Pick<ControlPiece, "document" | "node">): ControlPiece | undefined {
    return this.listControls().find((control) => control.node === node && control.document === document);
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

  private noteScan(report: ScanReport, isFirst: boolean): void {
    const { unreported } = this;
    this.watchdog.noteAnswer();
    this.walked += report.walked;
    this.outdated ||= isFirst || report.patch !== undefined || report.signals.stateChanges > 0;
    unreported.newDocument ||= isFirst;
    if (isFirst) return;
    for (const key of ["mutations", "visibilityDelta", "stateChanges"] as const)
      unreported.signals[key] += report.signals[key];
    unreported.messages.push(...report.messages);
    unreported.repeats.push(...report.repeats);
    unreported.validation.push(...report.validation);
  }

  private async readFrames(depth: Depth): Promise<DocumentLines> {
    await this.main.refresh(depth);
    const processes = groupBy(this.documents(), ({ probe }) => probe.channel);
    const searches = [...processes].map(([channel, documents]) => unlessGone(this.findClosedRoots(channel, documents)));
    if ((await Promise.all(searches)).includes(true)) await this.main.refresh("check");
    for (const { probe, unreadSheets } of this.documents())
      for (const url of unreadSheets.splice(0)) this.sheets.send(url, probe);
    return this.main.lines as DocumentLines;
  }

  /** Searches a process for closed roots if it has more shadow content than its probes know of. Tells whether it found any. */
  private async findClosedRoots(channel: Channel, documents: ProbedDocument[]): Promise<boolean> {
    // One search answers for all the documents, so each gives up its suspicion.
    const suspicions = documents.map((document) => document.takeSuspicion());
    if (!suspicions.includes(true)) return false;
    const search = async (hosts: Hosts): Promise<boolean> =>
      (await Promise.all(documents.map((document) => document.searchForRoots(hosts)))).includes(true);
    let [count, isFound] = await Promise.all([countShadowContent(channel.session), search("likely")]);
    const unexplained = (): number => documents.reduce((rest, { shadowChildren }) => rest - shadowChildren, count);
    const standing = (): string => `${unexplained()} in ${documents.map(({ id }) => id)}`;
    if (this.accountedFor.get(channel) === standing()) return isFound;
    while (unexplained() !== 0 && (await search("all"))) isFound = true;
    this.accountedFor.set(channel, standing());
    return isFound;
  }

  private snapshotOf(main: DocumentLines): Snapshot {
    const documents = String(this.documents().map(({ id }) => id));
    if (this.current && !this.outdated && this.current.documents === documents) return this.current.snapshot;
    // A frame that falls silent, or answers again, changes the reading with no signal from any probe.
    if (this.current && !this.outdated) this.unreported.signals.stateChanges++;
    const snapshot = this.assembler.assemble(main);
    for (const { sites } of this.documents()) sites.clear();
    const { went, came } = spliceOf(this.snapshot?.lines ?? [], snapshot.lines);
    const [old, now] = [controlsOf(went), controlsOf(came)];
    const isUnlisted = ({ element }: ControlPiece): boolean => !this.byRef.has(element.ref);
    const fresh = now.filter(isUnlisted);
    for (const { element } of old) this.byRef.delete(element.ref);
    for (const control of now) this.byRef.set(control.element.ref, control);
    this.arrivals.note(old.filter(isUnlisted), fresh);
    this.current = { snapshot, documents };
    this.outdated = false;
    return snapshot;
  }
}
