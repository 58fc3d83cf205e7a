// Tasks of one kind most likely do the same, wherever they stand. One of each kind is done before any second one.
import { formOf, isField } from "../graph/forms.js";
import { signatureOf } from "../graph/labels.js";
import type { Patterns } from "../graph/patterns.js";
import { pointOf, type Task } from "../protocol/plan.js";
import type { Candidate } from "../protocol/task.js";
import { confirms, type Setting } from "../safety/question.js";
import type { Lists } from "./sampling.js";

/** Gives the kinds of one page's tasks that are no links. */
export class TaskKinds {
  private readonly isBareDialog: boolean;

  /** `place` names the state, and for a dialog what has opened it. */
  constructor(
    private readonly patterns: Patterns,
    private readonly setting: Setting,
    private readonly lists: Lists,
    private readonly place: string,
    isDialog: boolean,
  ) {
    this.isBareDialog = isDialog && !setting.controls.some(isField);
  }

  of(task: Task): Pick<Candidate, "kind" | "sendsForm" | "menu"> {
    const { action, control, spot, gesture = "", value = "" } = pointOf(task);
    const { patterns, setting, place } = this;
    const { shape = "", hiddenLinks } = control ?? spot ?? {};
    const step = `${action}${gesture} ${shape}`;
    // The menus of a table's rows have other labels and the same links. Those of two tables have it the other way round.
    if (hiddenLinks && (action === "click" || (action === "hover" && !gesture))) {
      const menu = [...new Set(hiddenLinks.map((url) => patterns.page(url)))];
      return { kind: `${step} ${menu}`, menu };
    }
    if (!control) return { kind: `${step} ${value}` };

    const form = formOf(control, setting.controls);
    if (form && (isField(control) ? action === "press" : form.senders.includes(control))) {
      // A styled dropdown adds fields without a name, whose labels are its choice.
      const names = form.fields.flatMap(({ name }) => name?.replace(/\d+/g, "0") ?? []);
      const fields = names.length > 0 ? names : form.fields.map(signatureOf);
      const keys = task.steps.filter((one) => one.action === "press").length;
      const address = control.sendsTo && patterns.endpoint(control.sendsTo);
      return { kind: `form ${address} ${signatureOf(control)} ${[...new Set(fields)]} ${keys}`, sendsForm: true };
    }
    // Each question has the same "Yes".
    if (control.role === "button" && confirms(control, setting))
      return { kind: `${step} ${signatureOf(control)} ${place}`, sendsForm: true };
    const name = this.lists.isLong(control) ? "" : signatureOf(control);
    // A dialog with a form may have the toolbar of any other. One without is there for its own controls.
    const isOwn = control.landmarks.includes("row") || (this.isBareDialog && control.label !== "");
    return { kind: `${step} ${name} ${isOwn ? place : ""}` };
  }
}
