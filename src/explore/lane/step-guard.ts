import type { Control, Outcome } from "../../index.js";
import { formsOf, takesText } from "../graph/forms.js";
import { isPassword, saves, stepText, takesCode } from "../graph/labels.js";
import type { PlannedStep } from "../protocol/plan.js";
import type { HoldReason } from "../protocol/result.js";
import { permitsFor } from "../safety/permit.js";
import type { Safety } from "../safety/rules.js";
import type { CurrentJob } from "./current-job.js";
import type { TabDriver } from "./tab/tab-driver.js";

export interface StepGuardParts {
  job: CurrentJob;
  driver: TabDriver;
  safety: Safety;
  otherUsers: string[];
}

/** Judges each step of a task again, by the control that it would now meet, and says what its requests may do. */
export class StepGuard {
  constructor(
    private readonly parts: StepGuardParts,
    private readonly sent: ReadonlyMap<string, string[]>,
  ) {}

  /** Tells whether the step may be taken, which may be as a dry run. */
  admit(step: PlannedStep): boolean {
    const { job, driver, safety } = this.parts;
    const present = this.present(step);
    const reason = this.objectionTo(present);
    if (reason && !safety.allowsDryRun(reason)) {
      job.hold({ what: stepText(present), reason });
      return false;
    }
    job.beginDryRun(entersCredential(present, driver.view.controls) ? "sign-out" : reason);
    return true;
  }

  async take(step: PlannedStep): Promise<Outcome> {
    const { job, driver, safety } = this.parts;
    const { view, outline, fields } = driver;
    const { typed, hasReplaced } = fields;
    const evidence = { view, lines: outline.lines, typed, hasReplaced, sent: this.sent };
    const outcome = await driver.take(step, safety.isDisposable ? [] : permitsFor(this.present(step), evidence));
    // A question may have been a cookie notice, and the page behind it is still to be used.
    const isOver = outcome.settled && outcome.laterTimers.length === 0;
    if (job.situation.dryRun === "write" && isOver) job.situation.dryRun = undefined;
    return outcome;
  }

  private present(step: PlannedStep): PlannedStep {
    return { ...step, control: step.control && (this.parts.driver.find(step.control) ?? step.control) };
  }

  private objectionTo(step: PlannedStep): HoldReason | undefined {
    const { job, driver, safety, otherUsers } = this.parts;
    const { view, outline, fields } = driver;
    const { action, control, replaces } = step;
    if (action === "fill" && control && !replaces && fields.isTheApps(control)) return "overwrite";
    const form = view.controls.filter((other) => other.form === control?.form);
    if (control && saves(control) && fields.editedIn(form).some(({ lost }) => lost)) return "overwrite";
    const question = outline.dialogs.find(({ refs }) => refs.includes(control?.ref ?? ""))?.text ?? "";
    const page = { controls: view.controls, lines: outline.lines, url: view.page.url };
    return safety.ofStep(step, { ...page, question, otherUsers, language: job.situation.language }) ?? step.dryRun;
  }
}

/** Any password may become the account's new one. A code counts only if it is made up, as each wrong guess may lock it. */
function entersCredential({ action, control, replaces }: PlannedStep, controls: Control[]): boolean {
  if (action !== "fill" || !control) return false;
  if (isPassword(control) || control.autocomplete?.includes("password")) return true;
  const form = formsOf(controls).find(({ fields }) => fields.includes(control));
  const isOther = (field: Control): boolean =>
    field !== control && takesText(field) && field.constraints?.maxlength !== "1";
  return !replaces && takesCode(control, !form?.fields.some(isOther));
}
