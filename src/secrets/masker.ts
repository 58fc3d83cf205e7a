import { MASK } from "../model/element.js";
import { literal } from "../model/fit.js";
import { hasWord } from "../model/words.js";
import { NamedSecrets } from "./named-secrets.js";
import { seedOf } from "./one-time-code.js";
import { Replacer } from "./replacer.js";
import { isSensitive, looksSecret, maskInAddresses } from "./sensitive.js";
import { holdsToken, isCardNumber, replaceShapes } from "./shapes.js";
import { base64CoresOf, parameterSpellingsOf, SHORTEST_SECRET, spellingsOf } from "./spellings.js";
import { TypedCodes } from "./typed-codes.js";

/** A page may put ever new values into a password field. */
const PASSWORDS_KEPT = 64;
/** Shorter values are too common in a query (`page=1`) to be taken for the password. */
const SHORTEST_IN_QUERY = 3;
/** The usual ids of records are shorter: Firebase's have 20 characters, Nano IDs 21, CUIDs 25 and ULIDs 26. */
const SHORTEST_IN_PATH = 27;
/** A noncharacter. It marks where a secret stood within Base64, until the rest of that run is masked too. */
const FOUND = "\uFFFF";
const BASE64_RUN = /%[\dA-F]{2}|[\w+\uFFFF-]+(?:=|%3D){0,2}/g;
/** A secret that is a query's parameter keeps its name. */
const PARAMETER_NAME = /^[?&][^=]+=(?=.)/;
/** A number goes on past its point, as in a price or a host's address. */
const [WORD_START, WORD_END] = [String.raw`(?<![\p{L}\p{N}]|\d[.,])`, String.raw`(?![\p{L}\p{N}]|[.,]\d)`];

/** Masking a plain short word, such as "password", would garble the page and give the word away. */
export const isDistinctive = (secret: string): boolean =>
  secret.length >= 12 || (secret.length >= 6 && /\P{L}/u.test(secret));

/** A field of a form, shown or not. */
export interface FormField {
  name: string;
  value: string;
  isPassword: boolean;
}

/** Keeps secrets out of text: those that the user named, those that it is told of, and what password fields have held. */
export class Masker {
  readonly typedCodes = new TypedCodes();
  private readonly named: NamedSecrets;
  private readonly secrets = new Replacer();
  private readonly inBase64 = new Replacer();
  private readonly parameters = new PasswordParameters();
  private readonly shortTyped: string[] = [];
  private shortPattern: RegExp | undefined;
  private learnt: string[] = [];
  private passwords: string[] = [];
  private passwordsAdded = 0;
  private distinctivePasswords = new Replacer();
  private passwordsInBase64 = new Replacer();
  private isStrict = false;
  private secretFields: string[] = [];
  private publicWords: string[] = [];
  /** What the present page's password fields hold, each with the names of the other fields that hold the same. */
  private held = new Map<string, Set<string>>();

  /** Each named secret is shown as `{{NAME}}`, however short or plain it is. */
  constructor(named: Record<string, string> = {}) {
    this.named = new NamedSecrets(named);
    for (const core of Object.values(named).flatMap(base64CoresOf)) this.inBase64.add(core, FOUND);
  }

  /**
   * For files that are passed on: it also masks what only has the shape of a secret, and the `fields` that the user names.
   * `publicWords`, such as the names of roles, stay whole outside a secret field, even if a password equals one.
   */
  static strict(given: string[] = [], fields: string[] = [], publicWords: string[] = []): Masker {
    const masker = new Masker();
    masker.isStrict = true;
    masker.secretFields = fields.map((name) => name.toLowerCase());
    masker.publicWords = publicWords;
    for (const value of given.flatMap((one) => [one, seedOf(one) ?? ""])) masker.addSecret(value);
    masker.takeLearnt();
    return masker;
  }

  get any(): boolean {
    return this.passwords.length > 0 || !this.named.isEmpty || !this.secrets.isEmpty || this.isStrict;
  }

  /**
   * A number that grows whenever a secret is added. Until then, a text or a link is always masked alike.
   * Undefined if there are codes, which come with the clock or are learnt while masking.
   */
  get edition(): number | undefined {
    if (this.named.hasCodes || !this.typedCodes.isEmpty) return undefined;
    return this.passwordsAdded + this.secrets.size + this.inBase64.size + this.shortTyped.length;
  }

