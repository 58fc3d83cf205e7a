// A dropdown made of plain elements is used as a person would: open it, look for the option, click it, and look again.
import { reactionOf } from "../../change/reaction.js";
import type { PageElement } from "../../model/element.js";
import { PagedeltaError } from "../../model/errors.js";
import { type Fit, fitOf, mentions } from "../../model/fit.js";
import type { Control, Snapshot } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { optionsText } from "../../snapshot/control-text.js";
import { quote } from "../../snapshot/style.js";
import type { Monitor } from "../monitor.js";
import { press, typeText } from "./keys.js";
import { click, moveTo, pointOf } from "./pointer.js";
import { findWords } from "./resolve.js";
import { ControlTarget, type Target, WordsTarget } from "./target.js";

const OPTION_ROLE = /^(?:option|menuitem\w*|treeitem)$/;
/** A click on one of these would do something else than open a list. */
const NEVER_OPENS = /^(?:checkbox|radio|switch|slider|spinbutton|tab|option)$/;
/** How far a list that draws only the options in sight is scrolled. */
const MOST_SCROLLS = 60;
/** A value that is drawn apart from its control stands within this many pieces of it. */
const VALUE_DISTANCE = 2;

const isTypedIn = ({ role, tag, readonly }: PageElement): boolean =>
  tag === "input" && !readonly && /^(?:combobox|textbox|searchbox)$/.test(role);

const isChosen = ({ selected, checked, state }: PageElement): boolean =>
  selected === true || checked === true || /selected|checked|chosen/.test(state ?? "");

export class Dropdown {
  private readonly monitor: Monitor;
  private readonly trigger: ControlTarget | undefined;
  private readonly closed: Snapshot;
  /** The labels of all options seen, by ref. */
  private readonly seen = new Map<string, string>();
  /** For each label asked for, the option that was taken for it. */
  private readonly picked = new Map<string, PageElement>();
  /** The labels that the list showed as chosen before it was closed. */
  private readonly taken = new Set<string>();
  /** The controls that were there while the list was shut. */
  private others: ReadonlySet<string>;
  /** Its options say that they are, so nothing else is one. */
  private hasRoles = false;

  constructor(private readonly target: Target) {
    this.monitor = target.monitor;
    this.trigger = target instanceof ControlTarget ? target : undefined;
    this.closed = this.monitor.scanner.snapshot as Snapshot;
    this.others = new Set(this.monitor.scanner.controls.keys());
    const { role = "", type, href, expanded, hasPopup } = this.trigger?.control.element ?? {};
    const leadsAway = (type === "submit" || href?.startsWith("http")) && expanded === undefined && !hasPopup;
    if (NEVER_OPENS.test(role) || leadsAway) target.refuse("wrong-control", "is not a select or a dropdown");
  }

  async pick(label: string, isOneOfSeveral: boolean): Promise<void> {
    await this.open(label);
    const option =
      (await this.find(label)) ?? (await this.search(label)) ?? (await this.scrollTo(label)) ?? this.near(label);
    if (!option) {
      const has = this.seen.size > 0 ? `; it has ${optionsText([...new Set(this.seen.values())])}` : "";
      return this.target.refuse("bad-value", `was clicked, and shows no option ${quote(label)}${has}`);
    }
    const element = option instanceof ControlTarget ? option.control.element : undefined;
    if (element) this.picked.set(label, element);
    // In a list that stays open, a second click would undo the choice.
    if (!element || !this.hasChosen(element, isOneOfSeveral)) await click(this.monitor, { target: option });
    await this.monitor.span.settledSnapshot();
  }

  /** A list for several choices stays open. It may cover the page, and may save them only as it closes. */
  async close(): Promise<void> {
    const { monitor, trigger } = this;
    const now = monitor.scanner.snapshot as Snapshot;
    const modals = ({ lines }: Snapshot): number => lines.filter((line) => line.kind === "group" && line.modal).length;
    if (!this.options().some(({ element }) => this.seen.has(element.ref))) return;
    if (modals(now) > modals(this.closed)) return press(monitor, "Escape");
    const [before, after] = [trigger?.control.element, trigger?.latest?.element];
    if (!trigger || !after?.expanded || before?.expanded !== false || isTypedIn(after)) return;
    // A trigger that has changed shows the choices as chips, and a click might remove one.
    if (after.label !== before.label || after.value !== before.value) return;
    for (const label of this.picked.keys()) if (this.shows(now, label)) this.taken.add(label);
    await click(monitor, { target: trigger }).catch((error: unknown) => {
      if (!(error instanceof PagedeltaError && error.code === "covered")) throw error;
    });
  }

