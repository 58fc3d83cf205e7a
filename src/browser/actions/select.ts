import type { PageElement } from "../../model/element.js";
import { PagedeltaError } from "../../model/errors.js";
import { mentions } from "../../model/fit.js";
import type { Snapshot } from "../../model/line.js";
import { TOGGLE_ROLES } from "../../model/roles.js";
import type { Masker } from "../../secrets/masker.js";
import { quote } from "../../snapshot/style.js";
import { optionsText } from "../../snapshot/text/control-text.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { ChoiceCheck } from "./choice-check.js";
import { ControlHandle, type Handle, type Proof } from "./handle.js";
import type { Keyboard } from "./keyboard.js";
import type { Mouse } from "./mouse.js";
import { isChosen, isTypedIn, OptionList } from "./option-list.js";

export async function selectNatively(
  mouse: Mouse,
  masker: Masker,
  target: ControlHandle,
  labels: string[],
): Promise<Proof> {
  await mouse.reveal(target);
  await target.follow();
  const chosen = (await target.ask((probe, node) => probe.call("choose", node, labels))).join(", ");
  return () => {
    const value = target.latest?.element.value ?? "";
    if (target.latest && value !== masker.mask(chosen))
      target.refuse("not-kept", `did not keep the choice, and now shows ${quote(value)}`);
  };
}

/** A click on one of these would do something else than open a list. */
const NEVER_OPENS = new Set([...TOGGLE_ROLES, "slider", "spinbutton", "tab", "option"]);

const elementOf = (option: Handle): PageElement | undefined =>
  option instanceof ControlHandle ? option.latest?.element : undefined;

/** A dropdown made of plain elements is used as a person would: open it, look for the option, click it, and look again. */
export class Dropdown {
  private readonly trigger: ControlHandle | undefined;
  private readonly closed: Snapshot;
  private readonly list: OptionList;
  private readonly check: ChoiceCheck;
  private hasOpened = false;
  private hasClickedOption = false;

  constructor(
    private readonly mouse: Mouse,
    private readonly keyboard: Keyboard,
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
    private readonly target: Handle,
  ) {
    this.trigger = target instanceof ControlHandle ? target : undefined;
    this.closed = scanner.snapshot as Snapshot;
    this.list = new OptionList(mouse, keyboard, scanner, settler, this.trigger, this.closed);
    this.check = new ChoiceCheck(scanner, target, this.list, this.closed);
    const { role = "", type, href, expanded, hasPopup } = this.trigger?.control.element ?? {};
    const leadsAway = (type === "submit" || href?.startsWith("http")) && expanded === undefined && !hasPopup;
    if (NEVER_OPENS.has(role) || leadsAway) target.refuse("wrong-control", "is not a select or a dropdown");
  }

  async select(labels: string[]): Promise<Proof> {
    await Promise.all([this.scanner.askAll((probe) => probe.call("expectOptions")), this.check.noteStart()]);
    for (const label of labels) await this.pick(label);
    await this.close();
    return () => this.check.verify(this.settler.hasSentRequest);
  }

  private async pick(label: string): Promise<void> {
    const { list } = this;
    await this.open(label);
    const whole = await list.seek(label);
    const optionFor = async (step: string): Promise<Handle> => (await list.seek(step)) ?? this.refuseMissing(step);
    const path = whole ? [label] : (list.pathOf(label) ?? this.refuseMissing(label));
    for (const step of path.slice(0, -1)) await this.unfold(await optionFor(step), step);
    await this.choose(whole ?? (await optionFor(path.at(-1) as string)), path);
    list.leaveBranch();
  }

  private refuseMissing(label: string): never {
    const labels = [...new Set(this.list.seen.values())].filter(Boolean);
    const has = labels.length > 0 ? `; it has ${optionsText(labels)}` : "";
    const advice = label.split(" ").every((word) => labels.includes(word))
      ? "; give several options as a list, or each in quotes"
      : "";
    return this.target.refuse("bad-value", `was clicked, and shows no option ${quote(label)}${advice || has}`);
  }

