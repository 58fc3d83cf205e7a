import { Masker } from "../../internal.js";
import { blankReport, type JobReport, type RunConfig } from "../protocol/queue.js";
import type { HoldReason } from "../protocol/result.js";
import { Safety, safetyRulesOf } from "../safety/rules.js";
import { type BrowserChoice, GuardedBrowser } from "./guarded-browser.js";
import { type Pace, RateLimiter } from "./rate-limiter.js";
import { SampleFiles } from "./sample-files.js";
import type { TimerPolicy } from "./timer-policy.js";
import { TrafficRecorder } from "./traffic-recorder.js";

/** What the lanes of one process share. */
export interface Commons {
  config: RunConfig;
  browser: BrowserChoice;
  pace: Pace;
  timers: TimerPolicy;
  /** The keys of the places that have had their picture taken. */
  pictured: Set<string>;
}

/** One lane's means, and the report that it is writing. */
export class Kit {
  readonly config: RunConfig;
  readonly masker: Masker;
  readonly safety: Safety;
  readonly traffic: TrafficRecorder;
  readonly limiter: RateLimiter;
  readonly browser: GuardedBrowser;
  readonly files = new SampleFiles();
  report = blankReport();
  /** The role that is at work. */
  role = "";
  /** Of the job under way. */
  signal: AbortSignal = new AbortController().signal;

  constructor(readonly commons: Commons) {
    const { config, browser, pace } = commons;
    const rules = safetyRulesOf(config);
    this.config = config;
    this.masker = Masker.strict(config.secrets);
    this.safety = new Safety(rules);
    this.traffic = new TrafficRecorder(this.masker, rules.origins);
    this.limiter = new RateLimiter(pace, rules.origins);
    this.browser = new GuardedBrowser(config, browser, this.safety, this.limiter, (what, reason) =>
      this.hold(what, reason),
    );
  }

  hold(what: string, reason: HoldReason, state = this.traffic.cause.state): void {
    const { held } = this.report;
    if (!held.some((one) => one.what === what)) held.push({ what, reason, role: this.role, state });
  }

  /** Ends the report. What happens from now on goes into the next. */
  takeReport(): JobReport {
    const { report } = this;
    this.report = blankReport();
    return { ...report, exchanges: this.traffic.takeNews(), secrets: this.masker.takeLearnt() };
  }
}
