import { literal } from "../model/fit.js";
import { isCodeSource, recentCodesOf, seedOf } from "./one-time-code.js";
import { loosePatternOf } from "./spellings.js";

/** A page may go on showing a code long after it was typed. */
const CODES_KEPT = 64;
/** Far shorter than a code lasts. */
const CODES_HOLD_MS = 1000;

interface NamedSecret {
  placeholder: string;
  value: string;
  /** For an `otpauth://` URL: its codes at the times when a text was masked, oldest first. */
  codes: string[];
}

/** The secrets that the user has named. Each is replaced by its `{{NAME}}`. */
export class NamedSecrets {
  private readonly secrets: NamedSecret[];
  private readonly codeSources: NamedSecret[];
  private compiled: RegExp | undefined;
  private codesTakenAt = 0;

  constructor(named: Record<string, string>) {
    this.secrets = Object.entries(named)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name, value]) => ({ placeholder: `{{${name}}}`, value, codes: [] }));
    this.codeSources = this.secrets.filter(({ value }) => isCodeSource(value));
  }

  get isEmpty(): boolean {
    return this.secrets.length === 0;
  }

  /** What it replaces changes with the clock. */
  get hasCodes(): boolean {
    return this.codeSources.length > 0;
  }

  replaceIn(text: string): string {
    const placeholderOf = (_: string, ...groups: unknown[]): string =>
      (this.secrets[groups.findIndex((group) => group !== undefined)] as NamedSecret).placeholder;
    return this.isEmpty ? text : text.replace(this.pattern(), placeholderOf);
  }

  matchesIn(text: string): Iterable<RegExpExecArray> {
    return this.isEmpty ? [] : text.matchAll(this.pattern());
  }

  /** One group for each secret. A placeholder matches too, so that masking twice changes nothing. */
  private pattern(): RegExp {
    if (this.codeSources.length > 0 && Math.abs(Date.now() - this.codesTakenAt) >= CODES_HOLD_MS) this.takeCodes();
    const groupOf = ({ placeholder, value, codes }: NamedSecret): string => {
      const seed = seedOf(value);
      const ofCodes = codes.map((code) => `(?<!\\d)${[...code].join("[ -]?")}(?!\\d)`);
      return `(${[literal(placeholder), ...[value, ...(seed ? [seed] : [])].map(loosePatternOf), ...ofCodes].join("|")})`;
    };
    this.compiled ??= new RegExp(this.secrets.map(groupOf).join("|"), "gi");
    return this.compiled;
  }

  private takeCodes(): void {
    this.codesTakenAt = Date.now();
    for (const secret of this.codeSources) {
      const fresh = recentCodesOf(secret.value).filter((code) => !secret.codes.includes(code));
      secret.codes = [...secret.codes, ...fresh].slice(-CODES_KEPT);
      if (fresh.length > 0) this.compiled = undefined;
    }
  }
}
