import { setTimeout as sleep } from "node:timers/promises";
import { urlOf } from "../../../browser/navigation/address.js";
import type { Control, Outcome } from "../../../index.js";
import type { StoredStep } from "../../../model/step.js";
import { timeToNextCode, typedFor } from "../../../secrets/one-time-code.js";
import { quote } from "../../../snapshot/style.js";
import { type Form, givenFor, takesText } from "../../graph/forms.js";
import { isPassword, labelOf, signsIn } from "../../graph/labels.js";
import { wayOf, wayStepOf } from "../../graph/way.js";
import type { TaskStep } from "../../protocol/plan.js";
import type { RoleConfig, RunConfig } from "../../protocol/queue.js";
import type { SignInRequests } from "../../safety/sign-in-requests.js";
import { isRefusal, unlessRefusal } from "../state-navigator.js";
import type { TabDriver } from "../tab/tab-driver.js";
import {
  answersToNotice,
  codeFieldsIn,
  offerIn,
  signInFormsIn,
  textFieldsOf,
  userFieldOf,
  userFormIn,
} from "./fields.js";

/** Of a notice's buttons, and of those after a field that is in no form. */
const BUTTONS_TRIED = 4;
const REFUSALS = [400, 401, 403, 422, 423, 429];

/** Says why a sign-in cannot go on, in words that follow a colon. */
export class SignInFault extends Error {}

/** One sign-in with a user's name, a password and perhaps a one-time code, from where the tab stands. */
export class FormSignIn {
  readonly steps: StoredStep[] = [];
  /** The control that led to the form, and the fields that were filled, by the page that they were on. */
  readonly met: Control[][] = [];
  /** Whether the app has answered a form with a new document. */
  hasLoaded = false;
  /** The refs of the buttons that were pressed to close a notice. */
  private readonly answers = new Set<string>();

  constructor(
    private readonly driver: TabDriver,
    private readonly role: RoleConfig,
    private readonly config: Pick<RunConfig, "startUrl" | "loginUrl" | "values">,
    private readonly requests: SignInRequests,
    private readonly signal: AbortSignal,
  ) {}

  async run(): Promise<void> {
    this.requests.begin();
    await this.goToForm();
    const first = this.signInForm ? undefined : userFormIn(this.controls);
    if (first) await this.send(first);
    const form = this.signInForm;
    if (!form) throw new SignInFault("no sign-in form was found. Pass --login-url, --login or a saved login");
    const { requests } = await this.send(form);
    const wasThere = (control: Control): boolean => form.fields.some(({ ref }) => ref === control.ref);
    // Some forms keep their fields, and add one for the code.
    const asksForCode = codeFieldsIn(this.driver.view.controls).some((field) => !wasThere(field));
    if (asksForCode) await this.sendCode();
    const { status = 0 } = requests.find(({ method }) => method !== "GET") ?? {};
    if (!asksForCode && REFUSALS.includes(status))
      throw new SignInFault(`the app answers ${status}. Check the user name and the password`);
    if (this.controls.some((control) => isPassword(control) && wasThere(control)))
      throw new SignInFault("the form still asks for the password. Check the user name and the password");
  }

  /** Those behind a notice too. */
  private get controls(): Control[] {
    return this.driver.outline.controls;
  }

  private get signInForm(): Form | undefined {
    const [form, ...others] = signInFormsIn(this.controls);
    // A page may have one form twice, as in its header.
    const namesOf = ({ fields, senders }: Form): string => String([...fields, ...senders].map(labelOf));
    if (form && others.some((other) => namesOf(other) !== namesOf(form)))
      throw new SignInFault(
        "several forms ask for a password, and their markup does not say which signs in. Pass --login",
      );
    return form;
  }

  private get isBehindNotice(): boolean {
    const { controls, dialogs } = this.driver.outline;
    const hasWayIn = controls.some(takesText) || controls.some(isPassword) || offerIn(controls) !== undefined;
    return dialogs.some(({ modal }) => modal) && !hasWayIn;
  }

  private async goToForm(): Promise<void> {
    const { loginUrl, startUrl } = this.config;
    if (loginUrl) await this.driver.open(loginUrl.startsWith("/") ? new URL(loginUrl, startUrl).href : urlOf(loginUrl));
    // What a modal notice covers is not read.
    for (let tries = 0; tries < BUTTONS_TRIED && this.isBehindNotice; tries++) await this.answerNotice(undefined);
    const isThere = signInFormsIn(this.controls).some(
      ({ fields, senders }) =>
        senders.some(signsIn) || fields.some(({ autocomplete }) => autocomplete?.includes("current-password")),
    );
    // A form that does not say what it is for may register, while a link beside it signs in.
    const offer = isThere || (loginUrl && this.signInForm) ? undefined : offerIn(this.controls);
    if (!offer) return;
    this.met.push([offer]);
    await this.take({ action: "click", control: offer });
  }

