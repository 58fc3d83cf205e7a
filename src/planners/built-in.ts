import { isInRow, isNavigation } from "../explore/coordinator/sampling.js";
import { type Form, formsOf, isField, takesText } from "../explore/graph/forms.js";
import { goesBack, isPassword, labelOf, saves } from "../explore/graph/labels.js";
import { idsIn } from "../explore/graph/patterns.js";
import type { PlanInput, Planner, Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control, Gesture, GestureTarget } from "../index.js";
import { CONSENT, PLACEHOLDER_OPTION, SEARCH_FIELD, SUGGESTS } from "../language/field-hints.js";
import { editorTasks } from "./editor.js";
import { editableChoicesIn, editableTextsIn, holdsWords, isVital } from "./edits.js";
import { codeWordsOf, FieldValues } from "./values.js";

/** A longer list is data, such as countries, of which a few are tried. */
const ALL_OPTIONS = 12;
const SAMPLED_OPTIONS = 3;
/** With this many fields already filled, a form edits settings or a record. */
const STORED_FIELDS = 4;

/** A search gets one of this many of a page's longest words. */
const SEARCH_WORDS = 12;

/** Plans by rule, with no model: everything is clicked, every form is filled and sent, every choice is tried. */
export class BuiltInPlanner implements Planner {
  readonly memory: object;
  private readonly values: FieldValues;

  constructor(values: Record<string, string>) {
    this.values = new FieldValues(values);
    this.memory = this.values.made;
  }

  /** What stays on the page comes first, as sending a form or following a link leaves it. */
  async plan(input: PlanInput): Promise<Task[]> {
    const { isFirst, scrolls, controls, fresh, spots } = input;
    const isFresh = ({ ref }: Control): boolean => fresh.has(ref);
    const forms = formsOf(controls);
    const senders = new Set(forms.flatMap((form) => form.senders));
    const plain = controls.filter(
      (control) => isFresh(control) && control.enabled && !isField(control) && !senders.has(control),
    );
    const menus = plain.filter(({ href, expanded }) => href !== undefined && expanded === false);
    // For what loads only when it comes into view.
    const scrolling: Task[] = isFirst && scrolls ? [{ steps: [{ action: "scroll", value: "bottom" }] }] : [];
    return [
      ...scrolling,
      ...spots.flatMap(gesturesOn),
      ...menus.map((control): Task => ({ steps: [{ action: "hover", control }] })),
      ...plain.map((control): Task => ({ steps: [{ action: "click", control }], late: seldomFinds(control) })),
      ...forms
        .filter((form) => [...form.fields, ...form.senders].some(isFresh))
        .flatMap((form) => this.tasksOf(form, isFresh, input)),
      ...(input.editsAll && input.mayEdit ? editorTasks(controls.filter(isFresh), isFirst, this.values) : []),
    ];
  }

