import { InvalidArgumentError, Option } from "commander";

export const setOption = (description: string): Option =>
  new Option("--set <name=value>", `${description}; may be repeated`).argParser(
    (text, values: Record<string, string> = {}) => {
      const [name = "", value] = text.split(/=(.*)/s);
      if (value === undefined || name.trim() === "") throw new InvalidArgumentError("Write it like town=Ely.");
      return { ...values, [name.trim()]: value };
    },
  );
