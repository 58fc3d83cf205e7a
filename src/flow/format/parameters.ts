// Parameters, and the address that a flow is run at.

import { urlOf } from "../../browser/navigation/address.js";
import { FIELD_NAME, isAddress, mapTexts, PLACEHOLDER, replaceWord } from "../../effect/marks.js";
import { pathOf } from "../../effect/observation.js";
import { PagedeltaError } from "../../index.js";
import { literal } from "../../model/fit.js";
import type { StoredStep } from "../../model/step.js";
import { newUnique, UNIQUE } from "../../model/unique.js";
import { quote } from "../../snapshot/style.js";
import { type Flow, NAME } from "./format.js";

export type Values = Record<string, string>;

const plainName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

const refuse = (message: string): never => {
  throw new PagedeltaError("bad-input", message);
};

/** How apps spell a value in an address, a file's name or a field. A placeholder names one after `|`. */
export const SPELLINGS: Record<string, (value: string) => string> = {
  "": (value) => value,
  "+": (value) => value.replaceAll(" ", "+"),
  _: (value) => value.replaceAll(" ", "_"),
  "-": (value) => value.replaceAll(" ", "-"),
  encoded: encodeURIComponent,
  lower: (value) => value.toLowerCase(),
  upper: (value) => value.toUpperCase(),
  slug: (value) =>
    value
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, ""),
  snake: (value) =>
    value
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, ""),
};

function spelt(value: string, spelling: string, key: string): string {
  const text = SPELLINGS[spelling]?.(value) ?? value;
  if (!isAddress(key) || spelling === "encoded") return text;
  const encoded = encodeURIComponent(spelling === "+" ? value : text).replaceAll("%2F", "/");
  return spelling === "+" ? encoded.replaceAll("%20", "+") : encoded;
}

/** Puts `{{name}}` in the place of each value, in any of its spellings. */
export function withPlaceholders<T>(part: T, { host, [UNIQUE]: unique, ...values }: Values): T {
  const longestFirst = Object.entries(values)
    .filter(([, value]) => value !== "")
    .sort(([, a], [, b]) => b.length - a.length);
  return mapTexts(part, (text, key) => {
    // A value that happens to equal a field's name must not rename that field.
    if (key === FIELD_NAME) return unique ? text.replaceAll(unique, `{{${UNIQUE}}}`) : text;
    let rest = host ? text.replaceAll(host, "{{host}}").replaceAll(encodeURIComponent(host), "{{host|encoded}}") : text;
    if (unique) rest = rest.replaceAll(unique, `{{${UNIQUE}}}`);
    for (const [name, value] of longestFirst)
      for (const spelling of Object.keys(SPELLINGS)) {
        // In running text, one word in another letter case is as likely the app's own.
        if (spelling && !isAddress(key) && !/[\d ]/.test(value) && spelling !== "encoded") continue;
        const placeholder = `{{${name}${spelling && `|${spelling}`}}}`;
        rest = replaceWord(rest, spelt(value, spelling, key), placeholder);
      }
    return rest;
  });
}

/** The other way round. Braces with any other name in them stay. */
export const withValues = <T>(part: T, values: Values): T =>
  mapTexts(part, (text, key) =>
    text.replace(PLACEHOLDER, (placeholder, name: string, spelling = "") => {
      if (!Object.hasOwn(values, name)) return placeholder;
      return spelt(values[name] as string, spelling, name === "host" ? "" : key);
    }),
  );

/** For a flow that is being saved: each value must be one that it used. */
export function withParameters(flow: Flow, given: Values): Flow {
  const steps = withPlaceholders(flow.steps, given);
  const { [UNIQUE]: _, ...parameters } = given;
  for (const [name, value] of Object.entries(parameters)) {
    if (!NAME.test(name) || name === "host")
      refuse(`A parameter cannot be called ${quote(name)}. Use letters, digits and dashes.`);
    if (!JSON.stringify(steps.map(({ effect: _, ...step }) => step)).match(new RegExp(`\\{\\{${literal(name)}[|}]`)))
      refuse(`No step types, chooses or opens ${quote(value)}, so it cannot be the parameter ${name}.`);
  }
  return { ...flow, parameters: { ...flow.parameters, ...parameters }, steps };
}

/** The texts with which a step enters something. */
export const inputsOf = ({ value, promptText, url }: StoredStep): string[] =>
  [value ?? [], promptText ?? [], url ?? []].flat();

