import { PagedeltaError } from "../../model/errors.js";
import { SCROLL_DIRECTIONS, type Step } from "../../model/step.js";
import type { Monitor } from "../monitor.js";
import { setChecked } from "./check.js";
import { drag, hover } from "./drag.js";
import { fill } from "./fill.js";
import { ControlHandle, type Handle, type Proof, WordsHandle } from "./handle.js";
import { highlight } from "./highlight.js";
import { focusOn, press, withModifiers } from "./keys.js";
import { click } from "./pointer.js";
import type { Aimed } from "./resolve.js";
import { scroll } from "./scroll.js";
import { select } from "./select.js";
import { type } from "./type.js";
import { upload } from "./upload.js";

/** Carries out a step. Some give a proof, to be run once the page has settled. */
export function perform(monitor: Monitor, step: Step, aimed: Aimed, to: Aimed | undefined): Promise<Proof | undefined> {
  return withModifiers(monitor, step.modifiers ?? [], () => dispatch(monitor, step, aimed, to));
}

async function dispatch(monitor: Monitor, step: Step, aimed: Aimed, to: Aimed | undefined): Promise<Proof | undefined> {
  const { action, value, hold } = step;
  const isLast = !step.modifiers?.length;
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
      return fill(control(), text("the text"));
    case "select":
      return select(holder(), list("the label of an option"));
    case "check":
    case "uncheck":
      return setChecked(control(), action === "check");
    case "click":
      return void (await click(monitor, place(), { hold, isLast }));
    case "dblclick":
      return void (await click(monitor, place(), { clickCount: 2, isLast }));
    case "rightclick":
      return void (await click(monitor, place(), { button: "right", hold, isLast }));
    case "hover":
      return void (await hover(monitor, place(), step));
    case "press": {
      const chords = list("the key");
      await focusOn(monitor, aimed, false);
      for (const chord of chords) await press(monitor, chord, hold);
      return undefined;
    }
    case "type": {
      const typed = text("the text");
      if (aimed.target instanceof ControlHandle && aimed.target.control.element.readonly)
        aimed.target.refuse("read-only", "is read-only");
      await focusOn(monitor, aimed, true);
      return type(monitor, typed);
    }
    case "highlight":
      return void (await highlight(target()));
    case "upload":
      return void (await upload(holder(), list("the path of a file")));
    case "drag":
      return void (await drag(monitor, place(), needs(to, "`to`: a ref, a text or a point to drop on"), step));
    case "scroll": {
      const named = SCROLL_DIRECTIONS.find((direction) => direction === String(value).toLowerCase());
      const direction =
        value === undefined ? undefined : needs(named, `one of these values: ${SCROLL_DIRECTIONS.join(", ")}`);
      return void (await scroll(monitor, aimed, direction, step.modifiers !== undefined));
    }
  }
}
