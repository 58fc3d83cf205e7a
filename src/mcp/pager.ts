import { count, estimateTokens, NOTICE, PagedeltaError } from "../index.js";

/** Only the latest cut replies can be continued. */
const RESTS_KEPT = 4;
/** Leaves room for the error of the estimate. */
const BUDGET_USED = 0.85;
const CLOSING_TOKENS = 25;

/** Cuts long replies, and keeps the rest for `read_page` to hand over. A reading has a cursor of its own. */
export class Pager {
  private readonly rests = new Map<string, string>();
  private cuts = 0;

  constructor(private readonly budget: number) {}

  static owns(cursor: string): boolean {
    return /^more\d+$/.test(cursor);
  }

  cut(text: string): string {
    const end = this.fittingLength(text);
    if (end === text.length) return text;
    const cursor = `more${++this.cuts}`;
    // The rest of a split line gets a mark of ours, so that the page's words never start a line.
    const rest = text[end] === "\n" ? text.slice(end + 1) : `…${text.slice(end)}`;
    this.rests.set(cursor, rest);
    this.rests.delete(`more${this.cuts - RESTS_KEPT}`);
    const size = count(rest.length, "more character");
    return `${text.slice(0, end)}\ncut at ${this.budget} tokens, ${size}: read_page with cursor=${cursor}`;
  }

  rest(cursor: string): string {
    const rest = this.rests.get(cursor);
    if (rest !== undefined) return `continued. ${NOTICE}\n${rest}`;
    throw new PagedeltaError("bad-input", "That cursor has expired, or no reply gave it. Call read_page without it.");
  }

  private fittingLength(text: string): number {
    // No token is longer than this, so a huge text is not measured whole for each of its parts.
    let length = Math.min(text.length, this.budget * 16);
    const tokens = (): number => estimateTokens(text.slice(0, length));
    const room = this.budget * BUDGET_USED - CLOSING_TOKENS;
    while (tokens() > room) length = Math.floor(length * Math.min(0.95, room / tokens()));
    if (length === text.length) return length;
    const lineEnd = text.lastIndexOf("\n", length);
    if (lineEnd > length / 2) return lineEnd;
    return text.slice(0, length).isWellFormed() ? length : length - 1;
  }
}
