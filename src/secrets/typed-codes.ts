import { SHORTEST_SECRET } from "./spellings.js";

/** The longest account number has 34 characters. A longer text is prose, which no page groups anew. */
const LONGEST_CODE = 34;
/** Spaces and punctuation, enough for the edge between two cells or two lines. A class by Unicode's properties takes long to compile. */
const GAP = String.raw`[\s!-/:-@\[-\x60{-~\xb7\u2010-\u2027\u2212\u3000-\u303f]{0,8}`;
const OUTSIDE_WORD = String.raw`(?:(?<!\p{L})|(?!\p{L}))`;

/** Finds what a person has typed however a page groups its letters and digits, as in "1 2 3 4 5 6" or "123-456". */
export class TypedCodes {
  private readonly codes: string[][] = [];
  private pattern: RegExp | undefined;

  get isEmpty(): boolean {
    return this.codes.length === 0;
  }

  add(typed: string): void {
    const characters = typed.match(/[\p{L}\p{N}]/gu) ?? [];
    if (characters.length < SHORTEST_SECRET || characters.length > LONGEST_CODE) return;
    this.codes.push(characters);
    this.pattern = undefined;
  }

  matchesIn(text: string): RegExpExecArray[] {
    if (this.isEmpty) return [];
    this.pattern ??= this.compile();
    return [...text.matchAll(this.pattern)];
  }

  /** The longest comes first, since one code may be the start of another. */
  private compile(): RegExp {
    const sources = this.codes.toSorted((a, b) => b.length - a.length).map((code) => code.join(GAP));
    return new RegExp(`${OUTSIDE_WORD}(?:${sources.join("|")})${OUTSIDE_WORD}`, "gu");
  }
}