  addSecret(value: string): void {
    if (value.length < SHORTEST_SECRET || this.secrets.has(value) || this.publicWords.includes(value)) return;
    this.learnt.push(value);
    for (const spelling of spellingsOf(value))
      this.secrets.add(spelling, (PARAMETER_NAME.exec(spelling)?.[0] ?? "") + MASK);
    for (const core of base64CoresOf(value)) this.inBase64.add(core, FOUND);
  }

  /** For what a password field holds. A plain word is masked only in a URL's query and in Base64. */
  addPassword(value: string): void {
    if (value === "" || this.passwords.includes(value)) return;
    this.passwordsAdded++;
    this.passwords = [...this.passwords, value].slice(-PASSWORDS_KEPT);
    [this.distinctivePasswords, this.passwordsInBase64] = [new Replacer(), new Replacer()];
    for (const spelling of this.passwords.filter(isDistinctive).flatMap(spellingsOf))
      this.distinctivePasswords.add(spelling, MASK);
    for (const core of this.passwords.flatMap(base64CoresOf)) this.passwordsInBase64.add(core, FOUND);
  }

  /** For what a person has typed, which may be any secret. A text too short to search for is masked as a whole word. */
  addTyped(value: string): void {
    this.addPassword(value);
    this.addSecret(value);
    this.typedCodes.add(value);
    if (value.length >= SHORTEST_SECRET || value === "") return;
    // A sign may be a part of the mask itself, and so counts only as a whole text.
    this.shortTyped.push(hasWord(value) ? `${WORD_START}${literal(value)}${WORD_END}` : `^${literal(value)}$`);
    this.shortPattern = new RegExp(this.shortTyped.join("|"), "gu");
  }

  isPassword(value: string): boolean {
    return this.passwords.includes(value);
  }

