// From the arguments of an action's command to its step.
import { type Command, InvalidArgumentError, Option } from "commander";
import { type ActionName, PagedeltaError, type Point, SCROLL_DIRECTIONS } from "../../index.js";
import type { StepArguments } from "../../session/commands/interact.js";
import { wholeNumber } from "../flags/flag-values.js";
import { ROLES } from "../steps.js";

export type ActionFlags = Omit<StepArguments, "modifiers" | "to"> & { with?: string; to?: Point };

export const ACTION_USAGE: Record<ActionName, [usage: string, description: string]> = {
  click: ["TARGET", "click a ref, a label or visible words, and print what changed"],
  dblclick: ["TARGET", "double-click"],
  rightclick: ["TARGET", "click with the right button"],
  hover: ["TARGET", "move the pointer there"],
  fill: ["TARGET VALUE", "make a field or an editor hold a value"],
  type: ["[TARGET] TEXT", "type keys, adding to what is there"],
  press: ["[TARGET] KEY", "press a key, such as Enter or Control+a"],
  select: ["TARGET OPTION...", "choose in a dropdown"],
  check: ["TARGET", "tick a box, or turn a switch on"],
  uncheck: ["TARGET", "the opposite"],
  scroll: ["[TARGET] [DIRECTION]", `scroll to a target, or ${SCROLL_DIRECTIONS.join(", ")}`],
  upload: ["TARGET FILE...", "give files to a file input, a button or a drop zone"],
  drag: ["TARGET DESTINATION", "drag and drop"],
  highlight: ["WORDS", "select words"],
};

function parsePoint(text: string): Point {
  const [, x, y] = /^\s*(-?\d+(?:\.\d+)?)\s*[, ]\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError("Write it like 40,25.");
  return { x: Number(x), y: Number(y) };
}

export function withActionFlags(command: Command, action: ActionName): Command {
  if (action === "drag")
    command.option("--to <x,y>", "where it ends, measured like --at or in the destination", parsePoint);
  return (
    command
      .option("--role <role>", "the target is a control of this role")
      .option("--text <words>", "words inside the target")
      .option("--at <x,y>", "a point in the target, or else in the viewport", parsePoint)
      .option("--via <x,y>", "a point on the way; may be repeated", (text, points: Point[] = []) => [
        ...points,
        parsePoint(text),
      ])
      .option("--hold <ms>", "keep the button or the key down", wholeNumber)
      .option("--with <keys>", "keys held meanwhile, such as Control+Shift")
      .option("--wait-for <text>", "first wait for these words or this /pattern/")
      .addOption(new Option("--dialog <answer>", "answer a confirm or a prompt").choices(["accept", "dismiss"]))
      .option("--prompt-text <text>", "what to type into a prompt")
      // A value such as "- milk" is no option. `stepOf` refuses what does look like one.
      .allowUnknownOption()
  );
}

/** `literal` are the words after `--`. No message repeats a value, which may be a password. */
export function stepOf(action: ActionName, given: string[], literal: string[], flags: ActionFlags): StepArguments {
  const misuse = (cause: string): never => {
    throw new PagedeltaError("bad-input", `${cause} Write: pagedelta ${action} ${ACTION_USAGE[action][0]}`);
  };
  const all = literal.length > 0 ? given.filter((word) => word !== "--" || literal.includes(word)) : given;
  if (all.some((word) => /^--?[a-z][\w-]*(?:=\S*)?$/i.test(word) && !literal.includes(word)))
    misuse("An argument looks like an option that this command does not have. If it is text, put -- before it.");
  const { with: keys, to, ...rest } = flags;
  const takesValue = ["fill", "type", "press", "select", "upload", "drag"].includes(action);
  const hasRole = all.length > (takesValue ? 2 : 1) && new RegExp(`^(?:${ROLES})$`).test(all[0] as string);
  const words = hasRole ? all.slice(1) : all;
  const step = { action, ...(hasRole && { role: all[0] }), ...rest, modifiers: keys?.split(/[+,]/) };
  // With --text, the target is the control that the words are in.
  const on = (target: string | undefined): StepArguments => ({
    ...step,
    [flags.text === undefined ? "query" : "ref"]: target || undefined,
  });
  const exactly = (least: number, most: number): void => {
    if (words.length < least) misuse("An argument is missing.");
    if (words.length > most) misuse("There are too many arguments; put quotes around one that has several words.");
  };
  switch (action) {
    case "fill":
      exactly(2, 2);
      return { ...on(words[0]), value: words[1] };
    case "type":
    case "press":
      exactly(1, 2);
      return { ...on(words.at(-2)), value: words.at(-1) };
    case "select":
    case "upload":
      exactly(2, Number.POSITIVE_INFINITY);
      return { ...on(words[0]), value: words.slice(1) };
    case "scroll": {
      const hasDirection = SCROLL_DIRECTIONS.some((direction) => direction === words.at(-1));
      return {
        ...on(words.slice(0, hasDirection ? -1 : undefined).join(" ")),
        value: hasDirection ? words.at(-1) : undefined,
      };
    }
    case "drag": {
      if (words.length === 3 && /^(?:on)?to$/.test(words[1] as string)) words.splice(1, 1);
      exactly(to ? (flags.at ? 0 : 1) : 2, 2);
      const [from, destination] = words;
      return {
        ...on(from),
        to: destination === undefined ? to && { ...to } : to ? { text: destination, ...to } : destination,
      };
    }
    case "highlight":
      exactly(1, Number.POSITIVE_INFINITY);
      return { ...step, text: words.join(" ") };
    default:
      exactly(flags.at || flags.text ? 0 : 1, Number.POSITIVE_INFINITY);
      return on(words.join(" "));
  }
}