  private tasksOf(form: Form, isFresh: (control: Control) => boolean, input: PlanInput): Task[] {
    const { isOwn, mayEdit, editsAll, subject } = input;
    const fields = form.fields.filter(({ enabled, readonly }) => enabled && !readonly);
    const typed = fields.findLast(takesText);
    const sendings: TaskStep[] = form.senders.map((control) => ({ action: "click", control }));
    // What stands beside a search field is as often its menu of filters.
    if (typed && (sendings.length === 0 || (isSearch(typed) && typed.form && !form.defaultButton)))
      sendings.unshift({ action: "press", control: typed, value: "Enter", sendsForm: typed.form !== undefined });
    const namesRecord = form.senders.some(({ sendsTo }) => sendsTo && idsIn(sendsTo).length > 0);
    const isOfRecord = mayEdit === true && (subject === "record" || (subject === undefined && namesRecord));
    // A made-up setting may break the app, so the empty fields of a form that shows what it has stored stay empty.
    const isStored = !isOwn && fields.filter((field) => takesText(field) && field.value).length >= STORED_FIELDS;
    const isLeft = (field: Control): boolean =>
      (isStored && !(editsAll && isOfRecord && takesText(field))) ||
      ((isStored || subject === "settings") && takesText(field) && isVital(field));
    const needed = fields.filter((field) => !isLeft(field) || field.required || this.values.given(field) !== undefined);
    const keepsChoices = isStored || (!isOwn && form.senders[0] !== undefined && saves(form.senders[0]));
    // A form's first text, such as a title, is what it adds, even if nothing marks it as required.
    const main = fields.find(takesText);
    const mayReplace = mayEdit && !(main && isSearch(main));
    const editable = mayReplace && typed?.form !== undefined ? editableTextsIn(fields, isOfRecord) : [];
    const firstText = isOfRecord ? editable.find(holdsWords) : undefined;
    const edited = editsAll ? editable : [firstText];
    const changed = editsAll && isOfRecord && editable.length > 0 ? editableChoicesIn(fields) : [];
    const filling = (): TaskStep[] =>
      fields.flatMap((control): TaskStep[] => {
        const step = needed.includes(control) ? this.fill(control, form) : undefined;
        const word = editsAll && step && !step.replaces && isSearch(control) && recordWordIn(input);
        if (word) return [{ ...step, value: word }];
        if (!step && changed.includes(control))
          return choicesOf(control)
            .slice(0, 1)
            .map((choice) => ({ ...choice, edits: true, optional: true }));
        if (!step && edited.includes(control))
          return [{ action: "fill", control, value: this.values.other(control), edits: true, optional: true }];
        const isOptional = step?.action === "fill" && !step.replaces && !control.required && control !== main;
        return step ? [{ ...step, optional: isOptional || undefined }] : [];
      });
    const sent =
      sendings.length > 0 ? sendings.map((sending) => [...filling(), sending]) : filling().map((step) => [step]);

    const variants = fields.filter(isFresh).flatMap((field) =>
      choicesOf(field).map((choice): Task => {
        const isOther = ({ control }: TaskStep): boolean =>
          control !== field && (field.name === undefined || control?.name !== field.name);
        // A switch is only tried, and not saved: it may be the one that keeps the account open.
        const isSaved =
          !keepsChoices && field.form !== undefined && (choice.action === "select" || field.role === "radio");
        const saving = isSaved && sendings[0] ? [...filling().filter(isOther), sendings[0]] : [];
        // A choice outside any form acts by itself, as a filter or a to-do's box does.
        return {
          steps: [choice, ...saving],
          late: field.form !== undefined || sendings.length > 0 || subject === "settings",
        };
      }),
    );
    const suggested = fields.find((field) => field.required && !field.value && offersSuggestions(field));
    const picking = suggested && sendings[0] && this.values.given(suggested) === undefined;
    const picked = picking
      ? [[...filling().flatMap((step) => withPick(step, suggested)), sendings[0] as TaskStep]]
      : [];
    // A search may answer while one types.
    const searches = editsAll && sendings.length > 0 && fields.some(isSearch) ? filling() : [];
    const live = searches.flatMap((step) =>
      step.control && isSearch(step.control) && !(step.control.form && form.defaultButton) ? [[step]] : [],
    );
    return [...[...live, ...sent, ...picked].map((steps) => ({ steps })), ...variants];
  }

  /** The step that gives a field a value, unless it has one that will do. */
  private fill(control: Control, { fields, senders }: Form): TaskStep | undefined {
    const given = this.values.given(control);
    if (control.type === "file") return { action: "upload", control, value: this.values.fileFor(control) };
    if (control.tag === "select") {
      const value =
        given ??
        (control.isUnset || PLACEHOLDER_OPTION.test(control.value ?? "") ? realOptions(control)[0] : undefined);
      return value === undefined ? undefined : { action: "select", control, value };
    }
    if (control.checked !== undefined) {
      if (given !== undefined) return { action: /^(?:false|no|off|0|)$/i.test(given) ? "uncheck" : "check", control };
      const group =
        control.role === "radio" ? fields.filter(({ role, name }) => role === "radio" && name === control.name) : [];
      const isNeeded =
        control.role === "radio"
          ? group[0] === control && !group.some(({ checked }) => checked)
          : control.required || CONSENT.test(labelOf(control)) || senders.some(({ enabled }) => !enabled);
      return isNeeded && !control.checked ? { action: "check", control } : undefined;
    }
    // In a form that edits a record, an empty password means "keep it".
    const keepsPassword =
      isPassword(control) && !control.required && fields.some((field) => takesText(field) && field.value);
    const isKept = (control.value && control.type !== "range") || keepsPassword;
    const value = given ?? (isKept ? undefined : this.values.madeUp(control));
    return value === undefined
      ? undefined
      : { action: "fill", control, value, replaces: given !== undefined || undefined };
  }
}

