import { keeps } from "../../change/keeps.js";
import { type Reaction, reactionOf } from "../../change/reaction.js";
import type { FillMethod } from "../../model/actor.js";
import { MASK } from "../../model/element.js";
import { mentions } from "../../model/fit.js";
import type { ControlPiece, Line, Snapshot } from "../../model/line.js";
import { hasWord } from "../../model/words.js";
import { valueText } from "../../snapshot/text/control-text.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import type { ControlHandle, Proof } from "./handle.js";
import type { Keyboard } from "./keyboard.js";
import type { Mouse } from "./mouse.js";
import { slide } from "./slide.js";

/** Typing key by key takes a round trip for each, so it is a second try only for short values. */
const TYPED_LENGTH = 200;
const SHOWN_LENGTH = 80;
/** An editor draws only the lines in sight, so of a text with more lines only a part can be checked. */
const LINES_DRAWN = 5;
/** What a page says when it throws a value away. */
const COMPLAINT = /\b(?:invalid|only|must|not allowed|required)\b/;

const squeezed = (text: string): string => text.replace(/[\s\u200b]/g, "").toLowerCase();

const isPassword = ({ element, secret }: ControlPiece): boolean => element.type === "password" || secret !== undefined;

/** Sign-in forms keep a field read-only until it gets the focus, to ward off autofill. A click might do anything. */
async function unlock(target: ControlHandle): Promise<void> {
  await target.try((probe, node) => probe.call("focus", node));
  await target.follow();
  if (target.control.element.readonly)
    target.refuse("read-only", "is read-only; click it first, if that unlocks it or opens a picker");
}

export async function fill(
  mouse: Mouse,
  keyboard: Keyboard,
  scanner: PageScanner,
  settler: Settler,
  target: ControlHandle,
  value: string,
): Promise<Proof> {
  if (isPassword(target.control)) scanner.masker.addPassword(value);
  target.assertEnabled();
  if (target.control.element.readonly) await unlock(target);
  await mouse.reveal(target);
  // Scrolling may have made a virtual list reuse the node for another row.
  await target.follow();
  const method = await target.ask((probe, node) => probe.call("startFill", node, value));
  if (method === "slider") return slide(mouse, keyboard, target, value);
  // What the focus alone brings, such as a hint, is no reaction to the text.
  const filling = new Filling(keyboard, scanner, settler, target, value, method, await scanner.refresh("check"));
  await filling.deliver();
  return () => filling.verify();
}

/** One value on its way into one field. It is sent a second time only if the page did nothing with the first. */
export class Filling {
  /** What an editor showed before. */
  private replaced = "";
  private boxesTookIt = false;
  private readonly mutationsBefore: number;
  private readonly isPassword: boolean;

  constructor(
    private readonly keyboard: Keyboard,
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
    private readonly target: ControlHandle,
    private readonly value: string,
    private readonly method: Exclude<FillMethod, "slider">,
    private readonly before: Snapshot,
  ) {
    this.isPassword = isPassword(target.control);
    this.mutationsBefore = scanner.mutations;
  }

  async deliver(): Promise<void> {
    const { value } = this;
    switch (this.method) {
      case "set":
        return;
      case "terminal":
        return this.keyboard.type(value);
      case "keys":
        return value === "" ? this.insert() : this.keyboard.type(value);
      case "boxes":
        return this.spread();
      case "editor":
        await this.selectAll();
        // An editor takes a paste as it is, where it would indent typed lines and close their brackets.
        if (value !== "" && ((await this.paste()) || (await this.settledReaction()).any)) return;
        return this.insert();
      case "rich":
        await this.selectAll();
        return this.insertOrElse(async () => {
          await this.selectAll();
          if (!(await this.paste())) await this.retype();
        });
      case "field":
        // In an empty field, Backspace would take away the chip before it.
        if (value === "" && (await this.held()) === "") return;
        return this.insertOrElse(() => this.retype());
    }
  }

  async verify(): Promise<void> {
    const held = await this.held();
    if (held === undefined || this.method === "terminal" || (await this.isTaken(held))) return;
    const { masker } = this.scanner;
    // What the field has made of a secret would give most of it away.
    const isSecret = this.isPassword || masker.mask(this.value) !== this.value;
    if (isSecret) this.scanner.addSecret(held);
    const shown = isSecret && held !== "" ? MASK : masker.mask(held.trim());
    const doubt =
      held === "" && this.settler.mayBeAtWork
        ? "; but the page has sent a request or set a timer, and may have taken it"
        : "";
    this.target.refuse("not-kept", `did not keep the value, and now holds ${valueText(shown, SHOWN_LENGTH)}${doubt}`);
  }

  private get hasMutated(): boolean {
    return this.scanner.mutations > this.mutationsBefore;
  }

  private async insertOrElse(retry: () => Promise<void>): Promise<void> {
    await this.insert();
    const first = await this.held();
    if (first === undefined || this.value === "") return;
    if (this.holds(first)) return this.method === "field" ? this.wake(first) : undefined;
    await this.settledReaction();
    const held = await this.held();
    if (held === undefined || (await this.isTaken(held))) return;
    // A field that emptied itself may have taken the value, with nothing to show for it yet.
    if (held !== "" || !(this.settler.mayBeAtWork || this.reaction.any)) await retry();
  }

