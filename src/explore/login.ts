import { type Control, PagedeltaError, quote, urlOf } from "../index.js";
import type { Driver } from "./driver.js";
import type { Role } from "./options.js";
import type { Run } from "./run.js";
import { goesBack, isPassword, nameOf, signsIn } from "./wording.js";

const USER_FIELD = /user|e-?mail|login|account|name|benutzer|identifi/i;

const takesText = (control: Control): boolean => control.role === "textbox" && control.enabled && !isPassword(control);

/** Signs a role in, notices when it no longer is, and signs it in again. */
export class Login {
  renewals = 0;
  /** Where signing in led. */
  home: string;
  /** Which signs of being signed out the home page shows even to one who is signed in. */
  private normal: string[] = [];

  constructor(
    private readonly run: Run,
    private readonly role: Role,
    private readonly driver: Driver,
  ) {
    this.home = run.startUrl;
  }

  get expected(): boolean {
    return this.role.password !== undefined || this.role.storageState !== undefined;
  }

  /** Leaves the tab at the home page. */
  async begin(): Promise<void> {
    const { run, role, driver } = this;
    await driver.load(run.startUrl);
    if (role.password !== undefined && (!role.storageState || this.signs(run.traffic.unauthorized).length > 0))
      await this.signIn();
    else if (role.storageState && this.signs(run.traffic.unauthorized).includes("form"))
      run.notes.add(`The saved login of ${role.name} seems to have expired: the start page asks to sign in.`);
    this.home = driver.sight.page.url;
    this.normal = this.signs(run.traffic.unauthorized);
  }

  /** `unauthorized` is the count of 401s from before the last task. */
  isInDoubt(unauthorized: number): boolean {
    return this.expected && this.signs(unauthorized).some((sign) => !this.normal.includes(sign));
  }

  /** Asks the home page, since any other may have its own reasons to look so. */
  async isLost(): Promise<boolean> {
    const { unauthorized } = this.run.traffic;
    await this.driver.load(this.home);
    return this.isInDoubt(unauthorized);
  }

  /** Tells whether it worked. */
  async renew(): Promise<boolean> {
    await this.driver.discard(true);
    try {
      await this.driver.load(this.run.startUrl);
      if (this.role.password !== undefined) await this.signIn();
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      this.run.notes.add(error.message);
      return false;
    }
    if (await this.isLost()) return false;
    if (this.expected) this.renewals++;
    return true;
  }

  private signs(unauthorized: number): string[] {
    const { controls } = this.driver.sight;
    const offered = controls.some(signsIn);
    const asked =
      controls.filter(isPassword).length === 1 && (offered || /log-?in|sign[-_]?in/i.test(this.driver.sight.page.url));
    return [offered && "offer", asked && "form", this.run.traffic.unauthorized > unauthorized && "401"].filter(
      (sign) => sign !== false,
    );
  }

  private async signIn(): Promise<void> {
    const { run } = this;
    const { cause } = run.traffic;
    run.traffic.cause = { description: "sign in" };
    run.browser.signingIn = true;
    try {
      await this.fillForm();
    } finally {
      run.traffic.cause = cause;
      run.browser.signingIn = false;
    }
  }

  private async fillForm(): Promise<void> {
    const { driver, role } = this;
    const { loginUrl } = this.run.settings;
    const controls = (): Control[] => driver.sight.controls;
    if (loginUrl)
      await driver.load(loginUrl.startsWith("/") ? new URL(loginUrl, this.run.startUrl).href : urlOf(loginUrl));
    const offer = controls().find(signsIn);
    if (!controls().some(isPassword) && offer && !offer.submits) await driver.take({ action: "click", control: offer });

    const passwordAt = controls().findIndex(isPassword);
    const user =
      passwordAt < 0
        ? controls().find((control) => takesText(control) && USER_FIELD.test(nameOf(control)))
        : controls().slice(0, passwordAt).findLast(takesText);
    if (user) await driver.take({ action: "fill", control: user, value: role.user });
    // Some forms ask for the password on a second page.
    if (user && passwordAt < 0) await this.submit(user);
    const password = controls().find(isPassword);
    if (!password) throw this.failure("no password field was found. Pass --login-url, or a saved login");
    await driver.take({ action: "fill", control: password, value: role.password });
    await this.submit(password);
    if (driver.find(password))
      throw this.failure("the form still asks for the password. Check the user name and the password");
  }

  private submit(field: Control): Promise<unknown> {
    const { controls } = this.driver.sight;
    const buttons = controls
      .slice(controls.findIndex(({ ref }) => ref === field.ref))
      .filter((control) => control.role === "button" && !goesBack(control));
    const button =
      buttons.find(signsIn) ??
      buttons.find(({ submits }) => submits) ??
      buttons.find((control) => !/show|reveal/i.test(nameOf(control)));
    return this.driver.take(
      button ? { action: "click", control: button } : { action: "press", control: field, value: "Enter" },
    );
  }

  private failure(cause: string): PagedeltaError {
    const place = quote(this.run.redactor.text(this.driver.sight.page.url));
    return new PagedeltaError("not-signed-in", `Cannot sign in as ${quote(this.role.name)} at ${place}: ${cause}.`);
  }
}