  /** Call it whenever the page has changed. What its password fields hold is then masked in the requests that send it. */
  noteFields(fields: FormField[]): void {
    const passwords = fields.filter(({ isPassword, value }) => isPassword && value !== "");
    this.held = new Map(passwords.map(({ value }) => [value, new Set()]));
    for (const { name, value, isPassword } of fields) if (!isPassword) this.held.get(value)?.add(name);
    for (const { name, value } of passwords) {
      if (isDistinctive(value)) this.addSecret(value);
      for (const core of base64CoresOf(value)) this.inBase64.add(core, FOUND);
      this.addParameter(name, value);
    }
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

  /** The value of a header or a field, masked if its name, its shape or the page's password fields call for that. */
  field(name: string, value: string): string {
    if (value === "") return value;
    if (this.held.get(value)?.has(name) === false) this.addParameter(name, value);
    if (!this.isSecret(name, value)) return this.maskBase64(value) === value ? value : this.learnEncoded(value);
    if (this.secretFields.includes(name.toLowerCase())) this.addSecret(value);
    else this.suspect(value);
    return MASK;
  }

  /** `name` is that of the field which holds the text. */
  mask(text: string, name = ""): string {
    const masked = this.maskKnown(text);
    return this.isStrict ? replaceShapes(masked, () => MASK, { name, shortestInPath: SHORTEST_IN_PATH }) : masked;
  }

  /** Like `mask`, but it leaves what has the shape of a secret outside a query, which may as well name a record. */
  maskKnown(text: string): string {
    // Replaced in a pass of its own, a code would cut a longer secret that holds it in two.
    for (const [spelling] of this.typedCodes.matchesIn(text)) this.secrets.add(spelling, MASK);
    const known = this.secrets.replaceIn(this.distinctivePasswords.replaceIn(this.named.replaceIn(text)));
    const masked = this.maskBase64(this.shortPattern ? known.replace(this.shortPattern, MASK) : known);
    return this.isStrict ? maskInAddresses(masked, (name, value) => this.isSecret(name, value)) : masked;
  }

  /** Where a text holds a named secret, a typed code or a password that is no plain word. The places are in order, and do not overlap. */
  placesIn(text: string): [start: number, end: number][] {
    const passwords = this.passwords.filter(isDistinctive).map((password) => new RegExp(literal(password), "gi"));
    const found = [
      this.named.matchesIn(text),
      this.typedCodes.matchesIn(text),
      ...passwords.map((pattern) => text.matchAll(pattern)),
    ].flatMap((matches) => [...matches]);
    const places: [start: number, end: number][] = [];
    for (const { 0: secret, index } of found.sort((a, b) => a.index - b.index)) {
      const last = places.at(-1);
      if (last && index < last[1]) last[1] = Math.max(last[1], index + secret.length);
      else places.push([index, index + secret.length]);
    }
    return places;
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
    return this.maskQuery(url, (pair) => this.parameters.isSent(pair));
  }

  /** For the links of a page. Call `beginPage` before them, and mask the page's own address after them. */
  maskLink(url: string): string {
    return this.maskQuery(url, (pair) => {
      this.parameters.noteLinked(pair);
      return true;
    });
  }

  beginPage(): void {
    this.parameters.beginPage();
  }

  /** Masks every text in a record. `spared` names the fields that hold words of ours, which a plain password may equal. */
  deep<T>(record: T, spared: RegExp): T {
    const mask = this.mask.bind(this);
    return JSON.parse(JSON.stringify(record), function (this: { name?: unknown }, key, value: unknown) {
      if (typeof value !== "string" || spared.test(key)) return value;
      return mask(value, key === "value" && typeof this.name === "string" ? this.name : "");
    });
  }

  /** `isSecret` is asked about each `name=value` whose value is a password. */
  private maskQuery(url: string, isSecret: (pair: string) => boolean): string {
    if (!this.any) return url;
    const inQuery = url.replace(/(?<==)[^&#\s"<>]+(?<!\\)/g, (encoded, at: number) => {
      const value = new URLSearchParams(`v=${encoded}`).get("v") ?? "";
      const name = (): string => url.slice(Math.max(url.lastIndexOf("?", at), url.lastIndexOf("&", at)) + 1, at - 1);
      const isPassword =
        value.length >= SHORTEST_IN_QUERY &&
        this.isPassword(value) &&
        (isSensitive(name()) || isSecret(`${name()}=${value}`));
      return isPassword || this.wouldMask(value) ? MASK : encoded;
    });
    return this.mask(inQuery);
  }

  /** A plain password is a secret only together with the name that it is sent under. */
  private addParameter(name: string, value: string): void {
    if (name !== "") for (const spelling of parameterSpellingsOf(name, value)) this.addSecret(spelling);
  }

  /** Whoever takes the learnt secrets may not know the plain password that is in it. */
  private learnEncoded(value: string): string {
    this.suspect(value);
    return this.maskBase64(value);
  }

  private maskBase64(text: string): string {
    const marked = this.inBase64.replaceIn(this.passwordsInBase64.replaceIn(text));
    return marked === text ? text : marked.replace(BASE64_RUN, (run) => (run.includes(FOUND) ? MASK : run));
  }

  private isSecret(name: string, value: string): boolean {
    if (isSensitive(name)) return true;
    if (!this.isStrict) return false;
    const isNamed = this.secretFields.includes(name.toLowerCase());
    const isKnown = !this.secrets.isEmpty && this.secrets.has(parameterSpellingsOf(name, value)[0] as string);
    return isNamed || isKnown || holdsToken(name, value) || isCardNumber(value);
  }
}

/**
 * Tells a password in a query from data that equals it, as `role=admin` does with the password `admin`. A parameter is data
 * if a link offered it before any address had it. A page's links may repeat its own query, so they count from the next page on.
 */
class PasswordParameters {
  /** By `name=value`. The first verdict stands. */
  private readonly verdicts = new Map<string, "sent" | "data">();
  private readonly linked = new Set<string>();

  beginPage(): void {
    for (const pair of this.linked) if (!this.verdicts.has(pair)) this.verdicts.set(pair, "data");
    this.linked.clear();
  }

  noteLinked(pair: string): void {
    this.linked.add(pair);
  }

  isSent(pair: string): boolean {
    if (!this.verdicts.has(pair)) this.verdicts.set(pair, "sent");
    return this.verdicts.get(pair) === "sent";
  }
}
