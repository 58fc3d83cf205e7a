// The options of a dropdown made of plain elements, and the ways to one that is not yet drawn: searching and scrolling.

import { reactionOf } from "../../change/reaction.js";
import type { PageElement } from "../../model/element.js";
import { type Fit, fitOf, mentions } from "../../model/fit.js";
import type { ControlPiece, Snapshot } from "../../model/line.js";
import { isTextBox } from "../../model/roles.js";
import { tidy } from "../../model/words.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import type { Settler } from "../settle/settler.js";
import { ControlHandle, type Handle, WordsHandle } from "./handle.js";
import type { Keyboard } from "./keyboard.js";
import { ListScroller } from "./list-scroller.js";
import type { Mouse } from "./mouse.js";
import { findWords, placesUnder } from "./words.js";

const OPTION_ROLE = /^(?:option|menuitem\w*|treeitem)$/;
/** How far a list that draws only the options in sight is scrolled. */
const MOST_SCROLLS = 60;
const SAVES = /^(?:apply|ok|done|save|confirm|submit|show results)\b/i;

export const PATH_SEPARATOR = / [/>→›] /;

export const isTypedIn = ({ role, tag, readonly }: PageElement): boolean =>
  tag === "input" && !readonly && (role === "combobox" || isTextBox(role));

export const isChosen = ({ selected, checked, state }: PageElement): boolean =>
  selected === true || checked === true || /\b(?:selected|checked|chosen)\b/.test(state ?? "");

const isUnfolded = (option: PageElement): boolean =>
  option.expanded ?? (isChosen(option) || /\b(?:active|expanded)\b/.test(option.state ?? ""));

/** For each of some nodes in the document of `handle`, its height if it is in sight. */
async function heightsInSight(handle: Handle, nodes: number[]): Promise<(number | null)[]> {
  const heights = await handle.try((probe) => probe.call("heightsInSight", nodes));
  return isRefusal(heights) ? [] : heights;
}

export class OptionList {
  /** The labels of all options seen, by ref. */
  readonly seen = new Map<string, string>();
  /** The controls that were there while the list was shut. */
  private others: ReadonlySet<string> = new Set();
  /** While a path is followed: the options that its last step has not unfolded. */
  private readonly outside = new Set<string>();
  /** Its options say that they are, so nothing else is one. */
  private hasRoles = false;
  /** It came with a button that saves the choices, and closing it would drop them. Unknown until it is open. */
  hasSaveButton: boolean | undefined;

  constructor(
    private readonly mouse: Mouse,
    private readonly keyboard: Keyboard,
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
    private readonly trigger: ControlHandle | undefined,
    private readonly closed: Snapshot,
  ) {
    this.noteShut();
  }

  /** No control that is on the page now is an option. */
  noteShut(): void {
    this.others = new Set(this.scanner.listControls().map(({ element }) => element.ref));
  }

  /** Tells whether the trigger names a list that is open already. Its options then count as having come with it. */
  async adoptOpenList(): Promise<boolean> {
    const { trigger, scanner } = this;
    const nodes = (await trigger?.askAfterwards((probe, node) => probe.call("controlsOpenedBy", node))) ?? [];
    const options = (isRefusal(nodes) ? [] : nodes)
      .flatMap((node) => scanner.controlAt({ document: trigger?.place.document ?? 0, node }) ?? [])
      .filter(({ element }) => OPTION_ROLE.test(element.role) || element.role === "generic");
    const refs = new Set(options.map(({ element }) => element.ref));
    this.others = new Set([...this.others].filter((ref) => !refs.has(ref)));
    return refs.size > 0;
  }

  /** The steps of a path such as `Europe / Norway`, if the first is an option that unfolds, and so chooses nothing yet. */
  pathOf(label: string): string[] | undefined {
    const path = label.split(PATH_SEPARATOR);
    const unfolds = ({ element: { role, hasPopup, expanded, label: name } }: ControlPiece): boolean =>
      mentions(name, path[0] as string) &&
      (hasPopup !== undefined ||
        expanded !== undefined ||
        (role === "menuitemcheckbox" && this.trigger?.control.element.role === "combobox"));
    return path.length > 1 && this.options().some(unfolds) ? path : undefined;
  }

  /** Limits the options to those that `branch` has unfolded, and tells whether there are any. `had` is from before its click. */
  async enterBranch(branch: Handle, had: ReadonlyMap<string, ControlPiece>): Promise<boolean> {
    const all = this.options();
    const own = branch instanceof ControlHandle ? branch.latest : undefined;
    const inner =
      own && isUnfolded(own.element) ? await this.under(own) : all.filter((one) => !had.has(one.element.ref));
    for (const one of all) if (!inner.includes(one)) this.outside.add(one.element.ref);
    return inner.length > 0;
  }

  leaveBranch(): void {
    this.outside.clear();
  }

  /** The options of an open branch are deeper in its tree, or in its part of the list, or else in a later list. */
  private async under(branch: ControlPiece): Promise<ControlPiece[]> {
    const all = this.options();
    const { role, level = 1 } = branch.element;
    const following = all.slice(all.indexOf(branch) + 1);
    const end = following.findIndex(({ element }) => (element.level ?? 1) <= level);
    if (role === "treeitem") return end < 0 ? following : following.slice(0, end);
    const inPart = await placesUnder(this.scanner, [branch], following);
    return inPart.length > 0 ? inPart : following;
  }

  /** An option that has been looked at is still there. */
  get isStillOpen(): boolean {
    return this.options().some(({ element }) => this.seen.has(element.ref));
  }