  private async send(form: Form): Promise<Outcome> {
    const { user, password, otp } = this.role;
    const fields = textFieldsOf(form);
    const [code] = codeFieldsIn(fields.filter(({ autocomplete }) => autocomplete?.includes("one-time-code")));
    const given = (field: Control): string | undefined => givenFor(field, this.config.values);
    const plain = fields.filter((field) => !isPassword(field) && field !== code);
    const userField = userFieldOf(
      plain.filter((field) => plain.length === 1 || [undefined, user].includes(given(field))),
    );
    this.met.push(fields);
    for (const control of form.fields) {
      const own = isPassword(control) ? password : control === userField ? user : control === code ? otp : undefined;
      const value = own ?? given(control);
      const secret = isPassword(control) ? "PASSWORD" : control === code ? "OTP" : undefined;
      if (value !== undefined && (fields.includes(control) || control.tag === "select"))
        await this.take(
          { action: control.tag === "select" ? "select" : "fill", control, value, replaces: !own },
          secret,
        );
      else if (fields.includes(control) && control.required && !control.value)
        throw new SignInFault(
          `the form also asks for ${quote(labelOf(control))}. Give it in --values, or pass --login`,
        );
    }
    return this.submit(fields.findLast(isPassword) ?? (fields.at(-1) as Control));
  }

  private async sendCode(): Promise<void> {
    const { otp } = this.role;
    if (otp === undefined)
      throw new SignInFault(
        "the app asks for a one-time code. Set PAGEDELTA_OTP to the account's otpauth:// URL, or pass a saved login",
      );
    const asked = (): Control[] => codeFieldsIn(this.driver.view.controls);
    for (const isRetry of [false, true]) {
      // An app takes each code once, and another lane may have used this one.
      if (isRetry) await sleep(timeToNextCode(otp), undefined, { signal: this.signal });
      const [field, box] = asked() as [Control, Control?];
      const outcome = await this.take({ action: box ? "type" : "fill", control: field, value: otp }, "OTP");
      if (outcome.requests.length === 0 && asked().length > 0) await this.submit(asked().at(-1) as Control);
      if (asked().length === 0) return;
    }
    throw new SignInFault("the app refuses the one-time code. Check the otpauth:// URL and this machine's clock");
  }

  /** Outside a form nothing says which button sends a field, so Enter and the buttons after it are tried in turn. */
  private async submit(field: Control): Promise<Outcome> {
    const after = this.controls.slice(this.controls.findIndex(({ ref }) => ref === field.ref));
    const buttons = after.filter(
      (one) => /^(?:button|generic)$/.test(one.role) && one.form === field.form && one.enabled,
    );
    const known = buttons.find(signsIn) ?? buttons.find(({ submits }) => submits);
    const enter: TaskStep = { action: "press", control: field, value: "Enter" };
    const clicks = (known ? [known] : buttons.slice(0, BUTTONS_TRIED)).map(
      (control): TaskStep => ({ action: "click", control }),
    );
    let outcome!: Outcome;
    for (const step of known ? clicks : [enter, ...clicks]) {
      outcome = await this.take(step);
      this.hasLoaded ||= outcome.loaded;
      if (outcome.loaded || outcome.requests.length > 0 || !this.driver.find(field)) break;
    }
    return outcome;
  }

  private async take(step: TaskStep, secret?: string): Promise<Outcome> {
    for (let tries = 0; ; tries++) {
      try {
        return await this.record(step, secret);
      } catch (error) {
        if (!isRefusal(error) || error.code !== "covered" || tries === BUTTONS_TRIED) throw error;
        await this.driver.catchUp();
        await this.answerNotice(step.control);
      }
    }
  }

  /** Presses the likeliest button that has not been tried yet. */
  private async answerNotice(covered: Control | undefined): Promise<void> {
    const answer = answersToNotice(covered, this.driver.view.controls).find(({ ref }) => !this.answers.has(ref));
    if (!answer) return;
    this.answers.add(answer.ref);
    await this.record({ action: "click", control: answer }).catch(unlessRefusal);
  }

  private async record(step: TaskStep, secret?: string): Promise<Outcome> {
    const { driver, steps } = this;
    const { url } = driver.view.page;
    if (secret) this.requests.expect(typedFor(step.value ?? ""));
    const outcome = await driver.take(step);
    if (steps.length === 0) steps.push(...wayOf({ url, steps: [] }));
    steps.push(wayStepOf(driver.withTarget(step, outcome), secret));
    if (driver.isHeldUp) await driver.linger();
    return outcome;
  }
}