  /** One option that is "selected" may only be where the keys are, and still needs its click. */
  private hasChosen(option: PageElement, isOneOfSeveral: boolean): boolean {
    if (option.checked === true || !isChosen(option)) return option.checked === true;
    if (this.options().filter(({ element }) => isChosen(element)).length > 1) return true;
    const { value = "", label = "" } = this.trigger?.control.element ?? {};
    return isOneOfSeveral && mentions(`${value} ${label}`, option.label);
  }

  verify(labels: string[]): void {
    const after = this.monitor.scanner.snapshot as Snapshot;
    if (after.document !== this.closed.document) return;
    const missing = labels.find((label) => !this.taken.has(label) && !this.shows(after, label));
    if (missing === undefined) return;
    const shownBy = (control: Control | undefined): string => control?.element.value || control?.element.label || "";
    const [old, shown] = [shownBy(this.trigger?.control), shownBy(this.trigger?.latest)];
    const showsAnother = [...this.seen.values()].some(
      (option) => option !== "" && shown.replace(/\W+$/, "") === option,
    );
    // A trigger may show a short form of the choice, and a menu's shows none at all.
    const isMenu = !/^(?:combobox|listbox|textbox)$/.test(this.trigger?.control.element.role ?? "");
    const hasActed = isMenu && (reactionOf(this.closed, after, undefined).any || !this.monitor.requests.spanIsEmpty);
    if (labels.length === 1 && !showsAnother && (shown !== old || hasActed)) return;
    this.target.refuse("not-kept", `did not take ${quote(missing)}, and now shows ${quote(shown)}`);
  }

  private shows(after: Snapshot, asked: string): boolean {
    const picked = this.picked.get(asked);
    const option = picked && this.monitor.scanner.controls.get(picked.ref);
    if (option && isChosen(option.element)) return true;
    const label = picked?.label ?? asked;
    const trigger = this.trigger?.latest;
    // "Express plus" is not "Express".
    const longer = [...this.seen.values()].filter((other) => other.length > label.length && mentions(other, label));
    const says = (text: string): boolean =>
      mentions(
        longer.reduce((rest, other) => rest.replace(other, ""), text),
        label,
      );
    if (trigger && (says(trigger.element.value ?? "") || says(trigger.element.label)))
      return option === undefined || !isTypedIn(trigger.element);
    const pieces = after.lines.flatMap((line) => line.pieces);
    const at = trigger ? pieces.indexOf(trigger) : -1;
    const beside = at < 0 ? [] : pieces.slice(Math.max(0, at - VALUE_DISTANCE), at + VALUE_DISTANCE);
    if (beside.some((piece) => piece.type === "text" && fitOf(piece.text, label) === "exact")) return true;
    const lines = after.lines.filter((line) => !controlsOf([line]).some(({ element }) => this.seen.has(element.ref)));
    const { shown } = reactionOf(this.closed, { ...after, lines }, undefined);
    return shown
      .split("\n")
      .some((words) => words.replace(/^\W+|\W+$/g, "") === label.toLowerCase().replace(/^\W+|\W+$/g, ""));
  }

  private async open(label: string): Promise<void> {
    const { role, expanded } = this.trigger?.latest?.element ?? {};
    const isOpen = expanded ?? (role === "listbox" && this.options().length > 0);
    if (isOpen || this.options().some(({ element }) => this.seen.has(element.ref))) return;
    const { scanner } = this.monitor;
    for (const isLast of [false, true]) {
      const had = [...scanner.controls.values()];
      this.others = new Set(scanner.controls.keys());
      if (this.trigger) this.trigger.control = this.trigger.latest ?? this.trigger.control;
      await click(this.monitor, { target: this.target });
      await this.monitor.span.settledSnapshot();
      // A list that does not say so may have been open, and the click has shut it.
      const hasShut = had.some(({ element }) => mentions(element.label, label) && !scanner.controls.has(element.ref));
      if (isLast || !hasShut || this.options().length > 0) return;
    }
  }

