import { PagedeltaError } from "../../model/errors.js";
import { globPattern } from "../../model/glob.js";
import { urlOf } from "./address.js";

/** Origins as people list them: `example.org`, `localhost:3000`, `https://*.example.org`, or several with commas. */
export class OriginList {
  private readonly origins: string[];

  constructor(typed: string[]) {
    this.origins = typed.flatMap((list) => list.match(/[^\s,]+/g) ?? [list]).map(originOf);
  }

  /** The origin of a URL, also once it has moved to HTTPS. */
  static ofSite(url: string): OriginList {
    const { origin } = new URL(url);
    const list = new OriginList([]);
    // Not as typed text, in which a `*` or a comma has a meaning.
    list.origins.push(...new Set([origin, origin.replace(/^http:/, "https:")]));
    return list;
  }

  has(url: string): boolean {
    const origin = URL.canParse(url) ? new URL(url).origin : "";
    return this.origins.some((listed) => globPattern(listed).test(origin));
  }

  toString(): string {
    return this.origins.join(", ");
  }
}

function originOf(typed: string): string {
  const wildcard = /(?<=^|:\/\/)\*\./;
  const origin = originIfAny(typed.replace(wildcard, "any."));
  if (!origin.startsWith("http")) {
    throw new PagedeltaError(
      "bad-input",
      `${JSON.stringify(typed)} is no origin. Write it like https://example.org, localhost:3000 or *.example.org.`,
    );
  }
  return wildcard.test(typed) ? origin.replace("any.", "*.") : origin;
}

function originIfAny(typed: string): string {
  try {
    return new URL(urlOf(typed)).origin;
  } catch (error) {
    if (error instanceof PagedeltaError) return "";
    throw error;
  }
}
