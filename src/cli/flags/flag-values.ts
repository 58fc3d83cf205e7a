// Parsers for the values of flags that several commands have.
import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

export const numberBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const number = wholeNumber(text);
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Expected ${least} to ${most}.`);
  };

/** For a flag that may be repeated. */
export const collected = (value: string, values: string[] = []): string[] => [...values, value];

export const choice = (flags: string, description: string, ...choices: string[]): Option =>
  new Option(flags, description).choices(choices);

export const profileOption = (): Option =>
  choice("--profile <name>", "stable leaves out noise", "default", "stable").default("default");

const WEEK_S = 7 * 24 * 3600;

export const idleTimeoutOption = (description: string, seconds: number): Option =>
  new Option("--idle-timeout <seconds>", description).argParser(numberBetween(1, WEEK_S)).default(seconds);

/** Each task that is under way has a browser of its own. */
const MOST_AT_ONCE = 1000;

export const concurrencyOption = (byDefault: string): Option =>
  new Option("--concurrency <n>", `how many tasks to do at once ${byDefault}`).argParser(
    numberBetween(1, MOST_AT_ONCE),
  );

export const setOption = (description: string): Option =>
  new Option("--set <name=value>", `${description}; may be repeated`).argParser(
    (text, values: Record<string, string> = {}) => {
      const [name = "", value] = text.split(/=(.*)/s);
      if (value === undefined || name.trim() === "") throw new InvalidArgumentError("Write it like town=Ely.");
      return { ...values, [name.trim()]: value };
    },
  );

export const ignoreOption = (): Option =>
  new Option(
    "--ignore <words>",
    "a difference with these words or this /pattern/ does not count; may be repeated",
  ).argParser(collected);
