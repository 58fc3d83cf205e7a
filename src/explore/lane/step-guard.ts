import type { Control, Outcome } from "../../index.js";
import { formOf, isField, takesText } from "../graph/forms.js";
import { describeStep, isPassword, saves, takesCode } from "../graph/labels.js";
import { pointOf, type TaskStep } from "../protocol/plan.js";
import type { HoldReason } from "../protocol/result.js";
import { type QueuedTask, submitsForm } from "../protocol/task.js";
import { permitsFor } from "../safety/permit.js";
import type { Safety } from "../safety/rules.js";
import type { CurrentJob } from "./current-job.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** Judges each step of a task again, by the control that it would now meet, and says what its requests may do. */
export class StepGuard {
  constructor(
    private readonly job: CurrentJob,
    private readonly driver: TabDriver,
    private readonly safety: Safety,
    private readonly otherUsers: string[],
    private readonly sent: ReadonlyMap<string, string[]>,
    private readonly isCompared = false,
  ) {}

  /** Tells whether the step may be taken, which may be as a dry run. */
  admit(step: TaskStep): boolean {
    const { job, driver, safety } = this;
    const present = this.present(step);
    const reason = this.objectionTo(present);
    if (reason && !safety.allowsDryRun(reason)) {
      job.hold({ what: describeStep(present), reason });
      return false;
    }
    job.beginDryRun(entersCredential(present, driver.view.controls) ? "credential" : reason);
    return true;
  }

  /** `isRepeat`: the step has been taken before, so a record that it would add is there already. */
  async take(step: TaskStep, isRepeat = false): Promise<Outcome> {
    const { view, outline, fields } = this.driver;
    const { typed, hasReplaced } = fields;
    const evidence = { view, lines: outline.lines, typed, hasReplaced, sent: this.sent };
    const permits = this.safety.isDisposable ? [] : permitsFor(this.present(step), evidence);
    const addsAgain = isRepeat && permits.some(({ kind }) => kind === "add");
    const outcome = await this.driver.take(step, addsAgain ? [] : permits);
    this.job.endStep(outcome);
    return outcome;
  }

  /** What earlier tasks did to a form is not to be sent with it, and by default would forfeit its permit. */
  needsFreshPage(queued: QueuedTask): boolean {
    const { task, route } = queued;
    const { fields, view, trail } = this.driver;
    // Clicks before the step that has opened the form did nothing to it.
    const opened = trail.findLastIndex(({ id }) => id !== undefined && id === route.steps.at(-1)?.id);
    const isOffRoute = ({ id, action }: TaskStep, at: number): boolean =>
      !route.steps.some((step) => step.id === id) && (at > opened || !/^(?:click|hover|press)$/.test(action));
    if (this.isCompared && submitsForm(queued) && trail.some(isOffRoute)) return true;
    const isEdited = fields.editedIn(view.controls).length > 0;
    if (this.safety.isDisposable) return isEdited && mayStore(pointOf(task));
    return task.steps.length > 1 && (isEdited || fields.hasReplaced || fields.typed.size > 0);
  }

  private present(step: TaskStep): TaskStep {
    const { driver } = this;
    const { control, target, spot } = step;
    return {
      ...step,
      control: control && (driver.find(control, target) ?? control),
      spot: spot && driver.findSpot(spot),
    };
  }

  private objectionTo(step: TaskStep): HoldReason | undefined {
    const { job, driver, safety, otherUsers } = this;
    const { view, outline, fields } = driver;
    const { action, control, replaces } = step;
    const mayReplace = replaces || (step.edits && safety.mayEdit(control?.value ?? ""));
    if (action === "fill" && control && !mayReplace && fields.isTheApps(control)) return "overwrite";
    const form = view.controls.filter((other) => other.form === control?.form);
    if (control && saves(control) && fields.editedIn(form).some(({ lost }) => lost)) return "overwrite";
    const question = outline.dialogs.find(({ refs }) => refs.includes(control?.ref ?? ""))?.text ?? "";
    const page = { controls: view.controls, lines: outline.lines, url: view.page.url };
    return safety.ofStep(step, { ...page, question, otherUsers, language: job.situation.language }) ?? step.dryRun;
  }
}

const mayStore = ({ action, control }: TaskStep): boolean =>
  control !== undefined && (action === "press" || control.submits === true || saves(control));

/** Any password may become the account's new one. A code counts only if it is made up, as each wrong guess may lock it. */
function entersCredential({ action, control, replaces }: TaskStep, controls: Control[]): boolean {
  if (action !== "fill" || !control) return false;
  if (isPassword(control) || control.autocomplete?.includes("password")) return true;
  const form = formOf(control, controls);
  // Without a `<form>`, it is only a guess that a field beyond a button belongs to this one.
  const isApart = (field: Control): boolean => {
    const ends = [control, field].map((one) => controls.indexOf(one));
    return field.form === undefined && !controls.slice(Math.min(...ends), Math.max(...ends)).every(isField);
  };
  const isOther = (field: Control): boolean =>
    field !== control && takesText(field) && field.constraints?.maxlength !== "1" && !isApart(field);
  return !replaces && takesCode(control, !form?.fields.some(isOther));
}
