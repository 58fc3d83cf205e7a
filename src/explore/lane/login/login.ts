import { type Control, PagedeltaError } from "../../../index.js";
import type { StoredStep } from "../../../model/step.js";
import type { Masker } from "../../../secrets/masker.js";
import { quote } from "../../../snapshot/style.js";
import { isPassword, signatureOf, signsIn } from "../../graph/labels.js";
import { destinationOf } from "../../graph/patterns.js";
import type { Home, RoleConfig, RunConfig } from "../../protocol/queue.js";
import { canSignIn } from "../../protocol/run-config.js";
import type { Safety } from "../../safety/rules.js";
import { SignInRequests } from "../../safety/sign-in-requests.js";
import type { CurrentJob } from "../current-job.js";
import type { TrafficRecorder } from "../network/traffic-recorder.js";
import { unlessRefusal } from "../state-navigator.js";
import type { TabDriver } from "../tab/tab-driver.js";
import { codeFieldsIn, PASSWORD_FIELD, signInFormsIn, textFieldsOf } from "./fields.js";
import { signInByFlow } from "./flow-sign-in.js";
import { FormSignIn, SignInFault } from "./form-sign-in.js";
import { hasLoneField, type Sight, verdictOn } from "./verdict.js";

/** Of a small home page, this many links are followed to see whether the app has let the user in. */
const LINKS_TRIED = 4;

/** Signs a role in, notices when it no longer is, and signs it in again. */
export class Login {
  /** Known while the role is signed in. */
  private home: Home | undefined;
  /** Those of the latest sign-in. */
  private steps: StoredStep[] = [];
  /** The controls at which the role signed in, by the page that they were on. */
  private met: Control[][] = [];
  private isUnsure = false;
  /** The start page has the form even after a sign-in. */
  private startAsks = false;
  /** A sign-in has been seen to outlast a load, so the next need not be tested for that. */
  private isLasting = false;
  private readonly requests = new SignInRequests();

  constructor(
    private readonly config: RunConfig,
    private readonly role: RoleConfig,
    private readonly driver: TabDriver,
    private readonly job: CurrentJob,
    private readonly traffic: TrafficRecorder,
    private readonly safety: Safety,
    private readonly masker: Masker,
  ) {}

  /** For the first lane of a run. Leaves the tab at the home page. */
  async begin(): Promise<Home> {
    await this.forget();
    const normal = await this.enter().catch((error: unknown) => {
      throw (error instanceof PagedeltaError && error.code === "unreachable" && this.heldStart()) || error;
    });
    this.job.report.signIn = this.steps;
    this.home = { url: this.driver.view.page.url, normal, isUnsure: this.isUnsure };
    return this.home;
  }

