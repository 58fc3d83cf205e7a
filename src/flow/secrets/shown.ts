// A token that a page shows is stored as its digest. Unlike a mask, that fits no other token and no other record.
import { createHash } from "node:crypto";
import { allTexts, filled, mapTexts, mark, outsideHoles } from "../../effect/marks.js";
import type { PageItem } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { Replacer } from "../../secrets/replacer.js";
import { announcedIn, codesIn, isCardNumber, replaceShapes, shapesIn } from "../../secrets/shapes.js";

/** One word with a digit in it, so that it can be marked as any id can. */
export const DIGEST = /redacted_(?:hex)?\d[\da-fx]{6,12}/g;

export const holdsDigest = (part: unknown): boolean => JSON.stringify(part ?? "").search(DIGEST) >= 0;

/** There are few enough card numbers to try them all, so a card has its last digits and only one byte of its hash. */
function digestOf(secret: string): string {
  const hash = createHash("sha256").update(secret).digest("hex");
  if (isCardNumber(secret)) return `redacted_${secret.slice(-4)}x${hash.slice(0, 2)}`;
  return `redacted_${/\b[\da-f]{7,}\b/i.test(secret) ? "hex" : ""}0${hash.slice(0, 12)}`;
}

export const textsOf = (items: PageItem[]): string[] =>
  allTexts(items.map(({ text, section, control }) => [text, section, control]));

/** The tokens and card numbers that one recording or one replay has met. */
export class ShownSecrets {
  /** Those that only the words beside them give away. */
  private readonly announced = new Replacer();
  private readonly byDigest = new Map<string, string>();

  note(items: PageItem[]): void {
    for (const [index, { text, control }] of items.entries()) {
      this.learn(announcedIn(text, items[index - 1]?.text));
      if (control?.value) this.learn(announcedIn(control.value, `${text} ${control.caption ?? ""}`));
    }
  }

  isAnnounced(text: string): boolean {
    return this.announced.has(text);
  }

  conceal(text: string): string {
    this.learn(announcedIn(text));
    return replaceShapes(this.announced.replaceIn(text), (secret) => this.remember(secret));
  }

  /** What a step enters stays, apart from the marks in it, which must go on matching those of the effects. */
  concealedIn(step: StoredStep): StoredStep {
    const { url, value, promptText, ...rest } = step;
    const inMarks = (text: string): string => filled(text, (recorded) => mark(this.conceal(recorded)));
    return {
      ...step,
      ...mapTexts(rest, (text) => this.conceal(text)),
      ...mapTexts({ url, value, promptText }, inMarks),
    };
  }

  /** Puts back each secret that has been met, or that is among the texts that `seen` gives. Marks stay as they are. */
  revealed<T>(part: T, seen: () => string[]): T {
    const digests = JSON.stringify(part ?? "").match(DIGEST);
    if (!digests) return part;
    if (digests.some((digest) => !this.byDigest.has(digest)))
      for (const text of seen()) for (const word of [...shapesIn(text), ...codesIn(text)]) this.remember(word);
    const reveal = (digest: string): string => {
      const secret = this.byDigest.get(digest);
      if (secret) this.announced.add(secret, digest);
      return secret ?? digest;
    };
    return mapTexts(part, (text) => outsideHoles(text, (plain) => plain.replace(DIGEST, reveal)));
  }

  private learn(secrets: string[]): void {
    for (const secret of secrets) if (!holdsDigest(secret)) this.announced.add(secret, this.remember(secret));
  }

  private remember(secret: string): string {
    const digest = digestOf(secret);
    this.byDigest.set(digest, secret);
    return digest;
  }
}
