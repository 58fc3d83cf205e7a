import { z } from "zod";
import { readUserFile } from "../../browser/user-file.js";
import { parseEnvFormat } from "../../secrets/env-format.js";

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
