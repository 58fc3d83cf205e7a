import { z } from "zod";
import { readUserFile } from "../../browser/user-file.js";

export const SECRET_NAME = /^[\w.-]+$/;

const secretsByName = z.record(z.string().regex(SECRET_NAME), z.string());

/** Reads `NAME=value` lines, or a JSON object. No message quotes a value. */
export async function readSecrets(path: string): Promise<Record<string, string>> {
  const file = await readUserFile(path, "secrets file");
  const isJson = file.text.trimStart().startsWith("{");
  const secrets = secretsByName.safeParse(isJson ? file.json() : parseEnvFormat(file.text, file.fault)).data;
  if (!secrets || Object.keys(secrets).length === 0)
    throw file.fault("write one NAME=value on each line, or a JSON object of strings");
  const empty = Object.keys(secrets).find((name) => secrets[name] === "");
  if (empty) throw file.fault(`${empty} has no value`);
  return secrets;
}

const BLANK = /[^\S\n]*(?:#[^\n]*)?(?:\n|$)/y;
const NAME = /[^\S\n]*(?:export[^\S\n]+)?([\w.-]+)[^\S\n]*=/y;
const QUOTED = /[^\S\n]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|`([^`]*)`)/sy;
const OPENING_QUOTE = /[^\S\n]*["'`“‘]/y;
/** A comment begins after a space. */
const BARE = /([^\n]*?)(?:[^\S\n]#[^\n]*)?(?:\n|$)/y;

/**
 * Node's parser and dotenv silently shorten a value that they do not understand; this one refuses it.
 * `fault` makes the error for a cause, which names the line and never quotes a value.
 */
function parseEnvFormat(content: string, fault: (cause: string) => Error): Record<string, string> {
  const text = content.replace(/\r\n?/g, "\n");
  const pairs: [string, string][] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  while (at < text.length) {
    if (take(BLANK)) continue;
    const start = at;
    const refuse = (cause: string): never => {
      throw fault(`on line ${text.slice(0, start).split("\n").length}, ${cause}`);
    };
    const name = take(NAME)?.[1] ?? refuse("write one NAME=value on each line, or a JSON object of strings");
    const quoted = take(QUOTED);
    if (quoted && !take(BLANK))
      refuse(`the value of ${name} goes on after its closing quote; use the other kind of quotes`);
    if (!quoted && take(OPENING_QUOTE)) refuse(`the value of ${name} needs a straight quote at each end`);
    const value = quoted ? (quoted[2] ?? quoted[3] ?? unescaped(quoted[1] ?? "")) : (take(BARE)?.[1] ?? "").trim();
    if (!quoted && value.includes("#")) refuse(`the value of ${name} has a #; put it in quotes`);
    if (value === "") refuse(`${name} has no value`);
    pairs.push([name, value]);
  }
  return Object.fromEntries(pairs);
}

/** Any other backslash is part of the value, as it is for dotenv. */
const unescaped = (text: string): string =>
  text.replace(/\\./gs, (pair) => (pair === "\\n" ? "\n" : pair === '\\"' ? '"' : pair));
