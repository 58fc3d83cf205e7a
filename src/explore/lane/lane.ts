import { DownloadError } from "../../browser/navigation/load-error.js";
import { type Pace, RateLimiter } from "../../browser/network/rate-limiter.js";
import { within } from "../../browser/time-limit.js";
import { BaseUrl, withFiles } from "../../flow/format/parameters.js";
import { PagedeltaError } from "../../index.js";
import { TimeLimitError } from "../../model/errors.js";
import { Masker } from "../../secrets/masker.js";
import { NOTHING_SEEN } from "../protocol/observed.js";
import {
  isBusy,
  type Job,
  type JobReport,
  type ReplayRequest,
  type RoleConfig,
  type RunConfig,
  type TaskWork,
} from "../protocol/queue.js";
import { otherUsersOf } from "../protocol/run-config.js";
import { homeTaskOf, isFetch, isReachable } from "../protocol/task.js";
import { Safety } from "../safety/rules.js";
import { CurrentJob } from "./current-job.js";
import { EffectKeeper } from "./effect-keeper.js";
import { runFetch } from "./fetch-task.js";
import { Login } from "./login/login.js";
import { type BrowserChoice, GuardedBrowser } from "./network/guarded-browser.js";
import { RequestJudge } from "./network/request-judge.js";
import { ResponseMiner } from "./network/response-miner.js";
import { TrafficRecorder } from "./network/traffic-recorder.js";
import { isRefusal, StateNavigator, unlessRefusal } from "./state-navigator.js";
import { StateTracker } from "./state-tracker.js";
import { StepGuard } from "./step-guard.js";
import { runFlow } from "./tab/flow-run.js";
import { RoleContext } from "./tab/role-context.js";
import { SampleFiles } from "./tab/sample-files.js";
import { TabDriver } from "./tab/tab-driver.js";
import { TaskRunner } from "./task-runner.js";
import type { TimerPolicy } from "./timer-policy.js";

/** A browser that does not confirm its closing is killed by Playwright, at the latest when the process ends. */
const CLOSE_MS = 5000;

/** What the lanes of one process share. */
export interface LaneSetup {
  config: RunConfig;
  browser: BrowserChoice;
  pace: Pace;
  timers: TimerPolicy;
  /** The keys of the places that have had their picture taken. */
  pictured: Set<string>;
}

/** A job for a role that has entered. */
type RoleJob = Exclude<Job, { kind: "enter" }>;

/** One role's context in a lane. */
interface RoleSession {
  driver: TabDriver;
  login: Login;
}

/** Does one job at a time in a browser of its own, where each role has a context and a login. It keeps no map. */
export class Lane {
  private readonly current = new CurrentJob();
  private readonly files = new SampleFiles();
  private readonly sessions = new Map<string, RoleSession>();
  private readonly masker: Masker;
  private readonly safety: Safety;
  private readonly miner: ResponseMiner;
  private readonly traffic: TrafficRecorder;
  private readonly limiter: RateLimiter;
  private readonly browser: GuardedBrowser;

  constructor(private readonly setup: LaneSetup) {
    const { config } = setup;
    const { current } = this;
    this.safety = new Safety(config);
    const { origins } = this.safety;
    this.masker = Masker.strict(config.secrets, config.secretFields);
    this.miner = new ResponseMiner(current, this.masker, origins, config);
    this.limiter = new RateLimiter(setup.pace, origins);
    this.traffic = new TrafficRecorder(current, this.masker, this.miner, this.safety, this.limiter, config.replayHar);
    const judge = new RequestJudge(this.safety, current, this.traffic, this.files, config);
    this.browser = new GuardedBrowser(config, setup.browser, judge, this.limiter, this.traffic);
  }

  /** Whether the job that is under way has sent a write. */
  get hasWritten(): boolean {
    return this.current.hasWritten;
  }

  /** Whether it can do a job from where it stands. */
  isPlacedFor(job: Job): boolean {
    const driver = this.sessions.get(job.role)?.driver;
    return job.kind === "task" && driver !== undefined && isReachable(job.queued, driver.tabState);
  }

