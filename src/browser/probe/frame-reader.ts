import { SerialQueue } from "../../model/serial-queue.js";
import type { DocumentLines } from "../../snapshot/join.js";
import type { Channels } from "../frames/channels.js";
import { DocumentGone, isGone, unlessGone } from "../frames/gone.js";
import { type Channel, createWorld } from "../frames/world.js";
import { within } from "../time-limit.js";
import { type Depth, ProbedDocument, type ScanListener } from "./probed-document.js";

/** A frame that replaces its document this often during one call is not going to stop. */
const ATTEMPTS = 6;
/** A cross-site frame, often an advert, may be stuck while the page is well. */
const FRAME_PATIENCE_MS = 2000;

/** Follows one frame from document to document, and the frames that it shows. */
export class FrameReader {
  document: ProbedDocument | undefined;
  /** Its last refresh has not come back. It is left out until then. */
  silent = false;
  /** It is the top of a process of its own. */
  private isRemote = false;
  /** By the node of each frame's element. */
  private children = new Map<number, FrameReader>();
  /** The state of the document in which the children were last looked up. */
  private searchedAt = "";
  private isDisposed = false;
  private opening: Promise<ProbedDocument> | undefined;
  private readonly queue = new SerialQueue();

  constructor(
    private readonly frameId: string,
    private readonly channels: Channels,
    private readonly onScan: ScanListener,
    private readonly outer: Channel,
    readonly owner?: { frame: FrameReader; node: number },
  ) {}

  /** This frame and all that answer within it. */
  *frames(): Generator<FrameReader> {
    if (this.silent) return;
    yield this;
    for (const child of this.children.values()) yield* child.frames();
  }

  childAt(node: number): FrameReader | undefined {
    return this.children.get(node);
  }

  /** It may be stuck while the main frame is well. */
  get runsApart(): boolean {
    return this.isRemote || (this.owner?.frame.runsApart ?? false);
  }

  get lines(): DocumentLines | undefined {
    if (!this.document || this.silent) return undefined;
    const frames = new Map<number, DocumentLines>();
    for (const [node, { lines }] of this.children) if (lines) frames.set(node, lines);
    const { id, info, lines, used, sites } = this.document;
    return { id, info, lines, frames, used, sites };
  }

  /** Runs `use` on the frame's present document, which gets a probe first if it is new. */
  async withDocument<T>(use: (document: ProbedDocument) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const document = this.document ?? (await this.opened(attempt));
      if (!document) continue;
      try {
        return await use(document);
      } catch (error) {
        if (isGone(error) && this.document === document) this.forget();
        if (!isGone(error) || attempt >= ATTEMPTS) throw error;
      }
    }
  }

  /** One refresh at a time: a scan's patch builds on the one before, even if its caller gave up waiting. */
  refresh(depth: Depth): Promise<void> {
    return this.queue.run(() => {
      const known = this.document;
      return this.withDocument(async (document) => {
        // The frames that were there go side by side with their parent. One that has left is not waited for.
        const own = document.refresh(depth, document !== known);
        const begun = new Map([...this.children.values()].map((child) => [child, child.refreshAsChild(depth)]));
        for (const refreshed of begun.values()) refreshed.catch(() => {});
        await own;
        if (this.searchedAt !== `${document.id}.${document.reshapes}`) await this.findChildren(document);
        await Promise.all([...this.children.values()].map((child) => begun.get(child) ?? child.refreshAsChild(depth)));
      });
    });
  }

  private async opened(attempt: number): Promise<ProbedDocument | undefined> {
    const open = async (): Promise<ProbedDocument> => {
      try {
        if (this.isDisposed) throw new DocumentGone();
        const local = await unlessGone(createWorld(this.outer, this.frameId));
        this.isRemote = local === undefined;
        const world = local ?? (await this.channels.worldOfRemote(this.frameId));
        const outer = local && this.owner?.frame.document;
        this.document = await ProbedDocument.open(world, this.channels.hookKey, this.report, outer);
        return this.document;
      } finally {
        this.opening = undefined;
      }
    };
    this.opening ??= open();
    return attempt < ATTEMPTS ? unlessGone(this.opening) : this.opening;
  }

  /** A frame that its parent no longer shows may still be finishing a scan, which is no news. */
  private readonly report: ScanListener = (report, isFirst) => {
    if (!this.isDisposed) this.onScan(report, isFirst);
  };

  private forget(): void {
    this.document = undefined;
    this.children = new Map();
  }

  private async refreshAsChild(depth: Depth): Promise<void> {
    if (this.silent) return;
    const answered = unlessGone(this.refresh(depth)).then(() => {
      this.silent = false;
      return true;
    });
    // A frame in its parent's process is never stuck alone, so it needs no limit of its own.
    while (!(await within(FRAME_PATIENCE_MS, answered))) {
      this.silent = this.isRemote;
      if (this.silent) return;
    }
  }

  private async findChildren(document: ProbedDocument): Promise<void> {
    const nodes = document.lines
      .filter((line) => line.kind === "frame")
      .flatMap(({ tiny, node }) => (tiny ? [] : node));
    if (nodes.length === 0 && this.children.size === 0) return;
    // The ids are asked for after each change, since an element that was moved has a new frame.
    const owners = await document.probe.describe("nodes", nodes);
    this.searchedAt = `${document.id}.${document.reshapes}`;
    const before = this.children;
    this.children = new Map();
    for (const [index, node] of nodes.entries()) {
      const frameId = owners[index]?.frameId;
      if (frameId === undefined) continue;
      const known = before.get(node);
      const owner = { frame: this, node };
      const child =
        known?.frameId === frameId
          ? known
          : new FrameReader(frameId, this.channels, this.report, document.probe.channel, owner);
      this.children.set(node, child);
    }
    for (const [node, child] of before) if (this.children.get(node) !== child) void child.dispose();
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await (this.opening && unlessGone(this.opening));
    const probes = [...this.frames()].flatMap(({ document }) => document?.probe ?? []);
    await Promise.all(probes.map((probe) => unlessGone(probe.call("dispose"))));
  }
}
