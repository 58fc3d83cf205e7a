// A secret that a step enters is stored as a name, which a replay fills from its secrets file.

import { isAddress, mapTexts, outsideHoles, PLACEHOLDER, replaceWord } from "../../effect/marks.js";
import { MASK } from "../../model/element.js";
import type { StoredStep } from "../../model/step.js";
import { isDistinctive, Masker } from "../../secrets/masker.js";
import { isCodeSource, recentCodesOf } from "../../secrets/one-time-code.js";
import { inputsOf, type Values } from "../format/parameters.js";

/** A longer recording's codes are not all worked out again. */
const OLDEST_CODE_MS = 3_600_000;

export class SecretNames {
  /** Those that were given, and those that have been named since. */
  readonly values: Values;
  /** The name of the `otpauth://` URL that each typed code came from. */
  private readonly codes = new Map<string, string>();

  /** `since` is the time of the first step. */
  constructor(
    given: Values,
    private readonly since = Date.now(),
  ) {
    this.values = { ...given };
  }

  /** The placeholder that a value has, or else a new one that begins with `stem`. An unknown value is always new. */
  placeholderOf(value: string, stem: string): string {
    let name = this.sourceOf(value) ?? Object.keys(this.values).find((one) => value && this.values[one] === value);
    if (name === undefined) {
      name = stem;
      for (let copy = 2; Object.hasOwn(this.values, name); copy++) name = `${stem}_${copy}`;
      this.values[name] = value;
    }
    return `{{${name}}}`;
  }

  /** A typed text, with the names of the `secrets` that are in it. */
  named(text: string, secrets: string[]): string {
    const withCodes = text.replace(/(?<!\d)\d{6,8}(?!\d)/g, (code) =>
      this.sourceOf(code) ? this.placeholderOf(code, "") : code,
    );
    return secrets
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .reduce(
        (rest, secret) => outsideHoles(rest, (part) => part.replaceAll(secret, () => this.placeholderOf(secret, ""))),
        withCodes,
      );
  }

  /** The names that some steps enter. */
  usedBy(steps: StoredStep[]): string[] {
    const used = new Set([...String(steps.flatMap(inputsOf)).matchAll(PLACEHOLDER)].map(([, name]) => name));
    return Object.keys(this.values).filter((name) => used.has(name));
  }

  /**
   * Takes the secrets out of the targets and effects of steps whose inputs have their names. A password that is also a plain
   * word goes only from the fields that send it: masking it in a label or a path would garble these and give it away.
   */
  withoutEchoes(steps: StoredStep[], isNearPassword: (index: number) => boolean): StoredStep[] {
    const used = this.usedBy(steps);
    const secrets = Object.entries(this.values).filter(([, value]) => value !== "");
    const isNamed = ([name, value]: [string, string]): boolean => used.includes(name) && isDistinctive(value);
    const masker = new Masker(Object.fromEntries(secrets.filter(isNamed)));
    for (const [, value] of secrets) masker.addPassword(value);
    const inClear = new Set(steps.flatMap(inputsOf).map((text) => text.toLowerCase()));
    return steps.map(({ value, promptText, url, ...rest }, index) => {
      const masked = (text: string, key: string): string => {
        const [name] = secrets.find(([, secret]) => secret === text && !isDistinctive(secret)) ?? [];
        if (name !== undefined && rest.action === "expect" && used.includes(name)) return `{{${name}}}`;
        if (name !== undefined && (key.startsWith("sent ") || key === "value")) {
          if (isNearPassword(index) || !used.includes(name)) return MASK;
          return inClear.has(text.toLowerCase()) ? text : `{{${name}}}`;
        }
        const withNames = [...this.codes].reduce(
          (done, [code, source]) => replaceWord(done, code, `{{${source}}}`),
          text,
        );
        return isAddress(key) ? masker.maskUrl(withNames) : masker.mask(withNames);
      };
      const [awaited] =
        secrets.find(([name, secret]) => rest.action === "wait" && secret === value && used.includes(name)) ?? [];
      return { ...steps[index], ...mapTexts(rest, masked), ...(awaited && { value: `{{${awaited}}}` }) };
    });
  }

  private sourceOf(code: string): string | undefined {
    if (!/^\d{6,8}$/.test(code)) return undefined;
    const age = Math.min(Date.now() - this.since, OLDEST_CODE_MS);
    const [name] =
      Object.entries(this.values).find(([, url]) => isCodeSource(url) && recentCodesOf(url, age).includes(code)) ?? [];
    if (name !== undefined) this.codes.set(code, name);
    return name;
  }
}
