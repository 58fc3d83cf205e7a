// A dropdown made of plain elements is used as a person would: open it, look for the option, click it, and look again.
import { reactionOf } from "../../change/reaction.js";
import type { PageElement } from "../../model/element.js";
import { PagedeltaError } from "../../model/errors.js";
import { fitOf, mentions } from "../../model/fit.js";
import type { ControlPiece, Piece, Snapshot } from "../../model/line.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { quote } from "../../snapshot/style.js";
import { optionsText } from "../../snapshot/text/control-text.js";
import type { Monitor } from "../monitor.js";
import { ControlHandle, type Handle } from "./handle.js";
import { press } from "./keys.js";
import { isTypedIn, OptionList } from "./option-list.js";
import { click } from "./pointer.js";

/** A click on one of these would do something else than open a list. */
const NEVER_OPENS = /^(?:checkbox|radio|switch|slider|spinbutton|tab|option)$/;
/** A value that is drawn apart from its control stands within this many pieces of it. */
const VALUE_DISTANCE = 2;

const isChosen = ({ selected, checked, state }: PageElement): boolean =>
  selected === true || checked === true || /\b(?:selected|checked|chosen)\b/.test(state ?? "");

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

export class Dropdown {
  private readonly monitor: Monitor;
  private readonly trigger: ControlHandle | undefined;
  private readonly closed: Snapshot;
  private readonly list: OptionList;
  /** For each label asked for, the option that was taken for it. */
  private readonly picked = new Map<string, PageElement>();
  /** The labels that the list showed as chosen before it was closed. */
  private readonly taken = new Set<string>();
  private readonly unopened: PageElement | undefined;
  private hasOpened = false;
  /** The trigger had changed before the list was closed. */
  private showedChoice = false;

  constructor(private readonly target: Handle) {
    this.monitor = target.monitor;
    this.trigger = target instanceof ControlHandle ? target : undefined;
    this.closed = this.monitor.scanner.snapshot as Snapshot;
    this.unopened = this.trigger?.control.element;
    this.list = new OptionList(this.monitor, this.trigger, this.closed);
    const { role = "", type, href, expanded, hasPopup } = this.trigger?.control.element ?? {};
    const leadsAway = (type === "submit" || href?.startsWith("http")) && expanded === undefined && !hasPopup;
    if (NEVER_OPENS.test(role) || leadsAway) target.refuse("wrong-control", "is not a select or a dropdown");
  }

  async pick(label: string, isOneOfSeveral: boolean): Promise<void> {
    await this.open(label);
    const option = await this.list.seek(label);
    if (!option) {
      const labels = [...new Set(this.list.seen.values())].filter(Boolean);
      const has = labels.length > 0 ? `; it has ${optionsText(labels)}` : "";
      return this.target.refuse("bad-value", `was clicked, and shows no option ${quote(label)}${has}`);
    }
    const element = option instanceof ControlHandle ? option.control.element : undefined;
    if (element) this.picked.set(label, element);
    // In a list that stays open, a second click would undo the choice.
    if (!element || !this.hasChosen(element, isOneOfSeveral)) await click(this.monitor, { target: option });
    await this.monitor.span.settledSnapshot();
  }

  /** A list for several choices stays open. It may cover the page, and may save them only as it closes. */
  async close(): Promise<void> {
    const { monitor, list, trigger } = this;
    const now = monitor.scanner.snapshot as Snapshot;
    const modals = ({ lines }: Snapshot): number => lines.filter((line) => line.kind === "group" && line.modal).length;
    if (list.hasSaveButton) return;
    if (list.isStillOpen && modals(now) > modals(this.closed)) return press(monitor, "Escape");
    const after = trigger?.latest?.element;
    if (!trigger || !after || !this.hasOpened || !(after.expanded ?? (isTypedIn(after) && list.isStillOpen))) return;
    for (const label of this.picked.keys()) if (this.shows(now, label)) this.taken.add(label);
    this.showedChoice = this.hasTriggerChanged;
    // A click keeps a field's list open, and in a box that has changed it might remove a chip.
    if (isTypedIn(after) || (this.showedChoice && after.role !== "button")) {
      if (this.taken.size === this.picked.size) await trigger.askAfterwards((probe, node) => probe.call("blur", node));
    } else if (list.isStillOpen) {
      trigger.control = trigger.latest ?? trigger.control;
      await click(monitor, { target: trigger }).catch((error: unknown) => {
        if (!(error instanceof PagedeltaError && error.code === "covered")) throw error;
      });
    }
  }

