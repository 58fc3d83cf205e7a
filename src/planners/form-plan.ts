// The tasks of one form: filling it in and sending it, and each of its choices.
import { isInRow, isNavigation } from "../explore/coordinator/sampling.js";
import { type Form, holdsText, takesText } from "../explore/graph/forms.js";
import { isPassword, labelOf, saves } from "../explore/graph/labels.js";
import { idsIn } from "../explore/graph/patterns.js";
import type { PlanInput, Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control } from "../index.js";
import { CONSENT, PLACEHOLDER_OPTION, SEARCH_FIELD, SUGGESTS } from "../language/field-hints.js";
import { editableChoicesIn, editableTextsIn, holdsWords, isVital } from "./edits.js";
import { codeWordsOf, type FieldValues } from "./values.js";

/** A longer list is data, such as countries, of which a few are tried. */
const ALL_OPTIONS = 12;
const SAMPLED_OPTIONS = 3;
/** With this many fields already filled, a form edits settings or a record. */
const STORED_FIELDS = 4;

/** A search gets one of this many of a page's longest words. */
const SEARCH_WORDS = 12;

export class FormPlan {
  /** Those that can be changed. */
  private readonly fields: Control[];
  /** The ways to send it. */
  private readonly sendings: TaskStep[];
  /** It shows what the app has stored. */
  private readonly isStored: boolean;
  /** It is the form of a record, which may be changed. */
  private readonly isOfRecord: boolean;
  /** The fields whose stored values are replaced. */
  private readonly edited: { texts: Control[]; choices: Control[] };

  constructor(
    private readonly form: Form,
    private readonly input: PlanInput,
    private readonly values: FieldValues,
  ) {
    const { isOwn, mayEdit, subject } = input;
    this.fields = form.fields.filter(({ enabled, readonly }) => enabled && !readonly);
    this.sendings = sendingsOf(form, this.fields.findLast(takesText));
    this.isStored = !isOwn && this.fields.filter(holdsText).length >= STORED_FIELDS;
    const namesRecord = form.senders.some(({ sendsTo }) => sendsTo && idsIn(sendsTo).length > 0);
    this.isOfRecord = mayEdit === true && (subject === "record" || (subject === undefined && namesRecord));
    this.edited = this.chooseEdits();
  }

  tasks(): Task[] {
    const { sendings } = this;
    const sent =
      sendings.length > 0 ? sendings.map((one) => [...this.filling(), one]) : this.filling().map((step) => [step]);
    const variants = this.fields
      .filter(({ ref }) => this.input.fresh.has(ref))
      .flatMap((field) => this.variantsOf(field));
    const picked = this.withSuggestion();
    return [...[...this.liveSearches(), ...sent, ...picked].map((steps) => ({ steps })), ...variants];
  }

  private chooseEdits(): FormPlan["edited"] {
    const { fields, isOfRecord } = this;
    const { mayEdit, editsAll } = this.input;
    const typed = fields.filter(takesText);
    const mayReplace = mayEdit && typed.at(-1)?.form !== undefined && !isSearch(typed[0] as Control);
    const texts = mayReplace ? editableTextsIn(fields, isOfRecord) : [];
    if (!editsAll) return { texts: isOfRecord ? texts.filter(holdsWords).slice(0, 1) : [], choices: [] };
    return { texts, choices: isOfRecord && texts.length > 0 ? editableChoicesIn(fields) : [] };
  }

  /** Each call makes new samples. */
  private filling(): TaskStep[] {
    // A form's first text, such as a title, is what it adds, even if nothing marks it as required.
    const main = this.fields.find(takesText);
    return this.fields.flatMap((control): TaskStep[] => {
      const step = this.staysEmpty(control) ? undefined : this.fill(control);
      if (!step) return this.editsOf(control).map((edit) => ({ ...edit, edits: true, optional: true }));
      const word = this.input.editsAll && !step.replaces && isSearch(control) && recordWordIn(this.input);
      if (word) return [{ ...step, value: word }];
      const isOptional = step.action === "fill" && !step.replaces && !control.required && control !== main;
      return [{ ...step, optional: isOptional || undefined }];
    });
  }

  /** A made-up setting may break the app, so the empty fields of a form that shows what it has stored stay empty. */
  private staysEmpty(field: Control): boolean {
    const { isStored, isOfRecord } = this;
    const { editsAll, subject } = this.input;
    if (field.required || this.values.given(field) !== undefined) return false;
    if (!takesText(field)) return isStored;
    return (isStored && !(editsAll && isOfRecord)) || ((isStored || subject === "settings") && isVital(field));
  }

  private editsOf(control: Control): TaskStep[] {
    if (this.edited.choices.includes(control)) return choicesOf(control).slice(0, 1);
    return this.edited.texts.includes(control) ? [{ action: "fill", control, value: this.values.other(control) }] : [];
  }

  private variantsOf(field: Control): Task[] {
    const { isOwn, subject } = this.input;
    const [[sending], [sender]] = [this.sendings, this.form.senders];
    const keepsChoices = this.isStored || (!isOwn && sender !== undefined && saves(sender));
    const isOther = ({ control }: TaskStep): boolean =>
      control !== field && (field.name === undefined || control?.name !== field.name);
    // A choice outside any form acts by itself, as a filter or a to-do's box does.
    const late = field.form !== undefined || sending !== undefined || subject === "settings";
    return choicesOf(field).map((choice) => {
      // A switch is only tried, and not saved: it may be the one that keeps the account open.
      const isSaved =
        !keepsChoices && field.form !== undefined && (choice.action === "select" || field.role === "radio");
      return { steps: isSaved && sending ? [choice, ...this.filling().filter(isOther), sending] : [choice], late };
    });
  }

  private withSuggestion(): TaskStep[][] {
    const [sending] = this.sendings;
    const suggested = this.fields.find((field) => field.required && !field.value && offersSuggestions(field));
    if (!suggested || !sending || this.values.given(suggested) !== undefined) return [];
    return [[...this.filling().flatMap((step) => withPick(step, suggested)), sending]];
  }

  /** A search without a button of its own may answer while one types. */
  private liveSearches(): TaskStep[][] {
    const mayAnswer = this.input.editsAll && this.sendings.length > 0 && !this.form.defaultButton;
    const steps = mayAnswer && this.fields.some(isSearch) ? this.filling() : [];
    return steps.flatMap((step) => (step.control && isSearch(step.control) ? [[step]] : []));
  }

  /** The step that gives a field a value, unless it has one that will do. */
  private fill(control: Control): TaskStep | undefined {
    const { fields, senders } = this.form;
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
    const keepsPassword = isPassword(control) && !control.required && fields.some(holdsText);
    const isKept = (control.value && control.type !== "range") || keepsPassword;
    const value = given ?? (isKept ? undefined : this.values.madeUp(control));
    return value === undefined
      ? undefined
      : { action: "fill", control, value, replaces: given !== undefined || undefined };
  }
}

/** `typed` is the form's last text field. */
function sendingsOf({ senders, defaultButton }: Form, typed: Control | undefined): TaskStep[] {
  const clicks = senders.map((control): TaskStep => ({ action: "click", control }));
  // What stands beside a search field is as often its menu of filters.
  if (!typed || (clicks.length > 0 && !(isSearch(typed) && typed.form && !defaultButton))) return clicks;
  return [{ action: "press", control: typed, value: "Enter", sendsForm: typed.form !== undefined }, ...clicks];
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
