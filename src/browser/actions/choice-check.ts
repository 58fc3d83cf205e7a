import { reactionOf } from "../../change/reaction.js";
import type { PageElement } from "../../model/element.js";
import { fitOf, mentions } from "../../model/fit.js";
import type { ControlPiece, Piece, Snapshot } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { controlsOf, elementsOf } from "../../snapshot/assemble.js";
import { quote } from "../../snapshot/style.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import { ControlHandle, type Handle } from "./handle.js";
import { isChosen, isTypedIn, type OptionList, PATH_SEPARATOR } from "./option-list.js";

/** A value that is drawn apart from its control stands within this many pieces of it. */
const VALUE_DISTANCE = 2;

const COUNT_OF_ONE = /(?<![\d.,])1(?![\d.,])/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** Without the signs at its ends, such as an arrow or a cross. */
const bare = (text: string): string => /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/su.exec(text)?.[0] ?? text;

const shownBy = (element: PageElement | undefined): string => element?.value || element?.label || "";

/** What the page showed of the choices while their list was still open. */
interface OpenState {
  shown: string[];
  showsAll: boolean;
  hasTriggerChanged: boolean;
}

/** Checks that a dropdown made of plain elements has taken the options that were clicked. Create it before the list opens. */
export class ChoiceCheck {
  private readonly trigger: ControlHandle | undefined;
  private readonly before: PageElement | undefined;
  /** For each label asked for, the option that was taken for it, unless that is plain words. */
  private readonly picked = new Map<string, PageElement | undefined>();
  /** The texts that the dropdown drew as its value before the step. */
  private drawn: string[] = [];
  private path: string[] = [];
  private whileOpen: OpenState | undefined;

  constructor(
    private readonly scanner: PageScanner,
    private readonly target: Handle,
    private readonly list: OptionList,
    private readonly closed: Snapshot,
  ) {
    this.trigger = target instanceof ControlHandle ? target : undefined;
    this.before = this.trigger?.control.element;
  }

  /** Call before the list opens. */
  async noteStart(): Promise<void> {
    // What an open list draws is its options.
    const trigger = this.before?.role === "listbox" ? undefined : this.trigger;
    const drawn = (await trigger?.try((probe, node) => probe.call("drawnValue", node))) ?? [];
    this.drawn = [this.before?.value ?? "", ...(isRefusal(drawn) ? [] : drawn)].map(tidy);
  }

  /** The last step of a path is the label that must then be shown. */
  notePick(path: string[], option: PageElement | undefined): void {
    this.path = path;
    this.picked.set(path.at(-1) as string, option);
  }

  /** Whether the dropdown showed an option as chosen before the step. Only the value that it drew proves that. */
  shownAtStart(label: string): "yes" | "maybe" | "no" {
    const { before, drawn } = this;
    if (!before) return "no";
    // A field's text may be a search. "Crops: Kale" lists a choice, while "Monthly billing" may be a button's name.
    const [value = "", ...texts] = drawn;
    const lists = (text: string): boolean => [text, ...text.split(/[:,]/)].map(bare).includes(bare(label));
    const isListed = texts.some(lists);
    if (this.drewOnly(label) && (isListed || (!isTypedIn(before) && this.says(value, label)))) return "yes";
    if (isListed || this.stoodBeside(label) || (!drawn.some(Boolean) && lists(before.label))) return "maybe";
    if (isTypedIn(before)) return "no";
    // A dropdown that shows nothing itself has its value drawn beside it.
    const own = before.role === "combobox" ? before.value : before.label;
    const isCount = (text: string): boolean => COUNT_OF_ONE.test(text) && !this.isOption(text);
    return (own ? [own] : this.textsBeside(before)).some(isCount) ? "maybe" : "no";
  }

  /** The dropdown drew this option, and none that was not asked for. "Monthly or yearly" only says what there is to choose. */
  private drewOnly(label: string): boolean {
    const drawn = this.drawn.join("\n");
    const asked = [label, ...this.picked.keys()];
    const others = [...this.list.seen.values()].filter((option) => !asked.some((one) => mentions(one, option)));
    return this.says(drawn, label) && !others.some((option) => this.says(drawn, option));
  }

  private stoodBeside(label: string): boolean {
    return this.before !== undefined && this.textsBeside(this.before).map(bare).includes(bare(label));
  }

  private textsBeside(trigger: PageElement): string[] {
    const { list } = this;
    return this.piecesAround(this.closed, trigger)
      .flat()
      .flatMap((piece) => {
        if (piece.type !== "control") return piece.type === "text" ? piece.text : [];
        return list.seen.has(piece.element.ref) ? [] : (piece.isAside && piece.element.caption) || piece.element.label;
      });
  }

  /** Call before closing a list, which may be the only place that shows the choices. */
  noteOpenState(): OpenState {
    const shown = [...this.picked.keys()].filter((label) => this.shows(this.scanner.snapshot as Snapshot, label));
    this.whileOpen = { shown, showsAll: shown.length === this.picked.size, hasTriggerChanged: this.hasTriggerChanged };
    return this.whileOpen;
  }

