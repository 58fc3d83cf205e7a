import type { BrowserContext } from "playwright-core";
import { withinTimeLimit } from "../browser/time-limit.js";
import { type Observer, PagedeltaError, type PlanningProfile } from "../index.js";
import { expectDownloads } from "./files/files.js";
import type { Metrics, Saving } from "./metrics.js";
import type { ReplyBudget } from "./reply-budget.js";
import type { Routes } from "./routes.js";
import type { SessionSettings } from "./settings.js";
import type { Tab } from "./tab.js";
import type { Tabs } from "./tabs.js";

/** An overview must fit in a reply with its header and the news. A smaller reply is cut, with a cursor. */
const OVERVIEW_SHARE = 0.6;

/** Room for an alert, or for the few lines of a small change. */
const TOKENS_BESIDE_SEARCH = 80;

/** The parts of a session that commands work with. */
export interface SessionParts {
  settings: SessionSettings;
  tabs: Tabs;
  budget: ReplyBudget;
  metrics: Metrics;
  routes: Routes;
  /** What `{{unique}}` stands for. Each flow that is begun gets a new one. */
  unique: string;
}

export interface RunOptions {
  /** Aborted when the caller cancels, or goes away. */
  signal: AbortSignal;
  format?: "text" | "json";
  /** The command's working folder, where relative paths start. By default the fence's folder. */
  cwd?: string;
}

/** One run of a command. It keeps its tab's turn until its reply has been delivered, or has failed to be. */
export class Call {
  readonly signal: AbortSignal;
  readonly format: "text" | "json";
  readonly cwd: string;
  /** For the metrics. */
  usage: { profile?: PlanningProfile; saved?: () => Saving } = {};
  /** The tab whose turn it has. */
  held: Tab | undefined;
  private readonly downloadsTo: string | undefined;
  private takeBack: (() => void) | undefined;
  private readonly releases: (() => void)[] = [];

  constructor(
    readonly session: SessionParts,
    { signal, format = "text", cwd }: RunOptions,
    isPassive = false,
  ) {
    this.signal = signal;
    this.format = format;
    this.cwd = cwd ?? session.settings.fence.folder;
    this.downloadsTo = isPassive ? undefined : cwd;
  }

  /** For an observer's calls. JSON is for programs, which get everything. */
  get options(): { signal: AbortSignal; overviewTokens: number | undefined } {
    const { overviewTokens, maxTokens } = this.session.settings;
    const isBrief = this.format === "text" && (overviewTokens ?? 0) <= maxTokens * OVERVIEW_SHARE;
    return { signal: this.signal, overviewTokens: isBrief ? overviewTokens : undefined };
  }

  /** The same for a call that also searches the page, and wants little else. */
  optionsWith(find: string | undefined): Call["options"] {
    const isBrief = find !== undefined && this.format === "text";
    return isBrief ? { ...this.options, overviewTokens: TOKENS_BESIDE_SEARCH } : this.options;
  }

  /** Waits for a tab's turn. With none named it is the current tab, and with no current tab a new one. */
  async tab(named: Tab | string | undefined): Promise<Tab> {
    this.held = await (typeof named === "object" ? this.queueOn(named) : this.chooseAndQueue(named));
    this.signal.throwIfAborted();
    if (this.downloadsTo !== undefined) expectDownloads(this.held.page, this.downloadsTo);
    return this.held;
  }

  /** Like `tab`. What the observer tells from now on counts as told only if the reply is delivered. */
  async observer(named: Tab | string | undefined): Promise<{ tab: Tab; observer: Observer }> {
    const tab = await this.tab(named);
    const observer = await tab.observer();
    this.takeBackWith(observer);
    return { tab, observer };
  }

  takeBackWith(observer: Observer | undefined): void {
    this.takeBack = observer?.checkpoint();
  }

  /** Forgets what the observer has told in this call, to ask it again. */
  retract(): void {
    this.takeBack?.();
  }

  /** The context, in the current tab's turn so that what was asked for first has ended. It is never the user's own. */
  async ownContext(refusal: string): Promise<BrowserContext> {
    const { page } = await this.tab(undefined);
    if (this.session.tabs.kind !== "borrowed") return page.context();
    throw new PagedeltaError("not-allowed", `This is the user's own browser, ${refusal}.`);
  }

  /** The whole path of a file that the fence allows. It gets the `extension` if it lacks that. */
  path(given: string, extension = ""): string {
    const name = given.toLowerCase().endsWith(extension) ? given : given + extension;
    return this.session.settings.fence.path(name, this.cwd);
  }

  /** Gives up on a job that hangs, or when the call is cancelled. */
  limited<T>(what: string, job: Promise<T>): Promise<T> {
    return withinTimeLimit(what, job, this.signal);
  }

  end(): void {
    for (const release of this.releases) release();
  }

  private async chooseAndQueue(tabId: string | undefined): Promise<Tab> {
    const { tabs } = this.session;
    // In an object, so that the next call's choice does not wait for this call's turn.
    const { turn } = await tabs.choose(this.signal, async () => {
      const tab = tabId === undefined ? (tabs.current ?? (await tabs.newTab(this.signal))) : tabs.named(tabId);
      return { turn: this.queueOn(tab) };
    });
    return turn;
  }

  private queueOn(tab: Tab): Promise<Tab> {
    const ended = new Promise<void>((resolve) => this.releases.push(resolve));
    return new Promise((resolve) => {
      void tab.queue.run(() => {
        resolve(tab);
        return ended;
      });
    });
  }
}
