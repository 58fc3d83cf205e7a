import { NOTICE } from "../snapshot/text/line-text.js";
import { fitsIn, Pager } from "../snapshot/text/pager.js";
import { clipToFit } from "./clip.js";

/** Only the latest cut replies can be continued. */
const TEXTS_KEPT = 4;
/** For the `cursor` that clipped JSON gets. */
const CURSOR_TOKENS = 20;

/** Holds replies to a number of tokens, and keeps what it cuts off for a cursor to fetch. */
export class ReplyBudget {
  private pagers: Pager[] = [];

  constructor(readonly tokens: number) {}

  /** A text, or its first part and a line with the cursor. */
  cut(text: string, tokens: number): string {
    if (tokens === Number.POSITIVE_INFINITY || fitsIn(text, tokens)) return text;
    return this.keep(text).part([], tokens).text;
  }

  /** Data as JSON. If it has to be clipped, its `cursor` fetches `text`, which says all of it. */
  cutJson(data: object, tokens: number, text: string, whole: string[]): string {
    const fitted = clipToFit(data, tokens - CURSOR_TOKENS, { whole }) ?? { ...pick(data, whole), clipped: { all: 1 } };
    return JSON.stringify(fitted === data ? data : { ...fitted, cursor: this.keep(text).firstCursor });
  }

  /** The part that a cursor of a cut reply stands for. A reading has cursors of its own. */
  rest(cursor: string, tokens: number): { text: string; nextCursor?: string } | undefined {
    const part = this.pagers.find((pager) => pager.owns(cursor))?.part([`continued. ${NOTICE}`], tokens, cursor);
    return part && { text: part.text, nextCursor: part.nextCursor };
  }

  private keep(text: string): Pager {
    const pager = new Pager(text.split("\n"));
    this.pagers = [...this.pagers, pager].slice(-TEXTS_KEPT);
    return pager;
  }
}

const pick = (data: object, keys: string[]): object =>
  Object.fromEntries(Object.entries(data).filter(([key]) => keys.includes(key)));
