import { type Action, SCROLL_DIRECTIONS } from "../../model/action.js";
import { PagedeltaError } from "../../model/errors.js";
import type { Monitor } from "../monitor.js";
import { select, setChecked } from "./choose.js";
import { drag } from "./drag.js";
import { fill } from "./fill.js";
import { click, hover } from "./pointer.js";
import { press } from "./press.js";
import type { Proof, Target } from "./target.js";
import { upload } from "./upload.js";

export interface Targets {
  target: Target | undefined;
  destination: Target | undefined;
}

/** Carries out an action. Some give a proof, to be run once the page has settled. */
export async function perform(
  monitor: Monitor,
  { action, value }: Action,
  { target, destination }: Targets,
): Promise<Proof | undefined> {
  const needs = <T>(given: T | undefined, what: string): T => {
    if (given === undefined) throw new PagedeltaError("bad-input", `The action ${action} needs ${what}.`);
    return given;
  };
  const control = (): Target => needs(target, "a ref");
  const text = (what: string): string => needs(typeof value === "string" ? value : undefined, `a value: ${what}`);
  const list = (what: string): string[] => [needs(value, `a value: ${what}`)].flat();

  switch (action) {
    case "fill":
      return fill(control(), text("the text"));
    case "select":
      return select(control(), list("the label of an option"));
    case "check":
    case "uncheck":
      return setChecked(control(), action === "check");
    case "click":
    case "dblclick":
      return void (await click(control(), action === "click" ? 1 : 2));
    case "hover":
      return void (await hover(control()));
    case "press":
      return void (await press(monitor, target, text("the key")));
    case "upload":
      return void (await upload(control(), list("the path of a file")));
    case "drag":
      return void (await drag(control(), needs(destination, "`to`: the ref to drop on")));
    case "scroll": {
      const named = SCROLL_DIRECTIONS.find((direction) => direction === String(value).toLowerCase());
      const direction =
        value === undefined ? undefined : needs(named, `one of these values: ${SCROLL_DIRECTIONS.join(", ")}`);
      if (target) await target.ask((probe, node) => probe.call("scroll", node, direction ?? null));
      else
        await monitor.lifeline.guard(
          monitor.scanner.main.withDocument(({ probe }) => probe.call("scroll", null, direction ?? "down")),
        );
      return undefined;
    }
  }
}
