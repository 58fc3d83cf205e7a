import { PagedeltaError } from "../../index.js";
import { within } from "../../internal.js";
import { isAtHand } from "../errand.js";
import type { Brief, Job, Report } from "../queue.js";
import { Driver } from "./driver.js";
import { type Commons, Kit } from "./kit.js";
import { Login } from "./login.js";
import { awaitLateContent, Performer } from "./performer.js";
import { Scout } from "./scout.js";
import { isBusy } from "./traffic.js";
import { isRefusal } from "./wayfinder.js";

/** A browser that does not confirm its closing is killed by Playwright, at the latest when the process ends. */
const CLOSE_MS = 5000;

/** A job for a role that has entered. */
type Chore = Exclude<Job, { kind: "enter" }>;

/** One role's context in a lane. */
interface Visit {
  driver: Driver;
  login: Login;
}

/** Does one job at a time in a browser of its own, where each role has a context and a login. It keeps no map. */
export class Lane {
  private readonly kit: Kit;
  private readonly visits = new Map<string, Visit>();

  constructor(commons: Commons) {
    this.kit = new Kit(commons);
  }

  /** Whether it can do a job from where it stands. */
  isPlacedFor(job: Job): boolean {
    const driver = this.visits.get(job.role)?.driver;
    return job.kind === "errand" && driver !== undefined && isAtHand(job.errand, driver.stance);
  }

  /** Throws only if it is aborted, or gets no browser. */
  async do(job: Job, signal: AbortSignal): Promise<Report> {
    const { kit } = this;
    kit.signal = signal;
    kit.gate.gap = job.gap;
    if (kit.role !== job.role) await this.visits.get(kit.role)?.driver.discard();
    kit.role = job.role;
    const visit = this.visitOf(job.role);
    await this.prepareBrowser();
    if (job.kind === "enter") await this.enter(visit, job);
    else kit.report.ending = await this.attend(visit, job);
    await visit.driver.account();
    signal.throwIfAborted();
    return { ...kit.takeReport(), stance: visit.driver.stance };
  }

  async close(): Promise<void> {
    this.kit.files.remove();
    await within(CLOSE_MS, this.kit.browser.close());
  }

  private visitOf(name: string): Visit {
    const role = this.kit.brief.roles.find((one) => one.name === name) as Brief["roles"][number];
    const driver = this.visits.get(name)?.driver ?? new Driver(this.kit, role);
    const visit = this.visits.get(name) ?? { driver, login: new Login(this.kit, role, driver) };
    this.visits.set(name, visit);
    return visit;
  }

  private async prepareBrowser(): Promise<void> {
    const { browser, report } = this.kit;
    if (browser.hasCrashed) {
      report.notes.push("The browser crashed, and was started again.");
      for (const { login } of this.visits.values()) await login.forget();
    }
    await browser.prepare();
  }

  private async enter({ driver, login }: Visit, { again }: Job): Promise<void> {
    const { kit } = this;
    try {
      kit.report.home = await login.begin();
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      kit.report.failure = { code: error.code, message: error.message };
      return;
    }
    const scout = new Scout(kit, driver, 0, again);
    await scout.arrive(undefined, "address", false);
    await this.surviving(driver, () => awaitLateContent(kit, driver, scout));
  }

  /** Does a job, and again if the login, the tab or the browser was lost under it. */
  private async attend(visit: Visit, job: Chore): Promise<Report["ending"]> {
    const { kit } = this;
    const { driver, login } = visit;
    let isLost = false;
    for (const isRetry of [false, true]) {
      if (!(await this.isSignedIn(visit, job, isLost))) return "login-lost";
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
    return (await this.isSignedIn(visit, job, true)) ? "ends-login" : "login-lost";
  }

  private async isSignedIn({ login }: Visit, job: Chore, wasLost: boolean): Promise<boolean> {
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

  private async perform(driver: Driver, job: Chore, isRetry: boolean, isSignedOut: () => boolean): Promise<void> {
    const { kit } = this;
    // The home page tells an app that is busy from one endpoint that is shut, and leaves nothing half done on the tab.
    if (job.again) {
      kit.traffic.cause = { description: "open the start page" };
      await driver.load(job.home.url);
      if (isBusy(driver.sight.page.status)) return;
    }
    kit.traffic.cause = job.cause;
    if (job.kind === "cross-check") await driver.load(job.url);
    else {
      const scout = new Scout(kit, driver, job.errand.depth + 1, job.again || isRetry);
      await new Performer(kit, driver, scout, job, isSignedOut).perform();
    }
  }

  /** One broken page never ends a run. Gives what went wrong. */
  private async surviving(driver: Driver, work: () => Promise<unknown>): Promise<Error | undefined> {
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