  /** Signs in, unless that is done, and tells whether the home page then looks as it did to the first lane. */
  async join(home: Home): Promise<boolean> {
    if (this.home) return true;
    try {
      const signs = await this.enter();
      this.home = home;
      this.safety.homePages.add(home.url.replace(/#.*/s, ""));
      if (signs.every((sign) => home.normal.includes(sign)) && !(this.role.saved && (await this.isLost()))) return true;
    } catch (error) {
      this.job.signal.throwIfAborted();
      // With no login to lose, a start page that fails need not stop the task.
      if (!this.isExpected && this.driver.hasBrowser) return this.driver.discard().then(() => true);
      if (this.driver.hasBrowser) this.job.report.notes.push(String((error as Error).message).split("\n")[0] as string);
    }
    await this.forget();
    return false;
  }

  /** Drops the role's cookies and storage. A role with no login then needs no start page before its next task. */
  async startOver(): Promise<void> {
    const { home } = this;
    await this.forget();
    if (!this.isExpected) this.home = home;
  }

  async forget(): Promise<void> {
    this.home = undefined;
    this.driver.afterLoad = undefined;
    await this.driver.discard(true);
  }

  /** `unauthorized` is the count of 401s from before the last task. */
  isInDoubt(unauthorized: number): boolean {
    return this.isExpected && this.signs(unauthorized).some((sign) => !this.home?.normal.includes(sign));
  }

  /** Asks the home page, since any other may have its own reasons to look so. */
  async isLost(): Promise<boolean> {
    const { unauthorized } = this.traffic;
    await this.driver.open((this.home as Home).url);
    return this.isInDoubt(unauthorized);
  }

  private get canSignIn(): boolean {
    return canSignIn(this.role);
  }

  private get isExpected(): boolean {
    return this.canSignIn || this.role.saved !== undefined;
  }

  /** A sign-in that fails while writes are withheld is tried again with those, as an exchange of tokens needs. */
  private async enter(): Promise<string[]> {
    const { requests, job } = this;
    const known = job.report.held.length;
    const signs = await this.enterOnce().catch((error: unknown) => {
      if (!(error instanceof PagedeltaError && error.code === "not-signed-in" && requests.widen())) throw error;
    });
    if (signs && !(this.isUnsure && this.startAsks && requests.widen())) {
      requests.settle();
      return signs;
    }
    job.report.held.splice(known);
    await this.forget();
    return this.enter();
  }

  /** Gives the signs of being signed out that the home page shows all the same. */
  private async enterOnce(): Promise<string[]> {
    const { role, driver } = this;
    const { unauthorized } = this.traffic;
    this.job.cause = { description: "open the start page" };
    this.job.situation.isSignedOut = this.canSignIn && !role.saved;
    await driver.open(this.config.startUrl).finally(() => (this.job.situation.isSignedOut = false));
    if (!this.isExpected) return [];
    if (this.canSignIn && (!role.saved || this.signs(unauthorized).length > 0)) return this.signInAndVerify();
    if (this.asks) throw this.failure("the start page asks to sign in, so the saved login has expired. Save it again");
    return this.signs(this.traffic.unauthorized);
  }

  /** Leaves the tab at the home page: where the sign-in has led, unless that page cannot be loaded again. */
  private async signInAndVerify(): Promise<string[]> {
    const { driver, config, traffic, safety } = this;
    let signs: string[] = [];
    const visit = async (url: string): Promise<Sight> => {
      const { unauthorized } = traffic;
      await driver.open(url);
      signs = this.signs(unauthorized);
      return this.sight;
    };
    const before = this.sight;
    const mayBeInMemory = await this.signIn();
    const landing = this.sight;
    safety.homePages.add(landing.url.replace(/#.*/s, ""));
    if (this.isLasting && !landing.asks) return this.signs(traffic.unauthorized);
    const start = await visit(config.startUrl);
    this.startAsks = start.asks;
    if (!start.asks) this.met.push(before.controls.filter((control) => !this.shows([control])));
    const again = start.url === landing.url ? start : await visit(landing.url);
    const verdict = verdictOn({ startUrl: config.startUrl, before, landing, start, again, mayBeInMemory });
    if (verdict !== "refused" && again.asks && start.asks) driver.afterLoad = (url) => this.signInAgain(url);
    if (verdict !== "refused" && again.asks) await visit(start.asks ? landing.url : config.startUrl);
    const home = this.sight;
    this.isUnsure = verdict === "unsure" && !(await this.leadsIn(home, before));
    if (verdict === "refused" || (this.isUnsure && hasLoneField(landing)))
      throw this.failure(
        "the app took the password, and still does not let the user in. Check it, or pass --login or a saved login",
      );
    this.isLasting = !again.asks && !this.isUnsure;
    return signs;
  }

  /** Whether a link of a small home page leads to a page for users only. Leaves the tab at the home page. */
  private async leadsIn(home: Sight, before: Sight): Promise<boolean> {
    const { driver, safety } = this;
    const context = { ...home, lines: driver.outline.lines, question: "", otherUsers: [] };
    const isNew = ({ href }: Control): boolean =>
      ![undefined, home.url].includes(destinationOf(href, home.url)) &&
      !before.controls.some((one) => one.href === href);
    const links = home.controls.filter(
      (control) => isNew(control) && !safety.ofStep({ action: "click", control }, context),
    );
    for (const control of links.slice(0, LINKS_TRIED)) {
      await driver.take({ action: "click", control }).catch(unlessRefusal);
      const page = this.sight;
      const isOpen = page.url !== home.url && !page.asks && !hasLoneField(page) && (driver.view.page.status ?? 0) < 400;
      // An app that draws its pages by script gives a stranger the same markup, but shows its menu only to a user.
      const hasMenu = page.controls.some(({ href }) => links.some((link) => link.href === href));
      const isForUsers = isOpen && (hasMenu || (await this.turnsStrangersAway(page.url)));
      await driver.open(home.url);
      // The link may have signed out, in words that no table has.
      if (this.asks) await this.signIn();
      if (isForUsers) return true;
    }
    return false;
  }

  private async turnsStrangersAway(url: string): Promise<boolean> {
    const { job, traffic } = this;
    const cause = { description: "ask as a stranger" };
    const own = job.cause;
    job.cause = cause;
    const reply = await this.driver.fetch(url, "omit").finally(() => (job.cause = own));
    traffic.forget(cause);
    return (
      reply !== undefined && (reply.status >= 400 || reply.url !== url.split("#")[0] || PASSWORD_FIELD.test(reply.text))
    );
  }

  private get sight(): Sight {
    return { url: this.driver.view.page.url, controls: this.driver.view.controls, asks: this.asks };
  }

  /** For an app that keeps its token in memory, and so asks after each load. */
  private async signInAgain(url: string): Promise<void> {
    const { driver } = this;
    if (this.signs(this.traffic.unauthorized).length === 0) return;
    const { afterLoad } = driver;
    driver.afterLoad = undefined;
    try {
      await this.signIn();
      await driver.routeWithin(url);
    } finally {
      driver.afterLoad = afterLoad;
    }
  }

  /** Tells whether the login may live in the document alone. */
  private async signIn(): Promise<boolean> {
    const { driver, role, job, config } = this;
    const { cause, situation, signal } = job;
    job.cause = { description: "sign in" };
    situation.signingIn = role.recorded ? "flow" : this.requests;
    try {
      if (role.recorded) {
        this.steps = await signInByFlow(driver, role.recorded, new URL(config.startUrl).origin, signal);
        if (this.asks || codeFieldsIn(driver.view.controls).length > 0)
          throw new SignInFault("the flow has ended, and the app still asks to sign in. Check its secrets");
        return true;
      }
      const form = new FormSignIn(driver, role, config, this.requests, signal);
      await form.run();
      [this.steps, this.met] = [form.steps, form.met];
      return !form.hasLoaded;
    } catch (error) {
      throw error instanceof SignInFault ? this.failure(error.message) : error;
    } finally {
      job.cause = cause;
      situation.signingIn = undefined;
    }
  }

  /** Whether the form at which the role signed in is back. Where none is known, any sign-in form counts. */
  private get asks(): boolean {
    const own = this.met.filter(
      (controls) => controls.some(isPassword) || controls.some(({ autocomplete }) => autocomplete === "username"),
    );
    if (own.length > 0) return own.some((controls) => this.shows(controls));
    return signInFormsIn(this.driver.outline.controls).some((form) => {
      const fields = textFieldsOf(form);
      return fields.length > 1 && !fields.some((field) => isPassword(field) && field.value);
    });
  }

  private shows(controls: Control[]): boolean {
    const present = new Set(this.driver.outline.controls.map(signatureOf));
    return controls.length > 0 && controls.every((control) => present.has(signatureOf(control)));
  }

  private signs(unauthorized: number): string[] {
    const isOffered = this.driver.view.controls.some(signsIn) || this.met.some((controls) => this.shows(controls));
    const signs = [isOffered && "offer", this.asks && "form", this.traffic.unauthorized > unauthorized && "401"];
    return signs.filter((sign) => sign !== false);
  }

  /** If a rule has held the start page back, that is why it could not be opened. */
  private heldStart(): PagedeltaError | undefined {
    const held = this.job.report.held.find(({ what }) => what.startsWith("GET "));
    if (!held) return undefined;
    const advice = held.reason === "other-origin" ? "Start there, or pass --allow-origin" : "Start at another page";
    const place = quote(this.masker.mask(held.what.slice("GET ".length)));
    const cause = `The start leads to ${place}, which is held back (${held.reason}).`;
    return new PagedeltaError("not-allowed", `${cause} ${advice}.`);
  }

  private failure(cause: string): PagedeltaError {
    const { masker, job } = this;
    const withheld = job.report.held.find(({ reason }) => reason === "write");
    const hint = withheld && ` The page may need ${masker.mask(withheld.what)}, which was withheld: see --allow-write.`;
    const attempt = `as ${quote(this.role.name)} at ${quote(masker.mask(this.driver.view.page.url))}`;
    return new PagedeltaError("not-signed-in", `Cannot sign in ${attempt}: ${masker.mask(cause)}.${hint ?? ""}`);
  }
}
