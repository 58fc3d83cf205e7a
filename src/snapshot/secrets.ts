import { PASSWORD_MASK } from "../model/element.js";

const SECRETS_KEPT = 64;
/** Shorter values are too common in a query (`page=1`) to be taken for the password. */
const SHORTEST_IN_QUERY = 3;

/** Masking a plain short word, such as "password", would garble the page and give the word away. */
const isDistinctive = (secret: string): boolean => secret.length >= 12 || (secret.length >= 6 && /\P{L}/u.test(secret));

/** What password fields have held, so that it is also masked where the page repeats it. */
export class Secrets {
  private known: string[] = [];
  private distinctive: string[] = [];

  get any(): boolean {
    return this.known.length > 0;
  }

  add(secret: string): void {
    if (secret === "" || this.known.includes(secret)) return;
    this.known = [...this.known, secret].slice(-SECRETS_KEPT);
    // Longest first, since one may be the start of another.
    this.distinctive = this.known.filter(isDistinctive).sort((a, b) => b.length - a.length);
  }

  mask(text: string): string {
    return this.distinctive.reduce((masked, secret) => masked.replaceAll(secret, PASSWORD_MASK), text);
  }

  /** A form sent by GET puts the password in the address. */
  maskUrl(url: string): string {
    if (!this.any) return url;
    const inQuery = url.replace(/(?<==)[^&#]+/g, (encoded) => {
      const value = new URLSearchParams(`v=${encoded}`).get("v") ?? "";
      const isSecret = value.length >= SHORTEST_IN_QUERY && this.known.includes(value);
      return isSecret || this.mask(value) !== value ? PASSWORD_MASK : encoded;
    });
    return this.mask(inQuery);
  }
}
