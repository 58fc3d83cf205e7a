// A step as the Playwright code that repeats it. Every text goes in through JSON, and so stays a string.
import type { PageElement } from "../../model/element.js";
import { literal } from "../../model/fit.js";
import { keysOf } from "../../model/keys.js";
import { type Point, SCROLL_DIRECTIONS, type Step, wheelTurn } from "../../model/step.js";
import { recentCodesOf } from "../../secrets/one-time-code.js";

/** Most of a viewport. */
const SCROLL_PX = 600;

/** Where a step starts or a drag ends. */
export interface CodeTarget {
  /** A locator's source, starting with `page`. */
  source?: string;
  element?: Pick<PageElement, "tag" | "type" | "role">;
  at?: Point;
}

/** An expression for a text that a step enters. */
type ValueCode = (text: string) => string;

const json = JSON.stringify;

/** A secret is read from the environment, under its name; a password that has none, as `PASSWORD`. */
export function hidingSecrets(secrets: Record<string, string>, isPassword: (text: string) => boolean): ValueCode {
  const names = new Map(Object.entries(secrets).map(([name, value]) => [value, name]));
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  return (text) => {
    const [source] = Object.entries(secrets).find(([, secret]) => recentCodesOf(secret).includes(text)) ?? [];
    if (source) return `(await import("otpauth")).URI.parse(${variableCode(source)}).generate()`;
    const parts = names.size > 0 ? text.split(new RegExp(`(${longestFirst.map(literal).join("|")})`)) : [text];
    if (parts.length === 1) return isPassword(text) ? variableCode("PASSWORD") : json(text);
    return parts
      .flatMap((part) => (names.has(part) ? variableCode(names.get(part) as string) : part ? json(part) : []))
      .join(" + ");
  };
}

export const variableCode = (name: string): string =>
  /^[a-z_]\w*$/i.test(name) ? `process.env.${name}` : `process.env[${json(name)}]`;

/** One statement for each line. */
export function stepCode(step: Step, target: CodeTarget, to: CodeTarget | undefined, valueCode: ValueCode): string[] {
  const keys = (verb: string): string[] =>
    (step.modifiers ?? []).map((key) => `await page.keyboard.${verb}(${json(key)});`);
  return [...keys("down"), ...statementsOf(step, target, to ?? {}, valueCode), ...keys("up")];
}

export function optionsCode(options: object): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const valueCode = (value: unknown): string =>
    typeof value === "object" ? optionsCode(value as object) : json(value);
  return given.length > 0 ? `{ ${given.map(([name, value]) => `${name}: ${valueCode(value)}`).join(", ")} }` : "";
}

function pointerCode(verb: "click" | "dblclick" | "hover", { source, at }: CodeTarget, options: object = {}): string {
  if (source) return `await ${source}.${verb}(${optionsCode({ position: at, ...options })});`;
  const args = [at?.x, at?.y, optionsCode(options) || undefined].filter((arg) => arg !== undefined);
  return `await page.mouse.${verb === "hover" ? "move" : verb}(${args.join(", ")});`;
}

function statementsOf(step: Step, target: CodeTarget, to: CodeTarget, valueCode: ValueCode): string[] {
  const { action, hold, via = [] } = step;
  const { source, element, at } = target;
  const values = [step.value ?? []].flat();
  const call = (method: string, args = ""): string => `await ${source}.${method}(${args});`;
  const listCode = values.length === 1 ? valueCode(values[0] as string) : `[${values.map(valueCode).join(", ")}]`;
  const focus = element && !at ? [call("focus")] : source || at ? [pointerCode("click", target)] : [];
  // A point on the way is measured as `at` is.
  const onTheWay = (point: Point): string =>
    pointerCode("hover", { source: at && source, at: point }, at && source ? { force: true } : {});
  switch (action) {
    case "click":
    case "dblclick":
      return [pointerCode(action, target, { delay: hold })];
    case "rightclick":
      return [pointerCode("click", target, { button: "right", delay: hold })];
    case "hover":
      return [...via.map(onTheWay), pointerCode("hover", target)];
    case "fill":
      return [call("fill", listCode)];
    case "check":
    case "uncheck":
      return [call(action)];
    case "select":
      if (element?.tag === "select") return [call("selectOption", listCode)];
      return [
        call("click"),
        ...values.map(
          (label) =>
            `await page.getByText(${valueCode(label)}, { exact: true }).locator("visible=true").last().click();`,
        ),
      ];
    case "upload":
      if (element?.type === "file") return [call("setInputFiles", listCode)];
      return [`page.once("filechooser", (chooser) => chooser.setFiles(${listCode}));`, call("click")];
    case "press": {
      const argsOf = (keys: string): string =>
        [json(keysOf(keys).join("+")), optionsCode({ delay: hold })].filter(Boolean).join(", ");
      // A flow has a secret's placeholder where its keys were.
      const keyCode = (keys: string): string =>
        keys.startsWith("{{") ? `type(${valueCode(keys)})` : `press(${argsOf(keys)})`;
      return [...focus, ...values.map((keys) => `await page.keyboard.${keyCode(keys)};`)];
    }
    case "type": {
      const toEnd = element && !at ? [call("press", json("ControlOrMeta+End"))] : focus;
      return [...toEnd, `await page.keyboard.type(${listCode});`];
    }
    case "highlight":
      return [call("selectText")];
    case "scroll": {
      const asked = values[0]?.toLowerCase() ?? (source && !at ? "" : "down");
      const direction = SCROLL_DIRECTIONS.find((one) => one === asked);
      if (!direction) return [call("scrollIntoViewIfNeeded")];
      const wheel = wheelTurn(direction, SCROLL_PX);
      return [...(source || at ? [pointerCode("hover", target)] : []), `await page.mouse.wheel(${wheel.join(", ")});`];
    }
    case "drag":
      if (source && to.source && via.length === 0 && !hold) {
        const options = optionsCode({ sourcePosition: at, targetPosition: to.at });
        return [call("dragTo", [to.source, options].filter(Boolean).join(", "))];
      }
      return [
        pointerCode("hover", target),
        "await page.mouse.down();",
        ...(hold ? [`await page.waitForTimeout(${hold});`] : []),
        ...via.map(onTheWay),
        to.source ? pointerCode("hover", to, { force: true }) : onTheWay(to.at as Point),
        "await page.mouse.up();",
      ];
  }
}
