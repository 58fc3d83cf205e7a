import { applySplice } from "../../model/common-ends.js";
import { PagedeltaError } from "../../model/errors.js";
import type { DocumentInfo, LineRecord } from "../../model/line.js";
import type { GestureTarget } from "../../model/outline.js";
import type { Hosts, LinePatch, Refusal, ScanExtent, ScanReport } from "../../model/probe.js";
import type { ViewRecord } from "../../model/view.js";
import { type Counters, readCounters, recentCounters } from "../frames/metrics.js";
import type { World } from "../frames/world.js";
import { adoptClosedRoots } from "./closed-roots.js";
import { ListenerSync } from "./listeners.js";
import { isRefusal, Probe } from "./probe.js";

/** `check` scans only if something may have changed, `scan` always does, and `full` reuses only a full scan that still stands. */
export type Depth = "check" | "scan" | "full";

export type ScanListener = (report: ScanReport, first: boolean) => void;

let documents = 0;

/** One document with its probe, and the lines that the probe last gave. */
export class ProbedDocument {
  readonly id = ++documents;
  info: DocumentInfo = { url: "", title: "", status: 0 };
  /** Each scan updates them in place. */
  readonly lines: LineRecord[] = [];
  view: ViewRecord[] = [];
  used: number[] = [];
  /** Gathered until a snapshot has been made of them. */
  readonly sites = new Map<number, string>();
  shadowChildren = 0;
  /** Gathered until they have been looked for. */
  readonly unreadSheets: string[] = [];
  private scans = 0;
  /** How many scans have found anything to read again. */
  reshapes = 0;
  private isScannedFully = false;
  private closedRoots: ScanReport["closedRoots"] = "no";
  /** The count of nodes when closed roots were last looked for. */
  private searchedAt = "";

  private constructor(
    readonly probe: Probe,
    private readonly listeners: ListenerSync,
    /** From before the last scan, so that nothing that came after it can hide in them. */
    private counters: Counters,
    private readonly onScan: ScanListener,
  ) {}

  /** `outer` is the document around it, if that is in the same process. */
  static async open(
    world: World,
    hookKey: string,
    onScan: ScanListener,
    outer?: ProbedDocument,
  ): Promise<ProbedDocument> {
    const listeners = new ListenerSync(world, outer?.listeners);
    // In this order the listeners are sorted out here while the page is busy with the probe's source.
    const listed = listeners.list();
    const installed = Probe.install(world, hookKey);
    const [probe, counters] = await Promise.all([
      installed,
      readCounters(world.channel.session),
      listed.then((listening) => listeners.tell(installed, listening)),
    ]);
    return new ProbedDocument(probe, listeners, counters, onScan);
  }

  /** `justOpened`: the listeners were listed a moment ago. A document that a wait opened has gone on loading since. */
  async refresh(depth: Depth, justOpened = false): Promise<void> {
    const extent = depth === "full" ? "all" : "changes";
    if (this.scans === 0) {
      if (!justOpened) await this.relisten();
      await this.scan("all");
    } else if (depth === "check" || (depth === "full" && this.isScannedFully)) await this.check(extent);
    else await this.rescan(extent, this.relisten());
  }

  /** Before the first scan the page may still have been adding listeners. */
  get hearsEnds(): boolean {
    return this.scans === 0 || this.listeners.hearsEnds;
  }

  async gestureTargets(): Promise<GestureTarget[]> {
    await this.listeners.tellGestures(this.probe);
    return this.probe.call("gestureTargets");
  }

  /** Whether the scans since the last call leave room for a closed root that has not been found. */
  takeSuspicion(): boolean {
    const { closedRoots, searchedAt, counters } = this;
    [this.closedRoots, this.searchedAt] = ["no", closedRoots === "no" ? searchedAt : counters.nodes];
    return closedRoots === "maybe" || searchedAt !== this.searchedAt;
  }

  /** Asks about the elements that may host a closed root, scans the roots that it finds, and tells whether there were any. */
  async searchForRoots(hosts: Hosts): Promise<boolean> {
    const isFound = await adoptClosedRoots(this.probe, await this.probe.describe("possibleHosts", hosts));
    if (isFound) await this.scan("changes");
    return isFound;
  }

  private async check(extent: ScanExtent): Promise<void> {
    const { probe } = this;
    const [dirty, relistening] = [probe.call("isDirty"), this.relisten()];
    if (await dirty) return this.rescan(extent, relistening);
    // Sent together with the question, the counters could miss the styling that the probe forces.
    const [counters, isRelistened] = await Promise.all([readCounters(probe.session), relistening]);
    if (!isRelistened && counters.restyles === this.counters.restyles) return;
    await this.scan(extent);
    this.counters = counters;
  }

  /** Tells the probe which listeners have come or gone, and whether any have. */
  private relisten(): Promise<boolean> {
    const { probe, listeners } = this;
    const relistening = listeners.list().then((listening) => listeners.tell(probe, listening));
    // The call that goes with it fails too, and may do so first.
    relistening.catch(() => {});
    return relistening;
  }

  /** Listeners seldom change, so the scan does not wait for their list. */
  private async rescan(extent: ScanExtent, relistening: Promise<boolean>): Promise<void> {
    const { scans } = this;
    const counting = recentCounters(this.probe.session).then((counters) => {
      // A count of restyles from after the scan could hide a change. The count of nodes only prompts a later search.
      this.counters = this.scans === scans ? counters : { ...this.counters, nodes: counters.nodes };
    });
    const [isRelistened] = await Promise.all([relistening, this.scan(extent), counting]);
    if (isRelistened) await this.scan("rest");
  }

  private async scan(extent: ScanExtent): Promise<void> {
    const { probe } = this;
    const scanned = probe.call("scan", extent).then((report) => this.apply(report));
    const [hasNewHosts] = await Promise.all([scanned, this.listeners.receipt]);
    this.isScannedFully = extent === "all";
    // A root that was just handed over may hold the host of another.
    if (hasNewHosts) await this.searchForRoots("new");
  }

  /** Tells whether the report has new hosts to ask about. */
  private apply(report: ScanReport | Refusal): boolean {
    if (isRefusal(report)) throw new PagedeltaError(report.refused, `The page ${report.reason}.`);
    if (report.patch) applyPatch(this.lines, report.patch);
    if (report.patch || report.walked > 0) this.reshapes++;
    this.info = report.info;
    this.view = report.view;
    this.used = report.used;
    for (const [node, site] of report.sites) this.sites.set(node, site);
    this.shadowChildren = report.shadowChildren;
    if (this.closedRoots !== "maybe") this.closedRoots = report.closedRoots;
    this.unreadSheets.push(...report.unreadSheets);
    this.onScan(report, this.scans++ === 0);
    return report.hasNewHosts;
  }
}

function applyPatch(lines: LineRecord[], { start, count, steps }: LinePatch): void {
  const came: LineRecord[] = [];
  for (const step of steps) {
    if (typeof step === "string") came.push(JSON.parse(step));
    else for (let at = step[0]; at < step[0] + step[1]; at++) came.push(lines[at] as LineRecord);
  }
  applySplice(lines, start, count, came);
}
