import { urlOf } from "../../browser/address.js";
import { type Control, PagedeltaError } from "../../index.js";
import type { Masker } from "../../secrets/masker.js";
import { quote } from "../../snapshot/style.js";
import { goesBack, isPassword, nameOf, signsIn } from "../graph/labels.js";
import { wayOf, wayStepOf } from "../graph/way.js";
import type { PlannedStep } from "../protocol/plan.js";
import type { Home, RunConfig } from "../protocol/queue.js";
import type { WayStep } from "../protocol/result.js";
import type { CurrentJob } from "./current-job.js";
import type { GuardedBrowser } from "./guarded-browser.js";
import type { TabDriver } from "./tab-driver.js";
import type { TrafficRecorder } from "./traffic-recorder.js";

const USER_FIELD = /user|e-?mail|login|account|name|benutzer|identifi/i;

const takesText = (control: Control): boolean => control.role === "textbox" && control.enabled && !isPassword(control);

export interface LoginParts extends Pick<RunConfig, "startUrl" | "loginUrl"> {
  job: CurrentJob;
  browser: GuardedBrowser;
  traffic: TrafficRecorder;
  masker: Masker;
}

/** Signs a role in, notices when it no longer is, and signs it in again. */
export class Login {
  /** Known while the role is signed in. */
  private home: Home | undefined;
  /** Those of the latest sign-in. */
  private steps: WayStep[] = [];

  constructor(
    private readonly parts: LoginParts,
    private readonly role: RunConfig["roles"][number],
    private readonly driver: TabDriver,
  ) {}

  /** For the first lane of a run. Leaves the tab at the home page. */
  async begin(): Promise<Home> {
    const { parts, role } = this;
    await this.forget();
    try {
      await this.enter();
    } catch (error) {
      throw (error instanceof PagedeltaError && error.code === "unreachable" && this.heldStart()) || error;
    }
    const normal = this.signs(parts.traffic.unauthorized);
    if (role.saved && normal.includes("form"))
      parts.job.report.notes.push(
        `The saved login of ${role.name} seems to have expired: the start page asks to sign in.`,
      );
    parts.job.report.signIn = this.steps;
    this.home = { url: this.driver.view.page.url, normal: this.isExpected ? normal : [] };
    return this.home;
  }

  /** Signs in, unless that is done, and tells whether the home page then looks as it did to the first lane. */
  async join(home: Home): Promise<boolean> {
    if (this.home) return true;
    const { parts } = this;
    try {
      await this.enter();
      this.home = home;
      if (!this.isExpected || !(await this.isLost())) return true;
    } catch (error) {
      parts.job.signal.throwIfAborted();
      // With no login to lose, a start page that fails need not stop the task.
      if (!this.isExpected && parts.browser.connected) return this.driver.discard().then(() => true);
      if (parts.browser.connected)
        parts.job.report.notes.push(String((error as Error).message).split("\n")[0] as string);
    }
    await this.forget();
    return false;
  }

  async forget(): Promise<void> {
    this.home = undefined;
    await this.driver.discard(true);
  }

  /** `unauthorized` is the count of 401s from before the last task. */
  isInDoubt(unauthorized: number): boolean {
    return this.isExpected && this.signs(unauthorized).some((sign) => !this.home?.normal.includes(sign));
  }

  /** Asks the home page, since any other may have its own reasons to look so. */
  async isLost(): Promise<boolean> {
    const { unauthorized } = this.parts.traffic;
    await this.open((this.home as Home).url);
    return this.isInDoubt(unauthorized);
  }

  private get isExpected(): boolean {
    return this.role.password !== undefined || this.role.saved !== undefined;
  }

  private async enter(): Promise<void> {
    const { parts, role } = this;
    const { unauthorized } = parts.traffic;
    parts.job.cause = { description: "open the start page" };
    await this.open(parts.startUrl);
    if (role.password !== undefined && (!role.saved || this.signs(unauthorized).length > 0)) await this.signIn();
  }

