// `pagedelta.config.json`: the flags of `replay`, `explore` and `compare`, by their option names.
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, type Option } from "commander";
import { z } from "zod";
import { readUserFile } from "../browser/user-file.js";
import { collected } from "./flags/flag-values.js";

const CONFIG_FILE = "pagedelta.config.json";

const text = z.union([z.string(), z.number()]);

function schemaOf({ flags, parseArg, argChoices, description, required, optional }: Option): z.ZodType {
  if (!required && !optional) return z.boolean().describe(description);
  if (flags.includes("<name=value>")) return z.record(z.string(), text).describe(description);
  const one = argChoices ? z.enum(argChoices) : optional ? z.union([text, z.literal(true)]) : text;
  return (parseArg === collected ? z.union([one, z.array(one)]) : one).describe(description);
}

/** A key at the top is for every command that has it. One under a command's name is for that command alone. */
export function configSchemaOf(commands: Command[]): z.ZodObject {
  const shapes = commands.map(({ options }) =>
    Object.fromEntries(options.map((one) => [one.attributeName(), schemaOf(one).optional()])),
  );
  const sections = commands.map((command, at) => [command.name(), z.strictObject(shapes[at] ?? {}).optional()]);
  return z
    .strictObject({ $schema: z.string().optional(), ...Object.assign({}, ...shapes), ...Object.fromEntries(sections) })
    .meta({ title: "pagedelta configuration" });
}

/** Call it before the arguments are parsed. A flag then replaces the file's value, or adds to its list. */
export async function configure(command: Command, configurable: () => Promise<Command[]>): Promise<void> {
  if (!existsSync(CONFIG_FILE)) return;
  const file = await readUserFile(CONFIG_FILE, "configuration");
  const { data, error } = configSchemaOf(await configurable()).safeParse(file.json());
  if (!data) throw file.fault([error.issues[0]?.path.join("."), error.issues[0]?.message].filter(Boolean).join(": "));
  const values: Record<string, unknown> = { ...data, ...(data[command.name()] as object) };
  for (const option of command.options) {
    const [name, value] = [option.attributeName(), values[option.attributeName()]];
    if (value === undefined || value === false) continue;
    const isMap = typeof value === "object" && !Array.isArray(value);
    const texts = isMap ? Object.entries(value as object).map((pair) => pair.join("=")) : [value].flat().map(String);
    try {
      const parsed = texts.reduce<unknown>((last, one) => option.parseArg?.(one, last) ?? one, undefined);
      command.setOptionValueWithSource(name, value === true || parsed, "config");
    } catch (cause) {
      throw cause instanceof InvalidArgumentError ? file.fault(`${name}: ${cause.message.replace(/\.$/, "")}`) : cause;
    }
  }
}