const isSearch = (field: Control): boolean => field.role === "searchbox" || SEARCH_FIELD.test(field.name ?? "");

const offersSuggestions = (field: Control): boolean =>
  field.tag === "input" && (field.role === "combobox" || SUGGESTS.test(codeWordsOf(field)));

/** A field that must name an existing record finds none for a sample. It gets a letter, and its first suggestion. */
function withPick(step: TaskStep, control: Control): TaskStep[] {
  if (step.control !== control) return [step];
  return [
    { ...step, value: "a" },
    ...["ArrowDown", "Tab"].map((value): TaskStep => ({ action: "press", control, value })),
  ];
}

/** A word from the name of one of the page's records, for a search that is to find something. */
function recordWordIn({ controls, text }: PlanInput): string | undefined {
  const links = controls.filter((control) => control.role === "link" && !isNavigation(control));
  const rows = links.filter((link) => link.href?.startsWith("http") && idsIn(link.href).length > 0 && isInRow(link));
  const words = (rows.length > 0 ? rows : links).flatMap(({ label }) => label.match(/\p{L}{3,}/gu) ?? []);
  const longest = [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, SEARCH_WORDS);
  // Where nothing shows which links are records, a word that the page repeats is likelier to find several.
  const countOf = (word: string): number => (rows.length > 0 ? 0 : text.split(word).length);
  return longest.sort((a, b) => countOf(b) - countOf(a))[0];
}

const seldomFinds = (control: Control): boolean =>
  goesBack(control) ||
  control.role === "option" ||
  control.role === "combobox" ||
  /^#(?![!/]|$)/.test(control.href ?? "");

const realOptions = ({ options = [], value, isUnset }: Control): string[] =>
  options.filter((option) => !PLACEHOLDER_OPTION.test(option) && !(isUnset && option === value));

function choicesOf(control: Control): TaskStep[] {
  if (control.tag === "select") {
    const others = realOptions(control).filter((option) => option !== control.value);
    const tried =
      others.length <= ALL_OPTIONS ? others : [...others.slice(0, SAMPLED_OPTIONS - 1), ...others.slice(-1)];
    return tried.map((value) => ({ action: "select", control, value }));
  }
  if (control.checked === undefined || (control.role === "radio" && control.checked)) return [];
  return [{ action: control.checked === true ? "uncheck" : "check", control }];
}

const ACTION_OF_GESTURE: Record<Gesture, TaskStep["action"]> = {
  hover: "hover",
  leave: "hover",
  dblclick: "dblclick",
  rightclick: "rightclick",
  hold: "click",
  focus: "hover",
  blur: "hover",
  keys: "press",
  drag: "drag",
};

/** Enter would send a field's form, and is a click on a button. Both are planned as such. */
const KEYS: Record<GestureTarget["kind"], string[]> = {
  field: ["ArrowDown"],
  control: ["ArrowDown"],
  container: [],
  plain: ["Enter", "Space", "ArrowDown"],
};

/** One task for each thing that an element listens for. Libraries listen for much, so most wait until the rest is done. */
function gesturesOn(spot: GestureTarget): Task[] {
  return spot.gestures.flatMap((gesture): Task[] => {
    if (spot.kind === "container" && gesture === "hold") return [];
    const step = {
      action: ACTION_OF_GESTURE[gesture],
      spot,
      gesture: gesture === "hover" || gesture === "drag" ? undefined : gesture,
    };
    if (gesture === "keys") return KEYS[spot.kind].map((value) => ({ steps: [{ ...step, value }], late: true }));
    return [{ steps: [step], late: !["hover", "dblclick", "rightclick", "drag"].includes(gesture) || undefined }];
  });
}
