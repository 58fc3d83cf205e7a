import { PagedeltaError } from "../../model/errors.js";
import type { DocumentInfo, LineRecord } from "../../model/line.js";
import type { LinePatch, ScanReport } from "../../model/probe.js";
import type { World } from "../frames/channels.js";
import { adoptClosedRoots } from "./closed-roots.js";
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
  shadowChildren = 0;
  scans = 0;
  private restyles = Number.NaN;

  private constructor(
    readonly probe: Probe,
    private readonly listeners: ListenerSync,
    private readonly onScan: ScanListener,
  ) {}

  static async open(world: World, hookKey: string, onScan: ScanListener): Promise<ProbedDocument> {
    const probe = await Probe.install(world, hookKey);
    return new ProbedDocument(probe, await ListenerSync.create(probe), onScan);
  }

  async refresh(depth: Depth): Promise<void> {
    const { probe } = this;
    // The count is asked for only once the probe has answered. The browser serves that method out of
    // turn, so sent together it could miss the styling that the probe has just forced.
    const [[stirred, restyles], listening] = await Promise.all([
      probe.call("stirred").then(async (answer) => [answer, await this.countRestyles()] as const),
      this.listeners.list(),
    ]);
    const relistened = await this.listeners.tell(listening);
    if (depth === "check" && !stirred && !relistened && restyles === this.restyles) return;
    // A root that was just handed over may hold the host of another.
    for (let full = depth === "full"; ; full = false) {
      const [, hosts] = await Promise.all([this.scan(full), probe.describe("possibleHosts", false)]);
      if (!(await adoptClosedRoots(probe, hosts))) break;
    }
    // This count is from before the scan, so nothing that came after the scan can hide in it.
    this.restyles = restyles;
  }

  /** Asks about every element that could host a closed root, and tells whether one did. */
  async searchForRoots(): Promise<boolean> {
    return adoptClosedRoots(this.probe, await this.probe.describe("possibleHosts", true));
  }

  private async scan(full: boolean): Promise<void> {
    const report = await this.probe.call("scan", full);
    if (isRefusal(report)) throw new PagedeltaError(report.refused, `The page ${report.reason}.`);
    if (report.patch) this.lines = applyPatch(this.lines, report.patch);
    this.info = report.info;
    this.shadowChildren = report.shadowChildren;
    this.onScan(report, this.scans++ === 0);
  }

  /** While the browser has neither styled nor laid out anything, no CSS can have changed what is shown. */
  private async countRestyles(): Promise<number> {
    const { metrics } = await this.probe.session.send("Performance.getMetrics");
    const valueNamed = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
    return valueNamed("RecalcStyleCount") + valueNamed("LayoutCount");
  }
}

function applyPatch(lines: LineRecord[], patch: LinePatch): LineRecord[] {
  return patch.flatMap((step): LineRecord | LineRecord[] =>
    typeof step === "string" ? JSON.parse(step) : lines.slice(step[0], step[0] + step[1]),
  );
}
