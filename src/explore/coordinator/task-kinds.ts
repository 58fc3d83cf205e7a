// Tasks of one kind most likely do the same, wherever they stand. One of each kind is done before any second one.
import type { Control } from "../../index.js";
import { type Form, formOf, isField } from "../graph/forms.js";
import { signatureOf } from "../graph/labels.js";
import type { Patterns } from "../graph/patterns.js";
import { pointOf, type Task } from "../protocol/plan.js";
import type { Sighting } from "../protocol/queue.js";
import type { Candidate } from "../protocol/task.js";
import { confirms } from "../safety/question.js";
import type { Lists } from "./sampling.js";

type Traits = Pick<Candidate, "kind" | "sendsForm" | "isMinor" | "menu">;

/** Gives the kinds of one sighting's tasks that are no links. */
export class TaskKinds {
  /** The state, and for a dialog what has opened it. */
  private readonly place: string;
  private readonly isBareDialog: boolean;

  constructor(
    private readonly patterns: Patterns,
    private readonly sighting: Sighting,
    private readonly lists: Lists,
    stateId: string,
  ) {
    const { dialog, controls } = sighting.view;
    this.place = `${stateId} ${dialog ? sighting.scope : ""}`;
    this.isBareDialog = dialog !== undefined && !controls.some(isField);
  }

  /** `key` serves as the kind of a task that is like no other. */
  of(task: Task, key: string): Traits {
    const { isArrival, scope, fresh, added, route } = this.sighting;
    const traits = this.traitsOf(task);
    const ref = pointOf(task).control?.ref ?? "";
    if (isArrival) return traits;
    // A control that was there before the step, and is planned again, may now do something else.
    if (scope && fresh.includes(ref) && !added.includes(ref)) return { ...traits, kind: key };
    // Typing reveals the days of a date picker, or suggestions.
    return route.steps.at(-1)?.action === "fill" && !traits.sendsForm ? { kind: "revealed by typing" } : traits;
  }

  private traitsOf(task: Task): Traits {
    const { action, control, spot, gesture = "", value = "" } = pointOf(task);
    const { view, lines, question } = this.sighting;
    const { shape = "", hiddenLinks: all = [] } = control ?? spot ?? {};
    const hiddenLinks = all.filter((url) => url.startsWith(`${new URL(view.page.url).origin}/`));
    const step = `${action}${gesture} ${shape}`;
    // The menus of a table's rows have other labels and the same links. Those of two tables have it the other way round.
    if (hiddenLinks.length > 0 && (action === "click" || (action === "hover" && !gesture))) {
      const menu = [...new Set(hiddenLinks.map((url) => this.patterns.page(url)))];
      return { kind: `${step} ${menu}`, menu };
    }
    // The tables of two pages have handles that are built alike, and each saves its order elsewhere.
    const isOwnRow = action === "drag" && spot?.inRow && spot.label !== "";
    if (!control) return { kind: `${step} ${value}${isOwnRow ? this.place : ""}` };

    const form = formOf(control, view.controls);
    const sender = form?.senders.indexOf(control) ?? -1;
    if (form && (isField(control) ? action === "press" : sender >= 0)) {
      const choosesRows = form.fields.some((field) => field.role === "checkbox" && field.landmarks.includes("row"));
      const isMinor = sender > 0 || (choosesRows && task.steps.length === 1) || undefined;
      return { kind: this.kindOfForm(form, control, task), sendsForm: true, isMinor };
    }
    const filled = task.steps.slice(0, -1).flatMap((one) => one.control ?? []);
    // An editor's button may stand anywhere.
    if (filled.length > 0 && action === "click")
      return { kind: this.kindOfForm({ fields: filled }, control, task), sendsForm: true };
    // Each question has the same "Yes".
    if (control.role === "button" && confirms(control, { controls: view.controls, lines, question }))
      return { kind: `${step} ${signatureOf(control)} ${this.place}`, sendsForm: true };
    const name = this.lists.isLong(control) ? "" : signatureOf(control);
    // A dialog with a form may have the toolbar of any other. One without is there for its own controls.
    const isOwn = control.landmarks.includes("row") || (this.isBareDialog && control.label !== "");
    return { kind: `${step} ${name} ${isOwn ? this.place : ""}` };
  }

  private kindOfForm({ fields }: Pick<Form, "fields">, sender: Control, { steps }: Task): string {
    // A styled dropdown adds fields without a name, whose labels are its choice.
    const names = fields.flatMap(({ name }) => name?.replace(/\d+/g, "0") ?? []);
    const address = sender.sendsTo && this.patterns.endpoint(sender.sendsTo);
    // Keys pick a suggestion, which is another way to fill the form.
    const keys = steps.filter(({ action }) => action === "press").length;
    // One editor may make a record and change one.
    const edits = address === undefined && steps.some((step) => step.edits);
    return `form ${address} ${signatureOf(sender)} ${[...new Set(names.length > 0 ? names : fields.map(signatureOf))]} ${keys} ${edits}`;
  }
}