  verify(hasSentRequest: boolean): void {
    const after = this.scanner.snapshot as Snapshot;
    if (after.document !== this.closed.document) return;
    const shown = shownBy(this.trigger?.latest?.element);
    const refuse = (asked: string): never =>
      this.target.refuse("not-kept", `did not take ${quote(asked)}, and now shows ${quote(shown)}`);
    const [path, steps] = [this.path, shown.split(PATH_SEPARATOR)];
    if (
      path.length > 1 &&
      steps.length === path.length &&
      !path.every((step, at) => mentions(steps[at] as string, step))
    )
      refuse(path.join(" / "));
    // Closing the list may have cancelled the choice.
    const isCancelled = this.whileOpen?.hasTriggerChanged && !this.hasTriggerChanged;
    const taken = isCancelled ? [] : (this.whileOpen?.shown ?? []);
    const missing = [...this.picked.keys()].find((label) => !taken.includes(label) && !this.shows(after, label));
    if (missing === undefined) return;
    // A trigger may show a short form of the choice, and a menu's shows none at all.
    const isMenu = !/^(?:combobox|listbox|textbox)$/.test(this.trigger?.control.element.role ?? "");
    const hasActed = isMenu && (reactionOf(this.closed, after).any || hasSentRequest);
    if (this.picked.size > 1 || this.isOption(shown) || (shown === shownBy(this.before) && !hasActed)) refuse(missing);
  }

  private isOption(text: string): boolean {
    return [...this.list.seen.values()].some((option) => option !== "" && bare(text) === bare(option));
  }

  /** "Express plus" does not say "Express". */
  private says(text: string, label: string, words = label): boolean {
    const longer = [...this.list.seen.values()].filter(
      (other) => other.length > label.length && mentions(other, label),
    );
    const rest = longer.reduce((left, other) => left.replace(other, ""), text);
    return mentions(rest, words);
  }

  /** Each choice may be a chip before the trigger. */
  private piecesAround({ lines }: Snapshot, trigger: PageElement | undefined): [before: Piece[], after: Piece[]] {
    const pieces = lines.flatMap((line) => line.pieces);
    const at = pieces.findIndex((piece) => piece.type === "control" && piece.element === trigger);
    if (at < 0) return [[], []];
    return [pieces.slice(0, at).slice(-VALUE_DISTANCE * this.picked.size), pieces.slice(at + 1, at + VALUE_DISTANCE)];
  }

  private get hasTriggerChanged(): boolean {
    const after = this.trigger?.latest?.element;
    return after?.label !== this.before?.label || after?.value !== this.before?.value;
  }

  private shows(after: Snapshot, asked: string): boolean {
    const picked = this.picked.get(asked);
    const option = picked && this.scanner.controls.get(picked.ref);
    if (option && isChosen(option.element)) return true;
    const label = picked?.label ?? asked;
    const trigger = this.trigger?.latest?.element;
    // Words that were there before the step show the choice only if they were the dropdown's value.
    const wasValue = this.drewOnly(label);
    const isIn = (part: "value" | "label"): boolean =>
      this.says(trigger?.[part] ?? "", label) && (wasValue || trigger?.[part] !== this.before?.[part]);
    if (trigger && (isIn("value") || isIn("label"))) return option === undefined || !isTypedIn(trigger);
    const drawsValue = this.valueTest();
    const isValue = (piece: Piece, isBefore: boolean): boolean => {
      if (piece.type !== "control") return piece.type === "text" && fitOf(piece.text, label) === "exact";
      const isChip = isBefore && piece.isAside === true && piece.element.caption === label;
      return isChip || (drawsValue(piece, isBefore) && this.says(piece.element.label, label, asked));
    };
    const [preceding, following] = this.piecesAround(after, trigger);
    const isBeside = preceding.some((one) => isValue(one, true)) || following.some((one) => isValue(one, false));
    if (isBeside && (wasValue || !this.stoodBeside(label))) return true;
    const withoutOptions = (snapshot: Snapshot): Snapshot => ({
      ...snapshot,
      lines: snapshot.lines.filter(
        (line) => !controlsOf([line]).some(({ element }) => this.list.seen.has(element.ref)),
      ),
    });
    const { shown } = reactionOf(withoutOptions(this.closed), withoutOptions(after));
    return shown.split("\n").some((words) => bare(words) === bare(label.toLowerCase()));
  }

  /** Tests for a plain control that the choice has brought, with no words but those chosen and those of the one that it replaces. */
  private valueTest(): (control: ControlPiece, isBefore: boolean) => boolean {
    const old = elementsOf(this.closed.lines);
    const known = new Set([...old, ...this.picked.values()].map((element) => element?.ref));
    const replaced = old.filter(({ ref }) => !this.scanner.controls.has(ref)).map(({ label }) => label);
    const allowed = new Set(wordsIn([...this.picked.keys(), ...replaced].join(" ")));
    return ({ element: { role, ref, label } }, isBefore) => {
      // After the trigger, it may as well be an option.
      if (role !== "generic" || known.has(ref) || (!isBefore && this.list.seen.has(ref))) return false;
      return wordsIn(label).every((word) => allowed.has(word));
    };
  }
}
