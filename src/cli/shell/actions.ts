// The flags of an action's command, and the step that they and its arguments make.
import { Command, InvalidArgumentError, type OptionValues } from "commander";
import { PagedeltaError } from "../../model/errors.js";
import type { ActionName, Point, Step } from "../../model/step.js";
import { choice, wholeNumber } from "../flags/flag-values.js";
import { parseArguments, parseStep, splitFlags } from "../steps.js";

function parsePoint(text: string): Point {
  const [, x, y] = /^\s*(-?\d+(?:\.\d+)?)\s*[, ]\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError("Write it like 40,25.");
  return { x: Number(x), y: Number(y) };
}

const morePoints = (text: string, points: Point[] = []): Point[] => [...points, parsePoint(text)];

export function withActionFlags(command: Command, action: ActionName): Command {
  if (action === "drag")
    command
      .option("--to <x,y>", "where it ends, measured like --at or in the destination", parsePoint)
      .option("--by <x,y>", "how far it goes, such as -40,0", parsePoint);
  return (
    command
      .option("--role <role>", "the target is a control of this role")
      .option("--in <words>", "the target is in the row, card, section or dialog with these words")
      .option("--text <words>", "words inside the target")
      .option("--at <x,y>", "a point in the target, or else in the viewport", parsePoint)
      .option("--via <x,y>", "a point on the way; may be repeated", morePoints)
      .option("--hold <ms>", "keep the button or the key down", wholeNumber)
      .option("--with <keys>", "keys held meanwhile, such as Control+Shift")
      .option("--wait-for <text>", "first wait for these words or this /pattern/")
      .addOption(choice("--dialog <answer>", "answer a confirm or a prompt", "accept", "dismiss"))
      .option("--prompt-text <text>", "what to type into a prompt")
      // A value such as "- milk" is no option. `stepOf` refuses what does look like one.
      .allowUnknownOption()
  );
}

const withModifiers = ({ with: keys, ...flags }: OptionValues): Partial<Step> => ({
  ...flags,
  modifiers: keys?.split(/[+,]/),
});

/** A step in one string, as `do` takes it, may have the flags of its action's command. */
export function writtenStep(source: string): Step {
  const [verb = ""] = source.trim().toLowerCase().split(/\s/, 1);
  const command = withActionFlags(new Command(), verb as ActionName);
  const names = command.options.flatMap(({ long }) => long ?? []);
  const { flags, rest } = splitFlags(source, names);
  if (flags.length === 0) return parseStep(source);
  command.configureOutput({ outputError: () => {} }).exitOverride(({ message }) => {
    throw new PagedeltaError("bad-input", message.replace(/^error: o/, "O"));
  });
  return parseStep(rest, withModifiers(command.parse(flags, { from: "user" }).opts()));
}

/** `literal` are the words after `--`. No message repeats a value, which may be a password. */
export function stepOf(action: ActionName, given: string[], literal: string[], flags: OptionValues): Step {
  const words = literal.length > 0 ? given.filter((word) => word !== "--" || literal.includes(word)) : given;
  if (words.some((word) => /^--?[a-z][\w-]*(?:=\S*)?$/i.test(word) && !literal.includes(word)))
    throw new PagedeltaError(
      "bad-input",
      "An argument looks like an option that this command does not have. If it is text, put -- before it.",
    );
  return parseArguments(action, words, withModifiers(flags));
}
