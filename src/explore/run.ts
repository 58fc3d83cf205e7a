import { OriginList } from "../index.js";
import { Graph } from "./graph.js";
import { GuardedBrowser } from "./guarded-browser.js";
import type { Settings } from "./options.js";
import type { Planning } from "./planning.js";
import { Redactor } from "./redactor.js";
import type { ActionRecord, ExploreResult, HoldReason } from "./result.js";
import { Safety } from "./safety.js";
import { SampleFiles } from "./sample-files.js";
import { Traffic } from "./traffic.js";

/** What the roles of one exploration share: its means, and all that it has found. */
export class Run {
  readonly startedAt = Date.now();
  readonly graph = new Graph();
  readonly redactor = new Redactor();
  readonly traffic = new Traffic(this.redactor);
  readonly files = new SampleFiles();
  readonly safety: Safety;
  readonly browser: GuardedBrowser;
  readonly actions: ActionRecord[] = [];
  readonly held = new Map<string, ExploreResult["heldBack"][number]>();
  readonly notes = new Set<string>();
  readonly stats = { skips: 0, scans: 0, fullScans: 0, tokensRead: 0, tokensSaved: 0 };
  /** The role that is at work. */
  role = "";

  constructor(
    readonly startUrl: string,
    readonly settings: Settings,
    readonly planning: Planning,
  ) {
    const origins = new OriginList([new URL(startUrl).origin, ...settings.allowOrigins]);
    this.safety = new Safety({ ...settings, origins });
    this.browser = new GuardedBrowser(settings, this.safety, (what, reason) => this.hold(what, reason));
    for (const { password } of settings.roles) this.redactor.add(password ?? "");
    for (const [label, value] of Object.entries(settings.values))
      if (this.redactor.field(label, value) !== value) this.redactor.add(value);
  }

  get otherUsers(): string[] {
    return this.settings.roles.flatMap(({ name, user = name }) => (name === this.role ? [] : user));
  }

  /** What stands on every page is listed once. */
  hold(what: string, reason: HoldReason, state = this.traffic.cause.state): void {
    const key = `${this.role} ${what.replace(/\d+/g, "0")}`;
    if (!this.held.has(key)) this.held.set(key, { what, reason, role: this.role, state });
  }
}
