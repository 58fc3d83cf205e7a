// JSON and YAML: any data with addresses in it, and OpenAPI or Swagger descriptions.

import { parse as parseYaml, YAMLError } from "yaml";
import { looksLikeAddress, type Reference } from "./address.js";
import { operationsIn } from "./openapi.js";

export function referencesInJson(text: string): Reference[] {
  const references: Reference[] = [];
  try {
    const data: unknown = JSON.parse(text, (label, value: unknown) => {
      if (typeof value === "string" && looksLikeAddress(value)) references.push({ href: value, source: "data", label });
      return value;
    });
    return operationsIn(data) ?? references;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
}

export function referencesInYaml(text: string): Reference[] {
  try {
    return operationsIn(parseYaml(text, { logLevel: "error" })) ?? [];
  } catch (error) {
    // The parser refuses too many aliases with a ReferenceError.
    if (error instanceof YAMLError || error instanceof ReferenceError) return [];
    throw error;
  }
}
