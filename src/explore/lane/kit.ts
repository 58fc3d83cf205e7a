import { Masker } from "../../internal.js";
import { type Brief, blankReport, type Report } from "../queue.js";
import type { HoldReason } from "../result.js";
import { Safety, safetyRulesOf } from "../safety.js";
import { Gate, type Pace } from "./gate.js";
import { type BrowserChoice, GuardedBrowser } from "./guarded-browser.js";
import type { Patience } from "./patience.js";
import { SampleFiles } from "./sample-files.js";
import { Traffic } from "./traffic.js";

/** What the lanes of one process share. */
export interface Commons {
  brief: Brief;
  browser: BrowserChoice;
  pace: Pace;
  patience: Patience;
  /** The keys of the places that have had their picture taken. */
  pictured: Set<string>;
}

/** One lane's means, and the report that it is writing. */
export class Kit {
  readonly brief: Brief;
  readonly masker: Masker;
  readonly safety: Safety;
  readonly traffic: Traffic;
  readonly gate: Gate;
  readonly browser: GuardedBrowser;
  readonly files = new SampleFiles();
  report = blankReport();
  /** The role that is at work. */
  role = "";
  /** Of the job under way. */
  signal: AbortSignal = new AbortController().signal;

  constructor(readonly commons: Commons) {
    const { brief, browser, pace } = commons;
    const rules = safetyRulesOf(brief);
    this.brief = brief;
    this.masker = Masker.strict(brief.secrets);
    this.safety = new Safety(rules);
    this.traffic = new Traffic(this.masker, rules.origins);
    this.gate = new Gate(pace, rules.origins);
    this.browser = new GuardedBrowser(brief, browser, this.safety, this.gate, (what, reason) =>
      this.hold(what, reason),
    );
  }

  hold(what: string, reason: HoldReason, state = this.traffic.cause.state): void {
    const { held } = this.report;
    if (!held.some((one) => one.what === what)) held.push({ what, reason, role: this.role, state });
  }

  /** Ends the report. What happens from now on goes into the next. */
  takeReport(): Report {
    const { report } = this;
    this.report = blankReport();
    return { ...report, exchanges: this.traffic.takeNews(), secrets: this.masker.takeLearnt() };
  }
}
