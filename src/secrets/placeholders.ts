import { PagedeltaError } from "../model/errors.js";
import { typedFor } from "./one-time-code.js";

const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g;

/** Puts each secret in the place of its placeholder. Other braces stay, as a template may be what is typed. */
export function withSecrets(text: string, secrets: Record<string, string>): string {
  // The value of a header is named so that no placeholder fits it.
  const names = Object.keys(secrets).filter((name) => !name.includes(" "));
  return text.replace(PLACEHOLDER, (placeholder, name: string) => {
    if (names.includes(name)) return typedFor(secrets[name] as string);
    if (names.length === 0 || placeholder !== text) return placeholder;
    throw new PagedeltaError("not-found", `There is no secret ${name}. Write one of {{${names.join("}}, {{")}}}.`);
  });
}
