import type { CDPSession } from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import type { DocumentInfo, LineRecord } from "../../model/line.js";
import type { GestureTarget } from "../../model/outline.js";
import type { LinePatch, Refusal, ScanExtent, ScanReport } from "../../model/probe.js";
import type { ViewRecord } from "../../model/view.js";
import type { World } from "../frames/world.js";
import { adoptClosedRoots, countShadowContent } from "./closed-roots.js";
import { ListenerSync } from "./listeners.js";
import { isRefusal, Probe } from "./probe.js";

/** `check` scans only if something may have changed, `scan` always does, and `full` also reuses nothing. */
export type Depth = "check" | "scan" | "full";

export type ScanListener = (report: ScanReport, first: boolean) => void;

let documents = 0;

/** One document with its probe, and the lines that the probe last gave. */
export class ProbedDocument {
  readonly id = ++documents;
  info: DocumentInfo = { url: "", title: "", status: 0 };
  lines: LineRecord[] = [];
  view: ViewRecord[] = [];
  used: number[] = [];
  /** Gathered until a snapshot has been made of them. */
  readonly sites = new Map<number, string>();
  shadowChildren = 0;
  /** For the top document of a process: that process's `countShadowContent`, taken with the last scan. */
  shadowCount: number | undefined;
  scans = 0;

  private constructor(
    readonly probe: Probe,
    private readonly listeners: ListenerSync,
    private restyles: number,
    private readonly isTop: boolean,
    private readonly onScan: ScanListener,
  ) {}

  static async open(world: World, hookKey: string, onScan: ScanListener): Promise<ProbedDocument> {
    const listeners = new ListenerSync(world);
    // In this order the listeners are sorted out here while the page is busy with the probe's source.
    const listed = listeners.list();
    const installed = Probe.install(world, hookKey);
    const [probe, restyles] = await Promise.all([
      installed,
      countRestyles(world.channel.session),
      listed.then((listening) => listeners.tell(installed, listening)),
    ]);
    return new ProbedDocument(probe, listeners, restyles, world.isTop, onScan);
  }

  /** `justOpened`: the listeners were listed a moment ago. A document that a wait opened has gone on loading since. */
  async refresh(depth: Depth, justOpened = false): Promise<void> {
    const { probe, listeners } = this;
    if (this.scans === 0) {
      if (!justOpened) await listeners.tell(probe, await listeners.list());
      await this.scan("all");
    } else if (depth === "check") await this.check();
    else {
      // Listeners seldom change, so the scan does not wait for their list.
      const { scans } = this;
      const counting = countRestyles(probe.session).then((count) => {
        // The browser serves that method out of turn. Something may hide in a count that is from after the scan.
        if (this.scans === scans) this.restyles = count;
      });
      const [listening] = await Promise.all([
        listeners.list(),
        this.scan(depth === "full" ? "all" : "changes"),
        counting,
      ]);
      if (await listeners.tell(probe, listening)) await this.scan("rest");
    }
  }

  async gestureTargets(): Promise<GestureTarget[]> {
    await this.listeners.tellGestures(this.probe);
    return this.probe.call("gestureTargets");
  }

  /** Asks about every element that could host a closed root, and tells whether one did. */
  async searchForRoots(): Promise<boolean> {
    return adoptClosedRoots(this.probe, await this.probe.describe("possibleHosts", true));
  }

  private async check(): Promise<void> {
    const { probe, listeners } = this;
    // The count is asked for only once the probe has answered. The browser serves that method out of
    // turn, so sent together it could miss the styling that the probe has just forced.
    const [[dirty, restyles], listening] = await Promise.all([
      probe.call("isDirty").then(async (answer) => [answer, await countRestyles(probe.session)] as const),
      listeners.list(),
    ]);
    const relistened = await listeners.tell(probe, listening);
    if (!dirty && !relistened && restyles === this.restyles) return;
    await this.scan("changes");
    // This count is from before the scan, so nothing that came after the scan can hide in it.
    this.restyles = restyles;
  }

  private async scan(extent: ScanExtent): Promise<void> {
    const { probe } = this;
    const [, hosts, shadowCount] = await Promise.all([
      probe.call("scan", extent).then((report) => this.apply(report)),
      probe.describe("possibleHosts", false),
      this.isTop ? countShadowContent(probe.session) : undefined,
      this.listeners.receipt,
    ]);
    this.shadowCount = shadowCount;
    // A root that was just handed over may hold the host of another.
    if (await adoptClosedRoots(probe, hosts)) await this.scan("changes");
  }

  private apply(report: ScanReport | Refusal): void {
    if (isRefusal(report)) throw new PagedeltaError(report.refused, `The page ${report.reason}.`);
    if (report.patch) this.lines = applyPatch(this.lines, report.patch);
    this.info = report.info;
    this.view = report.view;
    this.used = report.used;
    for (const [node, site] of report.sites) this.sites.set(node, site);
    this.shadowChildren = report.shadowChildren;
    this.onScan(report, this.scans++ === 0);
  }
}

/** While the browser has neither styled nor laid out anything, no CSS can have changed what is shown. */
async function countRestyles(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  const valueNamed = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
  return valueNamed("RecalcStyleCount") + valueNamed("LayoutCount");
}

function applyPatch(lines: LineRecord[], patch: LinePatch): LineRecord[] {
  return patch.flatMap((step): LineRecord | LineRecord[] =>
    typeof step === "string" ? JSON.parse(step) : lines.slice(step[0], step[0] + step[1]),
  );
}