  private get hasTriggerChanged(): boolean {
    const [before, after] = [this.unopened, this.trigger?.latest?.element];
    return after?.label !== before?.label || after?.value !== before?.value;
  }

  /** One option that is "selected" may only be where the keys are, and still needs its click. */
  private hasChosen(option: PageElement, isOneOfSeveral: boolean): boolean {
    if (option.checked === true || !isChosen(option)) return option.checked === true;
    if (this.list.options().filter(({ element }) => isChosen(element)).length > 1) return true;
    const { value = "", label = "" } = this.trigger?.control.element ?? {};
    return isOneOfSeveral && mentions(`${value} ${label}`, option.label);
  }

  verify(labels: string[]): void {
    const after = this.monitor.scanner.snapshot as Snapshot;
    if (after.document !== this.closed.document) return;
    // Closing the list may have cancelled the choice.
    if (this.showedChoice && !this.hasTriggerChanged) this.taken.clear();
    const missing = labels.find((label) => !this.taken.has(label) && !this.shows(after, label));
    if (missing === undefined) return;
    const shownBy = (element: PageElement | undefined): string => element?.value || element?.label || "";
    const [old, shown] = [this.unopened, this.trigger?.latest?.element].map(shownBy) as [string, string];
    const showsAnother = [...this.list.seen.values()].some(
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
    const longer = [...this.list.seen.values()].filter(
      (other) => other.length > label.length && mentions(other, label),
    );
    const says = (text: string, words = label): boolean =>
      mentions(
        longer.reduce((rest, other) => rest.replace(other, ""), text),
        words,
      );
    if (trigger && (says(trigger.element.value ?? "") || says(trigger.element.label)))
      return option === undefined || !isTypedIn(trigger.element);
    const pieces = after.lines.flatMap((line) => line.pieces);
    const at = trigger ? pieces.indexOf(trigger) : -1;
    // Each choice may be a chip before it.
    const start = Math.max(0, at - VALUE_DISTANCE * Math.max(1, this.picked.size));
    const beside = at < 0 ? [] : pieces.slice(start, at + VALUE_DISTANCE);
    const isValue = (piece: Piece, index: number): boolean =>
      piece.type === "text"
        ? fitOf(piece.text, label) === "exact"
        : piece.type === "control" && this.drawsValue(piece, start + index < at) && says(piece.element.label, asked);
    if (beside.some(isValue)) return true;
    const lines = after.lines.filter(
      (line) => !controlsOf([line]).some(({ element }) => this.list.seen.has(element.ref)),
    );
    const { shown } = reactionOf(this.closed, { ...after, lines }, undefined);
    return shown
      .split("\n")
      .some((words) => words.replace(/^\W+|\W+$/g, "") === label.toLowerCase().replace(/^\W+|\W+$/g, ""));
  }

  /** A plain control that the choice has brought, with no words but those chosen and those of the one that it replaces. */
  private drawsValue({ element }: ControlPiece, isBefore: boolean): boolean {
    const old = controlsOf(this.closed.lines).map((control) => control.element);
    const isKnown = [...old, ...this.picked.values()].some(({ ref }) => ref === element.ref);
    // After the trigger, it may as well be an option.
    if (element.role !== "generic" || isKnown || (!isBefore && this.list.seen.has(element.ref))) return false;
    const replaced = old.filter(({ ref }) => !this.monitor.scanner.controls.has(ref)).map(({ label }) => label);
    const allowed = new Set(wordsIn([...this.picked.keys(), ...replaced].join(" ")));
    return wordsIn(element.label).every((word) => allowed.has(word));
  }

  private async open(label: string): Promise<void> {
    const { role, expanded } = this.trigger?.latest?.element ?? {};
    const isOpen = expanded ?? (role === "listbox" && this.list.options().length > 0);
    if (isOpen || this.list.isStillOpen) return;
    const { scanner } = this.monitor;
    for (const isLast of [false, true]) {
      const had = [...scanner.controls.values()];
      this.list.noteShut();
      this.hasOpened = true;
      if (this.trigger) this.trigger.control = this.trigger.latest ?? this.trigger.control;
      await click(this.monitor, { target: this.target });
      await this.monitor.span.settledSnapshot();
      // A list that does not say so may have been open, and the click has shut it.
      const hasShut = had.some(({ element }) => mentions(element.label, label) && !scanner.controls.has(element.ref));
      if (isLast || !hasShut || this.list.options().length > 0) return;
    }
  }
}