  /** Throws only if it is aborted, or gets no browser. */
  async do(job: Job, signal: AbortSignal): Promise<JobReport> {
    const { current } = this;
    current.signal = signal;
    this.limiter.gap = job.gap;
    if (current.role !== job.role) await this.sessions.get(current.role)?.driver.discard();
    current.role = job.role;
    const session = this.sessionOf(job.role);
    await this.prepareBrowser();
    const retry = "retry" in job ? job.retry : undefined;
    const { driver, login } = session;
    // A retry needs a new tab, because an earlier try may have left its state in the tab's session storage.
    if (retry) await (retry.isNewVisitor ? login.startOver() : driver.discard());
    if (job.kind === "enter") await this.enter(session, job);
    else current.report.ending = await this.runSignedIn(session, job);
    await this.surviving(driver, () => driver.endDryRun());
    const [mined] = await Promise.all([this.miner.take(), driver.account()]);
    const traffic = await this.traffic.takeNews();
    // An open page might write again, after the app has been reset for the next try.
    if (retry) await driver.discard();
    signal.throwIfAborted();
    const report = current.takeReport();
    const secrets = this.masker.takeLearnt();
    // A job that ended the login has seen only what is shown to strangers.
    const addresses = report.ending === "ends-login" ? [] : [...report.mined, ...mined];
    return { ...report, ...traffic, mined: addresses, secrets, tabState: driver.tabState };
  }

  async close(): Promise<void> {
    this.files.remove();
    await within(CLOSE_MS, this.browser.close());
  }

  private sessionOf(name: string): RoleSession {
    const known = this.sessions.get(name);
    if (known) return known;
    const { current: job, browser, traffic, masker, safety, files } = this;
    const { config } = this.setup;
    const role = config.roles.find((one) => one.name === name) as RoleConfig;
    const context = new RoleContext(browser, role, job, safety, config.timeout);
    const driver = new TabDriver(context, job, traffic, masker, files, new BaseUrl(new URL(config.startUrl).origin));
    const session = { driver, login: new Login(config, role, driver, job, traffic, safety, masker) };
    this.sessions.set(name, session);
    return session;
  }

  /** If an earlier report on the job was thrown away, so were its pictures. */
  private trackerOf(driver: TabDriver, depth: number, isRepeat: boolean, isRetry = false): StateTracker {
    const { timers, pictured, config } = this.setup;
    const done = isRetry || config.skipsPictures ? undefined : isRepeat ? new Set<string>() : pictured;
    return new StateTracker(this.current, this.masker, driver, timers, depth, done);
  }

  private async prepareBrowser(): Promise<void> {
    if (this.browser.hasCrashed) {
      this.current.report.notes.push("The browser crashed, and was started again.");
      for (const { login } of this.sessions.values()) await login.forget();
    }
    await this.browser.prepare();
  }

  private async enter({ driver, login }: RoleSession, { again }: Job): Promise<void> {
    const { current: job } = this;
    try {
      job.report.home = await login.begin();
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      job.report.failure = { code: error.code, message: withAdvice(error) };
      return;
    }
    const tracker = this.trackerOf(driver, 0, again);
    const effects = new EffectKeeper(job, driver, this.masker, homeTaskOf(driver.view));
    await effects.noteHome(driver.unfinished ?? (await driver.catchUp()));
    await tracker.arrive(undefined, "address", false);
    await this.surviving(driver, async () => {
      const late = await tracker.awaitLateContent();
      if (late) await effects.add(late);
    });
  }