  /** Some fields act only on a `keypress`. One that then adds the key itself gets its text back. */
  private async wake(held: string): Promise<void> {
    const { target, value } = this;
    // A separator may make the field pass its text on.
    const last = [...value].findLast(hasWord);
    if (!last) return;
    const after = await target.askAfterwards((probe, node) => probe.call("keypress", node, last));
    if (typeof after !== "string" || after.length <= held.length || this.holds(after)) return;
    await target.ask((probe, node) => probe.call("startFill", node, value));
    await this.insert();
  }

  private async insert(): Promise<void> {
    const { keyboard, value } = this;
    await (value === "" ? keyboard.press("Backspace") : keyboard.insert(value));
    // Inserted text fires no key event, and many a suggestion list waits for a `keyup`.
    await keyboard.press("Shift");
  }

  /** A masked field may take its input from key events alone. A line break is never typed, as Enter would submit. */
  private async retype(): Promise<void> {
    const { target, value } = this;
    if (value.length > TYPED_LENGTH || /[\r\n\t]/.test(value)) return;
    await target.ask((probe, node) => probe.call("startFill", node, value));
    await this.keyboard.type(value);
  }

  private async selectAll(): Promise<void> {
    this.replaced = (await this.held()) ?? "";
    await this.keyboard.press("ControlOrMeta+a");
  }

  private paste(): Promise<boolean> {
    return this.target.ask((probe) => probe.call("paste", this.value));
  }

  private async spread(): Promise<void> {
    const { target } = this;
    for (let rest = this.value.replace(/[\s-]/g, ""), nth = 0; rest !== ""; nth++) {
      const room = await target.askAfterwards((probe, node) => probe.call("enterBox", node, nth));
      if (typeof room !== "number" || room <= 0) return;
      await this.keyboard.type(rest.slice(0, room));
      if (nth === 0) this.boxesTookIt = (await this.held("field")) !== "";
      rest = rest.slice(room);
      // The page may move the focus a moment later, from under the next key.
      if (rest !== "") await this.settler.settledSnapshot();
    }
  }

  /** Undefined once the field has left the page. */
  async held(method: FillMethod = this.method): Promise<string | undefined> {
    const { target } = this;
    const held = await target.askAfterwards((probe, node) => probe.call("heldText", node, method));
    if (typeof held === "string") return held;
    // A re-render may have put an equal field in its place.
    const successor = target.latest?.node === target.control.node ? undefined : target.latest;
    return successor && (successor.secret ?? successor.element.value ?? "");
  }

  private get reaction(): Reaction {
    return reactionOf(this.before, this.scanner.snapshot ?? this.before, this.target.control);
  }

  private async settledReaction(): Promise<Reaction> {
    await this.settler.settledSnapshot();
    return this.reaction;
  }

  private holds(held: string): boolean {
    const { value } = this;
    if (this.isPassword) return held === value;
    return keeps(held, value) || held === this.scanner.masker.mask(value);
  }

  private async isTaken(held: string): Promise<boolean> {
    if (this.holds(held)) return true;
    if (this.method === "editor" || this.method === "rich") {
      if (this.isDrawn(held)) return true;
      if (this.method === "editor") return false;
    }
    if (this.method === "set") return false;
    if (this.method === "keys") return this.reaction.any || squeezed(held).includes(squeezed(this.value));
    const inBoxes = await this.held("boxes");
    // Boxes that took the code and were then emptied have sent it, whatever the page says of it.
    if (this.boxesTookIt && inBoxes === "" && (this.hasMutated || this.settler.mayBeAtWork)) return true;
    const isSpread = inBoxes !== undefined && squeezed(inBoxes).startsWith(squeezed(this.value).replaceAll("-", ""));
    return (isSpread && this.value !== "" && inBoxes.length > held.length) || this.isConsumed(held.trim());
  }

  /** An editor's text stands among line numbers, and an empty one may show a placeholder. */
  private isDrawn(held: string): boolean {
    const [shown, old, wanted] = [held, this.replaced, this.value].map(squeezed) as [string, string, string];
    if (wanted === "") return shown !== old || !/\p{L}/u.test(shown);
    const isLeftOver =
      /\p{L}/u.test(old) && shown !== old && shown.includes(old) && !wanted.includes(old.replace(/^\d+/, ""));
    const lines = this.value.split("\n").map(squeezed).filter(Boolean);
    const drawn = lines.filter((line) => shown.includes(line)).length;
    const isWhole = this.method === "editor" && drawn === lines.length;
    const isExcerpt = lines.length > LINES_DRAWN && drawn > 1 && (this.method === "editor" || wanted.includes(shown));
    return !isLeftOver && (isWhole || isExcerpt);
  }

  private isSaidAgain(value: string): boolean {
    const { snapshot } = this.scanner;
    const says = (line: Line): boolean =>
      mentions(wordsOf(line), value) && !COMPLAINT.test(wordsOf(line).toLowerCase());
    return this.hasMutated && (snapshot?.lines.some(says) ?? false);
  }

  /** The field passed the text on, whole or up to a separator, and the page shows that it did. */
  private isConsumed(rest: string): boolean {
    const { any, shown } = this.reaction;
    const value = this.value.toLowerCase().trim();
    const passedOn = value.endsWith(rest.toLowerCase()) ? value.slice(0, value.length - rest.length) : "";
    const words = passedOn.split(/[\s,;]+/).filter(Boolean);
    const isEchoed = words.length > 0 && words.every((word) => shown.includes(word));
    if (rest !== "") return /[\s,;]$/.test(passedOn) && isEchoed;
    // The same text once more, and the page writes the same answer anew.
    if (!any) return this.isSaidAgain(value);
    return !this.target.latest?.element.invalid && (isEchoed || !COMPLAINT.test(shown));
  }
}