  private async unfold(branch: Handle, label: string): Promise<void> {
    const had = new Map(this.scanner.listControls().map((control) => [control.element.ref, control]));
    if (!elementOf(branch)?.expanded) await this.clickOption(branch);
    if (!(await this.list.enterBranch(branch, had)))
      this.target.refuse("bad-value", `was clicked, and did not unfold ${quote(label)}`);
  }

  /** An option gets one click at most, since each may be a write. In a list that stays open, it would undo a choice. */
  private async choose(option: Handle, path: string[]): Promise<void> {
    const before = elementOf(option);
    this.check.notePick(path, before);
    if (before && this.hasChosen(before)) return;
    await this.clickOption(option);
    const after = elementOf(option);
    if (before && after && isChosen(before) && !isChosen(after))
      this.target.refuse(
        "not-kept",
        `had ${quote(before.label)} chosen already, and the click undid that; select it again`,
      );
  }

  private async clickOption(option: Handle): Promise<void> {
    this.hasClickedOption = true;
    await this.mouse.click({ target: option });
    await this.settler.settledSnapshot();
  }

  /** A list for several choices stays open. It may cover the page, and may save them only as it closes. */
  private async close(): Promise<void> {
    const { list, trigger } = this;
    const now = this.scanner.snapshot as Snapshot;
    const modals = ({ lines }: Snapshot): number => lines.filter((line) => line.kind === "group" && line.modal).length;
    if (list.hasSaveButton) return;
    if (list.isStillOpen && modals(now) > modals(this.closed)) return this.keyboard.press("Escape");
    const after = trigger?.latest?.element;
    if (!trigger || !after || !this.hasOpened) return;
    if (!(after.expanded ?? ((isTypedIn(after) || !this.hasClickedOption) && list.isStillOpen))) return;
    const { showsAll, hasTriggerChanged } = this.check.noteOpenState();
    // A click keeps a field's list open, and in a box that has changed it might remove a chip.
    if (isTypedIn(after) || (hasTriggerChanged && after.role !== "button")) {
      if (showsAll) await trigger.askAfterwards((probe, node) => probe.call("blur", node));
    } else if (list.isStillOpen) {
      await this.clickTrigger().catch((error: unknown) => {
        if (!(error instanceof PagedeltaError && error.code === "covered")) throw error;
      });
    }
  }

  /** The trigger's label may have changed with the choice, and its ref with that. */
  private clickTrigger(): Promise<void> {
    if (this.trigger) this.trigger.control = this.trigger.latest ?? this.trigger.control;
    return this.mouse.click({ target: this.target });
  }

  /** One option that is "selected" may only be where the keys are, and still needs its click. */
  private hasChosen(option: PageElement): boolean {
    if (option.checked === true || !isChosen(option)) return option.checked === true;
    if (this.list.options().filter(({ element }) => isChosen(element)).length > 1) return true;
    const shown = this.check.shownAtStart(option.label);
    if (shown === "maybe")
      this.target.refuse("bad-value", `may have ${quote(option.label)} chosen already; if not, click that option`);
    return shown === "yes";
  }

  private async open(label: string): Promise<void> {
    const { role, expanded } = this.trigger?.latest?.element ?? {};
    const isOpen = expanded ?? (role === "listbox" && this.list.options().length > 0);
    const isAdopted = expanded !== false && (await this.list.adoptOpenList());
    // It was opened for this choice, and is closed after it like any other.
    this.hasOpened ||= isAdopted && role !== "listbox";
    if (isAdopted || isOpen || this.list.isStillOpen) return;
    const { scanner } = this;
    for (const isLast of [false, true]) {
      const had = scanner.listControls();
      this.list.noteShut();
      this.hasOpened = true;
      await this.clickTrigger();
      await this.settler.settledSnapshot();
      // A list that does not say so may have been open, and the click has shut it.
      const gone = had.filter(({ element }) => !scanner.controls.has(element.ref));
      // Only what says that it opens a list is clicked again with no sign of the option. Anything else may have acted.
      const opensList = this.trigger?.control.element.hasPopup !== undefined || role === "combobox";
      const hasShut = (opensList && gone.length > 1) || gone.some(({ element }) => mentions(element.label, label));
      if (isLast || !hasShut || this.list.options().length > 0) return;
    }
  }
}
