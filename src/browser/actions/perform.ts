import type { Page } from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import { SCROLL_DIRECTIONS, type Step } from "../../model/step.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { setChecked } from "./check.js";
import { drag, highlight, hover } from "./drag.js";
import { fill } from "./fill.js";
import { ControlHandle, type Handle, type Proof, WordsHandle } from "./handle.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import type { Aimed } from "./resolve.js";
import { scroll } from "./scroll.js";
import { Dropdown, selectNatively } from "./select.js";
import { Typist } from "./type.js";
import { upload } from "./upload.js";

/** Sends the input of a step. */
export class Performer {
  private readonly mouse: Mouse;
  private readonly keyboard: Keyboard;

  constructor(
    private readonly page: Page,
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
  ) {
    this.mouse = new Mouse(page.mouse, watchdog, scanner);
    this.keyboard = new Keyboard(page.keyboard, watchdog, scanner.masker);
  }

  /** An action that can fail unseen, such as `fill`, returns a function that checks its result once the page has settled. */
  perform(step: Step, aimed: Aimed, to: Aimed | undefined): Promise<Proof | undefined> {
    return this.keyboard.withModifiers(step.modifiers ?? [], () => this.dispatch(step, aimed, to));
  }

  private async dispatch(step: Step, aimed: Aimed, to: Aimed | undefined): Promise<Proof | undefined> {
    const { page, watchdog, mouse, keyboard, scanner, settler } = this;
    const { action, value, hold } = step;
    // With no key to release, a click is the last input, and the wait can start at once.
    const onSent = step.modifiers?.length ? undefined : () => settler.startSettling();
    const needs = <T>(given: T | undefined, what: string): T => {
      if (given === undefined) throw new PagedeltaError("bad-input", `The action ${action} needs ${what}.`);
      return given;
    };
    const target = (): Handle => needs(aimed.target, "a ref or a text");
    const place = (): Aimed => needs(aimed.target || aimed.at ? aimed : undefined, "a ref, a text or a point");
    const text = (what: string): string => needs(typeof value === "string" ? value : undefined, `a value: ${what}`);
    const list = (what: string): string[] => [needs(value, `a value: ${what}`)].flat();
    /** Words stand for the control that they are in. */
    const holder = (): Handle => (aimed.target instanceof WordsHandle && aimed.target.holder) || target();
    const control = (): ControlHandle => {
      const found = holder();
      return found instanceof ControlHandle
        ? found
        : found.refuse("wrong-control", "is plain text, with no field beside it");
    };

    switch (action) {
      case "fill":
        return fill(mouse, keyboard, scanner, settler, control(), text("the text"));
      case "select":
        return this.select(holder(), list("the label of an option"));
      case "check":
      case "uncheck":
        return setChecked(mouse, scanner, control(), action === "check");
      case "click":
        return void (await mouse.click(place(), { hold, onSent }));
      case "dblclick":
        return void (await mouse.doubleClick(place(), onSent));
      case "rightclick":
        return void (await mouse.click(place(), { button: "right", hold, onSent }));
      case "hover":
        return void (await hover(mouse, place(), step));
      case "press": {
        const chords = list("the key");
        await this.focusOn(aimed, false);
        for (const chord of chords) await keyboard.press(chord, hold);
        return undefined;
      }
      case "type": {
        const typed = text("the text");
        if (aimed.target instanceof ControlHandle && aimed.target.control.element.readonly)
          aimed.target.refuse("read-only", "is read-only");
        await this.focusOn(aimed, true);
        return new Typist(keyboard, watchdog, scanner, settler).type(typed);
      }
      case "highlight":
        return void (await highlight(mouse, target()));
      case "upload":
        return void (await upload(page, watchdog, mouse, holder(), list("the path of a file")));
      case "drag":
        return drag(mouse, scanner, settler, place(), needs(to, "`to`: a ref, a text or a point to drop on"), step);
      case "scroll": {
        const named = SCROLL_DIRECTIONS.find((direction) => direction === String(value).toLowerCase());
        const direction =
          value === undefined ? undefined : needs(named, `one of these values: ${SCROLL_DIRECTIONS.join(", ")}`);
        return void (await scroll(mouse, scanner, settler, aimed, direction, step.modifiers !== undefined));
      }
    }
  }

  private select(target: Handle, labels: string[]): Promise<Proof> {
    const { mouse, keyboard, scanner, settler } = this;
    target.assertEnabled();
    if (target instanceof ControlHandle && target.control.element.tag === "select")
      return selectNatively(mouse, scanner.masker, target, labels);
    if (labels.length === 0) target.refuse("bad-value", "needs an option");
    return new Dropdown(mouse, keyboard, scanner, settler, target).select(labels);
  }

  /** A control gets the focus directly. Anything else gets it as a person would give it, with a click. */
  private async focusOn(aimed: Aimed, toEnd: boolean): Promise<void> {
    const { target, at } = aimed;
    if (!(target instanceof ControlHandle) || at) return target || at ? this.mouse.click(aimed) : undefined;
    target.assertEnabled();
    if (toEnd) await this.mouse.reveal(target);
    await target.ask((probe, node) => probe.call("focus", node, toEnd));
  }
}