  /** What opening has brought; or, in a list that was open, the options that follow the trigger. */
  private options(): Control[] {
    const all = [...this.monitor.scanner.controls.values()];
    const trigger = this.trigger?.latest;
    const fresh = all.filter((one) => one !== trigger && !this.others.has(one.element.ref) && !isTypedIn(one.element));
    const declared = fresh.filter(({ element }) => OPTION_ROLE.test(element.role));
    this.hasRoles ||= declared.length > 0;
    if (fresh.length > 0 || !(trigger?.element.expanded || trigger?.element.role === "listbox"))
      return this.hasRoles ? declared : fresh;
    const following = all.slice(all.indexOf(trigger) + 1);
    const start = following.findIndex(({ element }) => OPTION_ROLE.test(element.role));
    const end = following.findIndex(({ element }, index) => index > start && !OPTION_ROLE.test(element.role));
    if (start < 0) return this.hasRoles ? [] : following;
    return following.slice(start, end < 0 ? undefined : end);
  }

  private fitting(label: string, fit: Fit): Control[] {
    return this.options().filter(({ element }) => fitOf(element.label || (element.hint ?? ""), tidy(label)) === fit);
  }

  private async find(label: string): Promise<Target | undefined> {
    const { monitor } = this;
    for (const { element } of this.options()) this.seen.set(element.ref, element.label);
    const [option] = [...this.fitting(label, "exact"), ...this.fitting(label, "caseless")];
    if (option) return new ControlTarget(monitor, option, "select");
    // Options that only a listener far above them serves are no controls.
    const { shown } = reactionOf(this.closed, monitor.scanner.snapshot as Snapshot, this.trigger?.control);
    if (!mentions(shown, label)) return undefined;
    const options = this.options();
    const places = (await findWords(monitor, tidy(label))).flatMap((words) => {
      const { document, control: node, fit } = words;
      const holder = node === undefined ? undefined : monitor.scanner.controlAt({ document, node });
      if (fit !== "exact" && fit !== "caseless") return [];
      if (holder && this.hasRoles && options.includes(holder)) return new ControlTarget(monitor, holder, "select");
      // Another dropdown may show the same words as its value.
      const isElsewhere = this.hasRoles || (holder && this.others.has(holder.element.ref) && !options.includes(holder));
      return isElsewhere ? [] : new WordsTarget(monitor, words, label, "select", undefined);
    });
    return places.at(-1);
  }

  /** The only option that begins a word so, as "Norway (+47)" does for "Norway". */
  private near(label: string): Target | undefined {
    const [option, other] = this.fitting(label, "part");
    return option && !other ? new ControlTarget(this.monitor, option, "select") : undefined;
  }

  private async search(label: string): Promise<Target | undefined> {
    const { monitor } = this;
    const fresh = [...monitor.scanner.controls.values()].filter(({ element }) => !this.others.has(element.ref));
    const field = [...fresh, this.trigger?.latest].find((one) => one && isTypedIn(one.element));
    if (!field) return undefined;
    const typedIn = new ControlTarget(monitor, field, "select");
    const old = await typedIn.ask((probe, node) => probe.call("heldText", node, "field"));
    await typedIn.ask((probe, node) => probe.call("startFill", node, ""));
    await typeText(monitor, label);
    await monitor.span.settledSnapshot();
    const option = (await this.find(label)) ?? this.near(label);
    if (option) return option;
    // The field is left as it was found.
    for (const _ of label) await press(monitor, "Backspace");
    if (old) await typedIn.send(({ keyboard }) => keyboard.insertText(old));
    return undefined;
  }

  private async turnWheel(option: ControlTarget): Promise<boolean> {
    const [first] = await option.ask((probe, node) => probe.call("rects", [node]));
    const point = first && (await pointOf(this.monitor, { target: option }));
    if (!point) return false;
    await moveTo(this.monitor, point);
    await option.send(({ mouse }) => mouse.wheel(0, first.height * Math.max(1, this.options().length - 1)));
    return true;
  }

  private async scrollTo(label: string): Promise<Target | undefined> {
    for (let scrolls = 0; scrolls < MOST_SCROLLS && !this.near(label); scrolls++) {
      const last = this.options().at(-1);
      if (!last) return undefined;
      const list = new ControlTarget(this.monitor, last, "select");
      const hasScrolled = await list.ask((probe, node) => probe.call("scrollList", node, scrolls === 0));
      // A list that draws its own scrolling listens to the wheel.
      if (!hasScrolled && !(await this.turnWheel(list))) return undefined;
      await this.monitor.span.settledSnapshot();
      const known = this.seen.size;
      const option = await this.find(label);
      if (option || (!hasScrolled && this.seen.size === known)) return option;
    }
    return undefined;
  }
}
