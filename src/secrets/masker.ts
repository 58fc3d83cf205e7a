import { MASK } from "../model/element.js";
import { literal } from "../model/fit.js";
import { Replacer } from "./replacer.js";
import { holdsToken, isSensitive, looksSecret, maskByShape } from "./sensitive.js";
import { loosePatternOf, SHORTEST_SECRET, spellingsOf } from "./spellings.js";

/** A page may put ever new values into a password field. */
const PASSWORDS_KEPT = 64;
/** Shorter values are too common in a query (`page=1`) to be taken for the password. */
const SHORTEST_IN_QUERY = 3;

/** Masking a plain short word, such as "password", would garble the page and give the word away. */
const isDistinctive = (secret: string): boolean => secret.length >= 12 || (secret.length >= 6 && /\P{L}/u.test(secret));

/** Keeps secrets out of text: those that the user named, those that it is told of, and what password fields have held. */
export class Masker {
  private readonly placeholders: string[];
  private readonly named: RegExp | undefined;
  private readonly secrets = new Replacer();
  private learnt: string[] = [];
  private passwords: string[] = [];
  private distinctivePasswords = new Replacer();
  private isStrict = false;
  private secretFields: string[] = [];

  /** Each named secret is shown as `{{NAME}}`, however short or plain it is. */
  constructor(named: Record<string, string> = {}) {
    const longestFirst = Object.entries(named).sort(([, a], [, b]) => b.length - a.length);
    this.placeholders = longestFirst.map(([name]) => `{{${name}}}`);
    // A placeholder matches too, so that masking twice changes nothing.
    const groups = longestFirst.map(([name, value]) => `(${literal(`{{${name}}}`)}|${loosePatternOf(value)})`);
    this.named = groups.length > 0 ? new RegExp(groups.join("|"), "gi") : undefined;
  }

  /** For files that are passed on: it also masks what only has the shape of a token, and the fields that the user names. */
  static strict(given: string[] = [], fields: string[] = []): Masker {
    const masker = new Masker();
    masker.isStrict = true;
    masker.secretFields = fields.map((name) => name.toLowerCase());
    for (const value of given) masker.addSecret(value);
    masker.takeLearnt();
    return masker;
  }

  get any(): boolean {
    return this.passwords.length + this.placeholders.length > 0 || !this.secrets.isEmpty || this.isStrict;
  }

  addSecret(value: string): void {
    if (value.length < SHORTEST_SECRET || this.secrets.has(value)) return;
    this.learnt.push(value);
    for (const spelling of spellingsOf(value)) this.secrets.add(spelling, MASK);
  }

  /** For what a password field holds. A plain word is masked only in a URL's query. */
  addPassword(value: string): void {
    if (value === "" || this.passwords.includes(value)) return;
    this.passwords = [...this.passwords, value].slice(-PASSWORDS_KEPT);
    this.distinctivePasswords = new Replacer();
    for (const spelling of this.passwords.filter(isDistinctive).flatMap(spellingsOf))
      this.distinctivePasswords.add(spelling, MASK);
  }

  isPassword(value: string): boolean {
    return this.passwords.includes(value);
  }

  /** For a cookie's value or the like, which may as well be a setting. */
  suspect(value: string): void {
    const bare = value.replace(/^(?:Bearer|Basic|Token) /i, "");
    if (looksSecret(bare)) this.addSecret(bare);
  }

  /** The secrets that have been added since the last call. */
  takeLearnt(): string[] {
    return this.learnt.splice(0);
  }

  /** The value of a header or a field, masked if its name or its shape calls for that. */
  field(name: string, value: string): string {
    if (value === "" || !this.isSecret(name, value)) return value;
    if (this.secretFields.includes(name.toLowerCase())) this.addSecret(value);
    else this.suspect(value);
    return MASK;
  }

  mask(text: string): string {
    const known = this.secrets.replaceIn(this.distinctivePasswords.replaceIn(text));
    const placeholder = (_: string, ...groups: unknown[]): string =>
      this.placeholders[groups.findIndex((group) => group !== undefined)] as string;
    const masked = this.named ? known.replace(this.named, placeholder) : known;
    return this.isStrict ? maskByShape(masked, (name, value) => this.isSecret(name, value)) : masked;
  }

  /** Whether an address has a secret among its parameters. */
  hasToken(url: string): boolean {
    return [...new URL(url).searchParams].some(([name, value]) => value !== "" && this.isSecret(name, value));
  }

  wouldMask(text: string): boolean {
    return this.mask(text) !== text;
  }

  /** A form sent by GET puts the password in the address, which may stand in a longer text. */
  maskUrl(url: string): string {
    if (!this.any) return url;
    const inQuery = url.replace(/(?<==)[^&#\s"<>]+(?<!\\)/g, (encoded) => {
      const value = new URLSearchParams(`v=${encoded}`).get("v") ?? "";
      const isPassword = value.length >= SHORTEST_IN_QUERY && this.isPassword(value);
      return isPassword || this.wouldMask(value) ? MASK : encoded;
    });
    return this.mask(inQuery);
  }

  /** Masks every text in a record. `spared` names the fields that hold words of ours, which a plain password may equal. */
  deep<T>(record: T, spared: RegExp): T {
    return JSON.parse(JSON.stringify(record), (key, value: unknown) =>
      typeof value === "string" && !spared.test(key) ? this.mask(value) : value,
    );
  }

  private isSecret(name: string, value: string): boolean {
    if (isSensitive(name)) return true;
    return this.isStrict && (this.secretFields.includes(name.toLowerCase()) || holdsToken(name, value));
  }
}