  /** Does a job, and again if the login, the tab or the browser was lost under it. A crash repeats no write. */
  private async runSignedIn(session: RoleSession, job: RoleJob): Promise<JobReport["ending"]> {
    const { current, browser } = this;
    const { driver, login } = session;
    let isLost = false;
    for (const isRetry of [false, true]) {
      if (!(await this.isSignedIn(session, job, isLost))) return "login-lost";
      const [{ unauthorized }, held] = [this.traffic, current.report.held.length];
      current.report.observation = undefined;
      const failure = await this.surviving(driver, () => this.perform(driver, job, isRetry));
      const code = failure instanceof PagedeltaError ? failure.code : undefined;
      // A page, or a form on the way, that was held back is listed as such.
      // A download and a disabled button are what the app meant.
      const isHeld = (code === "unreachable" || code === "not-found") && current.report.held.length > held;
      const isMeant = isHeld || failure instanceof DownloadError || code === "disabled";
      current.report.action.error = failure && !isMeant ? withAdvice(failure).split("\n")[0] : undefined;
      if (failure instanceof PagedeltaError && !isHeld && !current.report.observation) {
        const refusal = { code: failure.code, message: failure.message.split("\n")[0] as string };
        current.report.observation = { ...NOTHING_SEEN, refusal };
      }
      current.report.isUnanswered = failure instanceof TimeLimitError;
      isLost = false;
      if (browser.connected && login.isInDoubt(unauthorized))
        await this.surviving(driver, async () => (isLost = await login.isLost()));
      // What a page shows to one who is signed out is no part of the role's map.
      if (isLost) current.report.sightings = [];
      if (browser.connected && !isLost && (isRetry || code !== "crashed")) return "done";
      if (!isLost && this.traffic.hasWritten) break;
    }
    // A login may run out once by chance, but not twice.
    if (!isLost) return "ends-browser";
    const { description, state } = job.cause;
    current.hold({ what: `${description}, once it had ended the login`, reason: "sign-out", state });
    return (await this.isSignedIn(session, job, true)) ? "ends-login" : "login-lost";
  }

  private async isSignedIn({ login }: RoleSession, job: RoleJob, wasLost: boolean): Promise<boolean> {
    if (wasLost) await login.forget();
    await this.prepareBrowser();
    let isIn = await login.join(job.home);
    if (!isIn && this.browser.hasCrashed) {
      await this.prepareBrowser();
      isIn = await login.join(job.home);
    }
    if (isIn && wasLost) this.current.report.renewals++;
    return isIn;
  }

  private async perform(driver: TabDriver, work: RoleJob, isRetry: boolean): Promise<void> {
    const { current: job, traffic, miner } = this;
    // The home page tells an app that is busy from one endpoint that is shut, and leaves nothing half done on the tab.
    if (work.again) {
      job.cause = { description: "open the start page" };
      await driver.load(work.home.url);
      if (isBusy(driver.view.page.status)) return;
    }
    job.cause = work.cause;
    if (work.kind === "cross-check") await driver.load(work.url);
    else if (work.kind === "replay") await this.replay(driver, work);
    else if (isFetch(work.queued)) await runFetch(job, driver, traffic, miner, work.queued);
    else await this.runTask(driver, work, work.again || isRetry);
  }

  private async replay(driver: TabDriver, { flow, timeout }: ReplayRequest): Promise<void> {
    const { current: job, files } = this;
    const steps = flow.steps.map((step) => withFiles(step, (name) => files.pathOf(name)));
    job.report.passed = !(await runFlow(driver, { ...flow, steps }, { timeout, signal: job.signal }));
  }

  private async runTask(driver: TabDriver, work: TaskWork, isRepeat: boolean): Promise<void> {
    const { current: job, safety } = this;
    const { config } = this.setup;
    const { queued } = work;
    const tracker = this.trackerOf(driver, queued.depth + 1, isRepeat, work.retry !== undefined);
    const otherUsers = otherUsersOf(config, job.role);
    const guard = new StepGuard(job, driver, safety, otherUsers, new Map(work.sent), config.isCompared);
    const effects = new EffectKeeper(job, driver, this.masker, queued, work.retry?.picture);
    await new TaskRunner(job, driver, tracker, guard, effects, work).perform();
    if (!this.traffic.hasWritten) return;
    // A way that fills a form would send that form again.
    const mayReopen = !queued.route.isPosted && queued.route.steps.every(({ action }) => action !== "fill");
    const direct = new StateNavigator(driver, { ...queued, route: { ...queued.route, via: undefined } }, false, guard);
    await effects.noteWrite(async (afresh) => mayReopen && direct.reach(afresh)).catch(unlessRefusal);
  }

  /** One broken page never ends a run. Gives what went wrong. */
  private async surviving(driver: TabDriver, work: () => Promise<unknown>): Promise<Error | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      this.current.signal.throwIfAborted();
      if (!isRefusal(error)) await driver.discard();
      return error instanceof Error ? error : new Error(String(error));
    }
  }
}

const withAdvice = (error: Error): string =>
  error instanceof TimeLimitError ? `${error.message} A higher --timeout gives it longer.` : error.message;
