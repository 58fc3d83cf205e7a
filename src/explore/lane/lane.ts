import { PagedeltaError } from "../../index.js";
import { within } from "../../internal.js";
import type { Job, JobReport, RunConfig } from "../protocol/queue.js";
import { isReachable } from "../protocol/task.js";
import { type Commons, Kit } from "./kit.js";
import { Login } from "./login.js";
import { isRefusal } from "./state-navigator.js";
import { StateTracker } from "./state-tracker.js";
import { TabDriver } from "./tab-driver.js";
import { awaitLateContent, TaskRunner } from "./task-runner.js";
import { isBusy } from "./traffic-recorder.js";

/** A browser that does not confirm its closing is killed by Playwright, at the latest when the process ends. */
const CLOSE_MS = 5000;

/** A job for a role that has entered. */
type RoleJob = Exclude<Job, { kind: "enter" }>;

/** One role's context in a lane. */
interface RoleSession {
  driver: TabDriver;
  login: Login;
}

/** Does one job at a time in a browser of its own, where each role has a context and a login. It keeps no map. */
export class Lane {
  private readonly kit: Kit;
  private readonly sessions = new Map<string, RoleSession>();

  constructor(commons: Commons) {
    this.kit = new Kit(commons);
  }

  /** Whether it can do a job from where it stands. */
  isPlacedFor(job: Job): boolean {
    const driver = this.sessions.get(job.role)?.driver;
    return job.kind === "task" && driver !== undefined && isReachable(job.queued, driver.tabState);
  }

  /** Throws only if it is aborted, or gets no browser. */
  async do(job: Job, signal: AbortSignal): Promise<JobReport> {
    const { kit } = this;
    kit.signal = signal;
    kit.limiter.gap = job.gap;
    if (kit.role !== job.role) await this.sessions.get(kit.role)?.driver.discard();
    kit.role = job.role;
    const session = this.sessionOf(job.role);
    await this.prepareBrowser();
    if (job.kind === "enter") await this.enter(session, job);
    else kit.report.ending = await this.runTask(session, job);
    await session.driver.account();
    signal.throwIfAborted();
    return { ...kit.takeReport(), tabState: session.driver.tabState };
  }

  async close(): Promise<void> {
    this.kit.files.remove();
    await within(CLOSE_MS, this.kit.browser.close());
  }

  private sessionOf(name: string): RoleSession {
    const role = this.kit.config.roles.find((one) => one.name === name) as RunConfig["roles"][number];
    const driver = this.sessions.get(name)?.driver ?? new TabDriver(this.kit, role);
    const session = this.sessions.get(name) ?? { driver, login: new Login(this.kit, role, driver) };
    this.sessions.set(name, session);
    return session;
  }

  private async prepareBrowser(): Promise<void> {
    const { browser, report } = this.kit;
    if (browser.hasCrashed) {
      report.notes.push("The browser crashed, and was started again.");
      for (const { login } of this.sessions.values()) await login.forget();
    }
    await browser.prepare();
  }

  private async enter({ driver, login }: RoleSession, { again }: Job): Promise<void> {
    const { kit } = this;
    try {
      kit.report.home = await login.begin();
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      kit.report.failure = { code: error.code, message: error.message };
      return;
    }
    const tracker = new StateTracker(kit, driver, 0, again);
    await tracker.arrive(undefined, "address", false);
    await this.surviving(driver, () => awaitLateContent(kit, driver, tracker));
  }

  /** Does a job, and again if the login, the tab or the browser was lost under it. */
  private async runTask(session: RoleSession, job: RoleJob): Promise<JobReport["ending"]> {
    const { kit } = this;
    const { driver, login } = session;
    let isLost = false;
    for (const isRetry of [false, true]) {
      if (!(await this.isSignedIn(session, job, isLost))) return "login-lost";
      const { unauthorized } = kit.traffic;
      const isSignedOut = (): boolean => login.isInDoubt(unauthorized);
      const began = Date.now();
      const failure = await this.surviving(driver, () => this.perform(driver, job, isRetry, isSignedOut));
      kit.report.ms = Date.now() - began;
      kit.report.effect.error = failure?.message.split("\n")[0];
      isLost = false;
      if (kit.browser.connected && isSignedOut())
        await this.surviving(driver, async () => (isLost = await login.isLost()));
      const hasCrashed = failure instanceof PagedeltaError && failure.code === "crashed";
      if (kit.browser.connected && !isLost && (isRetry || !hasCrashed)) return "done";
    }
    // A login may run out once by chance, but not twice.
    if (!isLost) return "ends-browser";
    kit.hold(`${job.cause.description}, once it had ended the login`, "sign-out", job.cause.state);
    return (await this.isSignedIn(session, job, true)) ? "ends-login" : "login-lost";
  }

  private async isSignedIn({ login }: RoleSession, job: RoleJob, wasLost: boolean): Promise<boolean> {
    if (wasLost) await login.forget();
    await this.prepareBrowser();
    let isIn = await login.join(job.home);
    if (!isIn && this.kit.browser.hasCrashed) {
      await this.prepareBrowser();
      isIn = await login.join(job.home);
    }
    if (isIn && wasLost) this.kit.report.renewals++;
    return isIn;
  }

  private async perform(driver: TabDriver, job: RoleJob, isRetry: boolean, isSignedOut: () => boolean): Promise<void> {
    const { kit } = this;
    // The home page tells an app that is busy from one endpoint that is shut, and leaves nothing half done on the tab.
    if (job.again) {
      kit.traffic.cause = { description: "open the start page" };
      await driver.load(job.home.url);
      if (isBusy(driver.view.page.status)) return;
    }
    kit.traffic.cause = job.cause;
    if (job.kind === "cross-check") await driver.load(job.url);
    else {
      const tracker = new StateTracker(kit, driver, job.queued.depth + 1, job.again || isRetry);
      await new TaskRunner(kit, driver, tracker, job, isSignedOut).perform();
    }
  }

  /** One broken page never ends a run. Gives what went wrong. */
  private async surviving(driver: TabDriver, work: () => Promise<unknown>): Promise<Error | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      this.kit.signal.throwIfAborted();
      if (!isRefusal(error)) await driver.discard();
      return error instanceof Error ? error : new Error(String(error));
    }
  }
}
