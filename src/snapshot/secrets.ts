import { PASSWORD_MASK } from "../model/element.js";
import { literal } from "../model/fit.js";

const SECRETS_KEPT = 64;
/** Shorter values are too common in a query (`page=1`) to be taken for the password. */
const SHORTEST_IN_QUERY = 3;

/** Masking a plain short word, such as "password", would garble the page and give the word away. */
const isDistinctive = (secret: string): boolean => secret.length >= 12 || (secret.length >= 6 && /\P{L}/u.test(secret));

/** A text that was cut inside a secret still gives away its start, from this many characters on. */
const SHORTEST_START = 4;
/** The longest text that is cut before it is masked is a label. */
const LONGEST_START = 200;
/** What a field may put between the characters of a card's or a telephone's number. */
const SEPARATORS = "[\\s().-]{0,3}";

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const inForm = (text: string): string => String(new URLSearchParams({ "": text })).slice(1);
/** https://html.spec.whatwg.org/multipage/parsing.html#escapingString */
const inHtml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const inAttribute = (text: string): string => inHtml(text).replaceAll('"', "&quot;");

/** A value as it is, as a field formats it, as a URL, HTML or JSON writes it, or cut short. */
function spellingsOf(value: string): string {
  const characters = [...value];
  const formatted = characters.filter((character) => !/[\s().-]/.test(character));
  const starts = characters.slice(SHORTEST_START).map((_, more) => characters.slice(0, SHORTEST_START + more).join(""));
  const encoded = [value, encodeURIComponent(value), inForm(value), inHtml(value), inAttribute(value), inJson(value)];
  // What a script gives is written as JSON once more.
  const written = [...new Set([...encoded.map(inJson), ...encoded])];
  return [
    ...written.map(literal),
    ...(formatted.length >= SHORTEST_START ? [formatted.map(literal).join(SEPARATORS)] : []),
    ...starts.slice(0, LONGEST_START).map((start) => `${literal(start.trimEnd())}(?=…)`),
  ].join("|");
}

/** Masks named secrets, and what password fields have held, wherever a page repeats them. */
export class Secrets {
  private known: string[] = [];
  private distinctive: string[] = [];
  private readonly names: string[];
  private readonly pattern: RegExp | undefined;

  /** Each named secret is shown as `{{NAME}}`, however short or plain it is. */
  constructor(named: Record<string, string> = {}) {
    const longestFirst = Object.entries(named).sort(([, a], [, b]) => b.length - a.length);
    this.names = longestFirst.map(([name]) => `{{${name}}}`);
    // A placeholder matches too, so that masking twice changes nothing.
    const groups = longestFirst.map(([name, value]) => `(${literal(`{{${name}}}`)}|${spellingsOf(value)})`);
    this.pattern = groups.length > 0 ? new RegExp(groups.join("|"), "gi") : undefined;
  }

  get any(): boolean {
    return this.known.length + this.names.length > 0;
  }

  add(secret: string): void {
    if (secret === "" || this.known.includes(secret)) return;
    this.known = [...this.known, secret].slice(-SECRETS_KEPT);
    // Longest first, since one may be the start of another.
    this.distinctive = this.known.filter(isDistinctive).sort((a, b) => b.length - a.length);
  }

  mask(text: string): string {
    const masked = this.distinctive.reduce((rest, secret) => rest.replaceAll(secret, PASSWORD_MASK), text);
    const placeholder = (_: string, ...groups: unknown[]): string =>
      this.names[groups.findIndex((group) => group !== undefined)] as string;
    return this.pattern ? masked.replace(this.pattern, placeholder) : masked;
  }

  /** A form sent by GET puts the password in the address, which may stand in a longer text. */
  maskUrl(url: string): string {
    if (!this.any) return url;
    const inQuery = url.replace(/(?<==)[^&#\s"<>]+(?<!\\)/g, (encoded) => {
      const value = new URLSearchParams(`v=${encoded}`).get("v") ?? "";
      const isSecret = value.length >= SHORTEST_IN_QUERY && this.known.includes(value);
      return isSecret || this.mask(value) !== value ? PASSWORD_MASK : encoded;
    });
    return this.mask(inQuery);
  }
}
