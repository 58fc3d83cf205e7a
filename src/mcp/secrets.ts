// Secrets that the agent names and never sees: their file, and their placeholders.
import { parseEnv } from "node:util";
import { z } from "zod";
import { PagedeltaError, readUserFile } from "../index.js";

const NAME = /^[\w.-]+$/;
const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g;
/** The format takes the rest of such a line for a comment, which would silently shorten a password. */
const UNQUOTED_HASH = /^\s*(?:export\s+)?([\w.-]+)\s*=[ \t]*(?:[^\s"'`]\S*)?#/m;

/** Reads `NAME=value` lines, or a JSON object. No message quotes a value. */
export async function readSecrets(path: string): Promise<Record<string, string>> {
  const file = await readUserFile(path, "secrets file");
  const isJson = file.text.trimStart().startsWith("{");
  const cut = isJson ? undefined : UNQUOTED_HASH.exec(file.text)?.[1];
  if (cut) throw file.fault(`the value of ${cut} has a #; put it in quotes`);
  const parsed = isJson ? file.json() : pairsOf(file.text);
  const secrets = z.record(z.string().regex(NAME), z.string()).safeParse(parsed).data;
  if (!secrets || Object.keys(secrets).length === 0)
    throw file.fault("write one NAME=value on each line, or a JSON object of strings");
  const empty = Object.keys(secrets).find((name) => secrets[name] === "");
  if (empty) throw file.fault(`${empty} has no value`);
  return secrets;
}

/** Node's parser knows only one line ending, and takes a line of spaces for the start of the next name. */
function pairsOf(text: string): unknown {
  const pairs = Object.entries(parseEnv(text.replace(/\r\n?/g, "\n")));
  return Object.fromEntries(pairs.map(([name, value]) => [name.trim(), value]));
}

/** Puts each secret in the place of its placeholder. Other braces stay, as a template may be what is typed. */
export function withSecrets(text: string, secrets: Record<string, string>): string {
  const names = Object.keys(secrets);
  return text.replace(PLACEHOLDER, (placeholder, name: string) => {
    if (names.includes(name)) return secrets[name] as string;
    if (names.length === 0 || placeholder !== text) return placeholder;
    throw new PagedeltaError("not-found", `There is no secret ${name}. Write one of {{${names.join("}}, {{")}}}.`);
  });
}
