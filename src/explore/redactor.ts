export const MASK = "********";
const SENSITIVE =
  /pass(?:word|wd|phrase|code)?$|password|pwd|secret|token|csrf|xsrf|authoriz|^auth$|cookie|session|^sid$|api[-_]?key|access[-_]?key|private[-_]?key|^key$|credential|signature|^sig$|^otp$|^jwt$/i;
/** A shorter value, or a plain word such as a cookie's `english`, would garble the text in which it is masked. */
const LOOKS_SECRET = /^(?=.*[\d_.+/=-])(?![\d.]{1,9}$|https?:|\/)\S{8,}$/;
const JWT = /\beyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g;
/** Known values are looked up by this many of their first characters. */
const PREFIX = 4;

export const isSensitive = (name: string): boolean => SENSITIVE.test(name);

/** As it is, in a URL, in a form and in JSON. One that is too short to be told from other text has none. */
export const spellingsOf = (value: string): string[] =>
  value.length < PREFIX
    ? []
    : [
        value,
        encodeURIComponent(value.toWellFormed()),
        String(new URLSearchParams({ v: value })).slice(2),
        JSON.stringify(value).slice(1, -1),
      ];

/** Keeps cookies, tokens and passwords out of all output: by the names that they travel under, and then by value. */
export class Redactor {
  private readonly byPrefix = new Map<string, Set<string>>();
  private learnt: string[] = [];

  /** `given` are the secrets that the user gave. */
  constructor(given: string[] = []) {
    for (const value of given) this.add(value);
    this.learnt = [];
  }

  /** For a value that is known to be secret. */
  add(value: string): void {
    if (value.length < PREFIX || this.byPrefix.get(value.slice(0, PREFIX))?.has(value)) return;
    this.learnt.push(value);
    for (const spelling of spellingsOf(value)) {
      const prefix = spelling.slice(0, PREFIX);
      this.byPrefix.set(prefix, (this.byPrefix.get(prefix) ?? new Set()).add(spelling));
    }
  }

  /** The secrets that have been added since the last call. */
  takeLearnt(): string[] {
    return this.learnt.splice(0);
  }

  wouldMask(text: string): boolean {
    return this.text(text) !== text;
  }

  /** For a cookie's value or the like, which may as well be a setting. */
  suspect(value: string): void {
    const bare = value.replace(/^(?:Bearer|Basic|Token) /i, "");
    if (LOOKS_SECRET.test(bare)) this.add(bare);
  }

  /** The value of a header or a field, masked if its name calls for that. */
  field(name: string, value: string): string {
    if (!isSensitive(name) || value === "") return value;
    this.suspect(value);
    return MASK;
  }

  text(text: string): string {
    let masked = "";
    let copied = 0;
    for (let at = 0; at < text.length; at++) {
      const candidates = this.byPrefix.get(text.slice(at, at + PREFIX));
      const length =
        candidates && Math.max(...[...candidates].map((value) => (text.startsWith(value, at) ? value.length : 0)));
      if (!length) continue;
      masked += text.slice(copied, at) + MASK;
      copied = at + length;
      at = copied - 1;
    }
    return (masked + text.slice(copied))
      .replace(JWT, MASK)
      .replace(/(?<=[?&#;])([\w.%[\]-]+)=[^&#\s"]+/g, (pair, name: string) =>
        isSensitive(name) ? `${name}=${MASK}` : pair,
      )
      .replace(/(?<=:\/\/)[^/\s@]+:[^/\s@]+@/g, `${MASK}@`);
  }

  /** Masks every text in a record. `spared` names the fields that hold words of ours, which a plain password may equal. */
  deep<T>(record: T, spared: RegExp): T {
    return JSON.parse(JSON.stringify(record), (key, value: unknown) =>
      typeof value === "string" && !spared.test(key) ? this.text(value) : value,
    );
  }
}