/** An upload with each of its paths changed. Any other step stays as it is. */
export const withFiles = (step: StoredStep, change: (path: string) => string): StoredStep =>
  step.action === "upload" ? { ...step, value: [step.value ?? []].flat().map((path) => change(path)) } : step;

const fieldNameOf = ({ target, value }: StoredStep): string | undefined =>
  typeof value === "string" ? (target?.label ?? target?.beside ?? target?.placeholder) : undefined;

const fieldNamed = ({ steps }: Flow, name: string): StoredStep | undefined =>
  steps.find((step) => plainName(fieldNameOf(step) ?? "") === plainName(name));

/** Whether a flow has a parameter of this name, or a field with this label. */
export const takes = (flow: Flow, name: string): boolean =>
  name === UNIQUE || Object.hasOwn(flow.parameters, name) || fieldNamed(flow, name) !== undefined;

/**
 * The steps with a placeholder wherever a value that is set stood, and the values for them. A name that is no parameter may
 * be the label of a field. A parameter that was added by hand may still have its default in the effects.
 */
export function parameterised(flow: Flow, set: Values): { steps: StoredStep[]; values: Values; defaults: Values } {
  const defaults = { ...flow.parameters };
  const { [UNIQUE]: unique = newUnique(), ...given } = set;
  const values: Values = { ...flow.parameters, [UNIQUE]: unique };
  for (const [name, value] of Object.entries(given)) {
    const field = fieldNamed(flow, name);
    const placeholder = field && /^\{\{([\w.-]+)\}\}$/.exec(String(field.value))?.[1];
    const own = Object.hasOwn(flow.parameters, name) ? name : (placeholder ?? `field-${Object.keys(defaults).length}`);
    if (own !== name && !field) {
      const known = [...Object.keys(flow.parameters), ...flow.steps.flatMap((step) => fieldNameOf(step) ?? [])];
      refuse(
        `The flow has no parameter or field ${quote(name)}. It has ${known.map((one) => quote(one)).join(", ") || "none"}.`,
      );
    }
    if (flow.secrets.includes(own)) refuse(`${quote(name)} is the secret ${own}. Put it in the secrets file.`);
    defaults[own] ??= String(field?.value);
    values[own] = value.replaceAll(`{{${UNIQUE}}}`, unique);
  }
  const changed = Object.fromEntries(Object.entries(defaults).filter(([name, value]) => values[name] !== value));
  return { steps: withPlaceholders(flow.steps, changed), values, defaults };
}

/** A mistyped or missing name is refused before any step is taken. */
export function assertFillable({ steps, secrets: needed, parameters }: Flow, secrets: Values): void {
  for (const [index, step] of steps.entries()) {
    for (const text of inputsOf(step)) {
      for (const [placeholder, name = ""] of text.matchAll(PLACEHOLDER)) {
        if (Object.hasOwn(secrets, name) || Object.hasOwn(parameters, name) || name === "host" || name === UNIQUE)
          continue;
        if (needed.includes(name))
          refuse(`Step ${index + 1} needs the secret ${name}. Pass --secrets FILE, with a line ${name}=...`);
        if (placeholder === text)
          refuse(`Step ${index + 1} has ${placeholder}, which is neither in "parameters" nor in "secrets".`);
      }
    }
  }
}

/** Turns the addresses of a flow into those of one run, and back. */
export class BaseUrl {
  readonly prefix: string;
  readonly host: string;

  /** A path in `url` is where the app is mounted, unless the flow's first address begins with it already. */
  constructor(url: string | undefined, firstPath = "") {
    const base = url === undefined ? undefined : new URL(urlOf(url));
    const path = base?.pathname.replace(/\/$/, "") ?? "";
    const isRepeated = `${pathOf(firstPath)}/`.startsWith(`${path}/`);
    this.prefix = base?.protocol.startsWith("http") ? base.origin + (isRepeated ? "" : path) : "";
    this.host = base?.host ?? "";
  }

  absolute(url: string): string {
    return url.startsWith("/") ? this.prefix + url : url;
  }

  local(url: string): string {
    return this.prefix && url.startsWith(`${this.prefix}/`) ? url.slice(this.prefix.length) : url;
  }

  /** The app's own hosts, as against those of analytics and adverts. */
  isOwn(url: string): boolean {
    const siteOf = (host: string): string => host.replace(/:\d+$/, "").replace(/^.*\.(?=[^.]+\.[a-z]+$)/, "");
    return siteOf(new URL(url).host) === siteOf(this.host);
  }
}