  /** If a rule has held the start page back, that is why it could not be opened. */
  private heldStart(): PagedeltaError | undefined {
    const held = this.parts.job.report.held.find(({ what }) => what.startsWith("GET "));
    if (!held) return undefined;
    const advice = held.reason === "other-origin" ? "Start there, or pass --allow-origin" : "Start at another page";
    const place = quote(this.parts.masker.mask(held.what.slice("GET ".length)));
    return new PagedeltaError(
      "not-allowed",
      `The start leads to ${place}, which is held back (${held.reason}). ${advice}.`,
    );
  }

  private signs(unauthorized: number): string[] {
    const { controls } = this.driver.view;
    const offered = controls.some(signsIn);
    const asked =
      controls.filter(isPassword).length === 1 && (offered || /log-?in|sign[-_]?in/i.test(this.driver.view.page.url));
    return [offered && "offer", asked && "form", this.parts.traffic.unauthorized > unauthorized && "401"].filter(
      (sign) => sign !== false,
    );
  }

  private async signIn(): Promise<void> {
    const { parts } = this;
    const { cause } = parts.job;
    parts.job.cause = { description: "sign in" };
    parts.browser.signingIn = true;
    this.steps = [];
    try {
      await this.fillForm();
    } finally {
      parts.job.cause = cause;
      parts.browser.signingIn = false;
    }
  }

  private async fillForm(): Promise<void> {
    const { role } = this;
    const { loginUrl } = this.parts;
    const controls = (): Control[] => this.driver.view.controls;
    if (loginUrl)
      await this.open(loginUrl.startsWith("/") ? new URL(loginUrl, this.parts.startUrl).href : urlOf(loginUrl));
    const offer = controls().find(signsIn);
    if (!controls().some(isPassword) && offer && !offer.submits) await this.take({ action: "click", control: offer });

    const passwordAt = controls().findIndex(isPassword);
    const user =
      passwordAt < 0
        ? controls().find((control) => takesText(control) && USER_FIELD.test(nameOf(control)))
        : controls().slice(0, passwordAt).findLast(takesText);
    if (user) await this.take({ action: "fill", control: user, value: role.user });
    // Some forms ask for the password on a second page.
    if (user && passwordAt < 0) await this.submit(user);
    const password = controls().find(isPassword);
    if (!password) throw this.failure("no password field was found. Pass --login-url, or a saved login");
    await this.take({ action: "fill", control: password, value: role.password });
    await this.submit(password);
    if (this.driver.find(password))
      throw this.failure("the form still asks for the password. Check the user name and the password");
  }

  private submit(field: Control): Promise<unknown> {
    const { controls } = this.driver.view;
    const buttons = controls
      .slice(controls.findIndex(({ ref }) => ref === field.ref))
      .filter((control) => control.role === "button" && !goesBack(control));
    const button =
      buttons.find(signsIn) ??
      buttons.find(({ submits }) => submits) ??
      buttons.find((control) => !/show|reveal/i.test(nameOf(control)));
    return this.take(
      button ? { action: "click", control: button } : { action: "press", control: field, value: "Enter" },
    );
  }

  /** Like `take`, it gives the page all the time that the run's pace costs, as a half-loaded one would look signed out. */
  private async open(url: string): Promise<void> {
    await this.driver.load(url);
    if (this.driver.isHeldUp) await this.driver.linger();
  }

  private async take(step: PlannedStep): Promise<void> {
    const isSecret = step.action === "fill" && step.value === this.role.password;
    if (this.steps.length === 0) this.steps.push(...wayOf({ url: this.driver.view.page.url, steps: [] }));
    this.steps.push(wayStepOf(step, isSecret ? "PASSWORD" : undefined));
    await this.driver.take(step);
    if (this.driver.isHeldUp) await this.driver.linger();
  }

  private failure(cause: string): PagedeltaError {
    const place = quote(this.parts.masker.mask(this.driver.view.page.url));
    return new PagedeltaError("not-signed-in", `Cannot sign in as ${quote(this.role.name)} at ${place}: ${cause}.`);
  }
}