  async seek(label: string): Promise<Handle | undefined> {
    this.hasSaveButton ??= this.fresh().some(({ element }) => element.role === "button" && SAVES.test(element.label));
    return (await this.find(label)) ?? (await this.search(label)) ?? (await this.scrollTo(label)) ?? this.near(label);
  }

  private handleOf(control: ControlPiece): ControlHandle {
    return new ControlHandle(this.scanner, control, "select");
  }

  private fresh(): ControlPiece[] {
    return this.scanner.listControls().filter(({ element }) => !this.others.has(element.ref));
  }

  options(): ControlPiece[] {
    return this.listed().filter(({ element }) => !this.outside.has(element.ref));
  }

  /** What opening has brought; or, in a list that was open, the options that follow the trigger. */
  private listed(): ControlPiece[] {
    const all = this.scanner.listControls();
    const trigger = this.trigger?.latest;
    const fresh = this.fresh().filter((one) => one !== trigger && !isTypedIn(one.element));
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

  private fitting(label: string, fit: Fit): ControlPiece[] {
    return this.options().filter(({ element }) => fitOf(element.label || (element.hint ?? ""), tidy(label)) === fit);
  }

  private async find(label: string): Promise<Handle | undefined> {
    const { scanner } = this;
    for (const { element } of this.options()) this.seen.set(element.ref, element.label);
    const [option] = [...this.fitting(label, "exact"), ...this.fitting(label, "caseless")];
    if (option) return this.handleOf(option);
    // Options that only a listener far above them serves are no controls.
    const { shown } = reactionOf(this.closed, scanner.snapshot as Snapshot, this.trigger?.control);
    if (!mentions(shown, label)) return undefined;
    const options = this.options();
    const places = (await findWords(scanner, tidy(label))).flatMap((words) => {
      const { document, control: node, fit } = words;
      const holder = node === undefined ? undefined : scanner.controlAt({ document, node });
      if (fit !== "exact" && fit !== "caseless") return [];
      if (holder && this.hasRoles && options.includes(holder)) return this.handleOf(holder);
      // Another dropdown may show the same words as its value.
      const isOther = holder && this.others.has(holder.element.ref) && !options.includes(holder);
      const isElsewhere = this.hasRoles || isOther || this.outside.has(holder?.element.ref ?? "");
      return isElsewhere ? [] : new WordsHandle(scanner, words, label, "select", undefined);
    });
    return places.at(-1);
  }

  /** The only option that begins a word so, as "Norway (+47)" does for "Norway". */
  private near(label: string): Handle | undefined {
    const [option, other] = this.fitting(label, "part");
    return option && !other ? this.handleOf(option) : undefined;
  }

  private async search(label: string): Promise<Handle | undefined> {
    const { keyboard } = this;
    const field = [...this.fresh(), this.trigger?.latest].find((one) => one && isTypedIn(one.element));
    // A search would bring the namesakes of other branches.
    if (!field || this.outside.size > 0) return undefined;
    const typedIn = this.handleOf(field);
    if (!(await typedIn.ask((probe, node) => probe.call("invitesTyping", node)))) return undefined;
    const old = await typedIn.ask((probe, node) => probe.call("heldText", node, "field"));
    await typedIn.ask((probe, node) => probe.call("startFill", node, ""));
    await keyboard.type(label);
    await this.settler.settledSnapshot();
    const option = (await this.find(label)) ?? this.near(label);
    if (option) return option;
    // The field is left as it was found.
    for (const _ of label) await keyboard.press("Backspace");
    if (old) await keyboard.insert(old);
    return undefined;
  }

  /** Over an option that is in sight, and by as many as are. A list draws a few more than it shows. */
  private async turnWheel(list: ControlHandle, direction: 1 | -1): Promise<boolean> {
    // A scroll bar that the list draws itself has no label.
    const options = this.options().filter(({ element, document }) => element.label && document === list.place.document);
    const nodes = options.map(({ node }) => node);
    const heights = await heightsInSight(list, nodes);
    const inSight = options.filter((_, index) => heights[index]);
    const middle = inSight[inSight.length >> 1];
    const height = heights.find(Boolean);
    if (!middle || !height) return false;
    const { mouse } = this;
    await mouse.moveTo(await mouse.pointOf({ target: this.handleOf(middle) }));
    await mouse.wheel(0, direction * height * Math.max(1, inSight.length - 1));
    return true;
  }

  private async scrollTo(label: string): Promise<Handle | undefined> {
    const scroller = new ListScroller(this.scanner);
    // A list that only the wheel moves cannot be sent to its start, and may have opened in its middle.
    for (let scrolls = 0, direction: 1 | -1 = 1; scrolls < MOST_SCROLLS && !this.near(label); scrolls++) {
      const last = this.options().at(-1);
      if (!last) return undefined;
      const list = this.handleOf(last);
      const drawn = this.drawnLabels();
      const hasScrolled = await scroller.move(list.frame, (probe) =>
        probe.call("scrollList", list.place.node, scrolls === 0),
      );
      if (!hasScrolled && !(await this.turnWheel(list, direction))) return undefined;
      await this.settler.settledSnapshot();
      const option = await this.find(label);
      const hasMoved = hasScrolled || this.drawnLabels() !== drawn;
      // A list draws a few options beyond its edge, and only the wheel brings those into sight.
      if (option && (hasScrolled || !hasMoved || (await heightsInSight(option, [option.place.node]))[0])) return option;
      if (hasMoved) continue;
      if (direction < 0) return undefined;
      direction = -1;
    }
    return undefined;
  }

  private drawnLabels(): string {
    return this.options()
      .map(({ element }) => element.label)
      .join("\n");
  }
}
