// The assertions of an exported step: the few parts of its effect that tell most.
import { isWrite } from "../../effect/compare-requests.js";
import { allTexts, filled, hasWholeWord, MARK, outsideHoles, withoutNumbers } from "../../effect/marks.js";
import { pathOf } from "../../effect/observation.js";
import { CELL, type Effect, type Shown } from "../../model/effect.js";
import { mentions } from "../../model/fit.js";
import type { StoredStep } from "../../model/step.js";
import { hasLetter } from "../../model/words.js";
import { preferring } from "../../snapshot/targets/match.js";
import type { LocatorWriter } from "./locator-code.js";
import { ANY, MADE, type TextWriter } from "./text-code.js";

const json = JSON.stringify;
/** How many of each kind a step asserts. */
const MOST = { headings: 1, messages: 2, own: 2, amounts: 3, gone: 1 };
/** A longer line is a paragraph, and no heading or message. */
const LONGEST_LINE = 100;
const AMOUNT = /\d[.,]\d{2,3}(?![.,]?\d)|\d{5}|\p{Sc} ?\d|\d ?[\p{Sc}円元원]/u;
/** The signs for a control's states, which are no text of the page. */
const STATE = /[☑☐⊘]/;
/** CSS often draws these at the ends of a text, and Playwright does not read what CSS draws. */
const DRAWN = /^[*:•·‹›«»←→✓ ]+|[*:•·‹›«»←→✓ ]+$/g;

/** Statements for before a step's action, and for after it. */
export interface Around {
  before: string[];
  after: string[];
}

const textOf = ({ text, label }: Shown): string => text ?? label ?? "";
const hasAmount = (text: string): boolean => AMOUNT.test(text.replace(MARK, ""));
const isFixed = (parts: string[]): boolean => parts.length === 1 && parts[0] !== ANY;
const listCode = (parts: string[]): string => (parts.length === 1 ? (parts[0] as string) : `[${parts.join(", ")}]`);

export class EffectWriter {
  /** The variables for made values. */
  readonly variables: string[] = [];
  /** What the effects so far have shown on the present page. */
  private onPage: Shown[] = [];
  private path = "";
  /** The texts of all earlier steps. On a new page they are its frame, and tell nothing of the step. */
  private readonly earlier = new Set<string>();

  constructor(
    private readonly text: TextWriter,
    private readonly locators: LocatorWriter,
  ) {}

  /** `followed` are values that this step's write made, such as an order's number, and that later steps use. */
  around({ url: opened, effect = {} }: StoredStep, followed: string[], options: string): Around {
    const { url, closesTab } = effect;
    const events = [...this.write(effect), ...this.download(effect), ...followed.map((id) => this.follow(id, effect))];
    const after = [
      ...events.flatMap((event) => event.after),
      ...(url === undefined || url === opened ? [] : [`await expect(page).toHaveURL(${this.address(url)}${options});`]),
      ...this.shown(effect).map((parts) => `await expect(page).toShow(${parts}${options});`),
      ...this.gone(effect).map((parts) => `await expect(page).not.toShow(${parts}${options});`),
      ...(closesTab ? ["await expect.poll(() => page.isClosed()).toBe(true);"] : []),
    ];
    return { before: events.flatMap((event) => event.before), after };
  }

  /** Whether a step has entered some words, or the page has shown them as a field's value. */
  mayBeInField(words: string): boolean {
    return [...this.text.typed, ...this.onPage.flatMap(({ value }) => value ?? [])].some((one) => mentions(one, words));
  }

  private address(url: string): string {
    const parts = this.text.address(url);
    // An app may escape a query or a parameter's value in several ways.
    const isPlain = isFixed(parts) && !/[?%]|\{\{/.test(url);
    return isPlain ? `${url.startsWith("/") ? "baseUrl + " : ""}${parts}` : `address(${parts.join(", ")})`;
  }

  /** Of several writes, the one that sends a value of the flow's. */
  private write({ requests = [] }: Effect): Around[] {
    const writes = requests.filter((request) => isWrite(request) && request.status && request.method !== "WS");
    const own = preferring(writes, (request) => allTexts(request).some((text) => this.isOwn(text)));
    return own.slice(0, 1).map(({ method, url, status = 0 }) => ({
      before: [`const status = statusOf(page, ${[json(method), ...this.text.address(pathOf(url))].join(", ")});`],
      after: [`expect(await status).${status < 400 ? "toBeLessThan(400)" : `toBe(${status})`};`],
    }));
  }

  private download({ downloads = [] }: Effect): Around[] {
    return downloads.slice(0, 1).map(({ name }) => {
      const parts = this.text.parts(name);
      const matcher = isFixed(parts) ? `toBe(${parts})` : `toMatch(words(${parts.join(", ")}))`;
      return {
        before: ['const download = page.waitForEvent("download");'],
        after: [`expect((await download).suggestedFilename()).${matcher};`],
      };
    });
  }

  /** Reads this run's value from where the recording showed its own. */
  private follow(id: string, effect: Effect): Around {
    const source = this.sourceOf(id, effect);
    const variable = `made${this.variables.length + 1}`;
    this.variables.push(variable);
    this.text.made.set(id, variable);
    const fault = `The flow does not tell where this step shows the value that was ${id} in the recording.`;
    if (!source) return { before: [], after: [`throw new Error(${json(fault)});`] };
    const find = `findMade${this.variables.length}`;
    return { before: [`const ${find} = await watchFor(${source});`], after: [`${variable} = await ${find}();`] };
  }

  private sourceOf(id: string, { url = "", shows = [] }: Effect): string | undefined {
    const inAddress = (address: string): string | undefined => {
      const parts = this.text.address(address, id);
      return parts.includes(MADE) ? `address(${parts.join(", ")})` : undefined;
    };
    if (inAddress(url)) return `${inAddress(url)}, () => [page.url()]`;
    const fresh = shows.filter(({ kept }) => !kept);
    const line = fresh.map((shown) => this.partsOf(textOf(shown), id)).find((parts) => parts.includes(MADE));
    if (line) return `words(${line.join(", ")}), (pattern) => page.getByText(pattern).allInnerTexts()`;
    const link = fresh.find((shown) => inAddress(shown.url ?? ""));
    return link && `${inAddress(link.url ?? "")}, () => hrefsOf(${this.locators.all(link)})`;
  }

  /** Whether a text has a value that the flow has entered or made. */
  private isOwn(text: string): boolean {
    const { typed, made } = this.text;
    return [...typed, ...made.keys()].some((value) => value.length > 2 && hasWholeWord(text, value));
  }

  /** The cell that a row is known by. */
  private keyOf(cells: string[]): string | undefined {
    const texts = cells.filter((cell) => !STATE.test(cell));
    // The longer ones are often the labels of icons, as in "Delete Kale".
    const own = texts.filter((cell) => this.isOwn(cell) && hasLetter(cell)).sort((a, b) => a.length - b.length);
    return own.find(hasAmount) ?? own[0] ?? texts.find((cell) => hasLetter(cell.replace(MARK, "")));
  }

  /** A row is expected by its key, and by its figures if it has an amount. Its other cells may be labels that do not show. */
  private partsOf(text: string, sought?: string): string[] {
    const cells = text.split(CELL);
    const key = this.keyOf(cells);
    const holder = sought && [key ?? "", ...cells].find((cell) => hasWholeWord(cell, sought));
    const isFigure = (cell: string): boolean => !STATE.test(cell) && (hasAmount(cell) || !hasLetter(cell));
    const isKept = (cell: string): boolean => cell === key || cell === holder || (hasAmount(text) && isFigure(cell));
    const kept = cells.filter((cell) => isKept(cell) && /[\p{L}\d]/u.test(cell));
    const parts = (kept.length > 1 ? cells : kept).flatMap((cell) => {
      if (kept.includes(cell)) return this.text.parts(cell.replace(DRAWN, ""), "text", sought);
      return /\d|\{\{/.test(cell) ? ANY : [];
    });
    return parts.filter(
      (part, at) => part !== ANY || (parts[at - 1] !== ANY && (kept.length > 1 || (at > 0 && at < parts.length - 1))),
    );
  }

  private shown({ url, shows = [] }: Effect): string[] {
    const isTelling = (text: string): boolean => hasAmount(text) || (/\d|\{\{/.test(text) && this.isOwn(text));
    const isFrame = (shown: Shown): boolean =>
      url !== undefined && this.earlier.has(withoutNumbers(textOf(shown))) && !isTelling(textOf(shown));
    const fresh = shows.filter((shown) => !shown.brief && !shown.kept && !isFrame(shown));
    for (const shown of shows) this.earlier.add(withoutNumbers(textOf(shown)));
    const pick = (most: number, all: Shown[]): string[] => {
      const codes = new Set<string>();
      for (const shown of all) {
        if (codes.size === most) break;
        const parts = this.partsOf(textOf(shown));
        if (parts.some((part) => part !== ANY && /[\p{L}\d]/u.test(part))) codes.add(listCode(parts));
      }
      return [...codes];
    };
    // Totals come before rows.
    const texts = fresh.filter(({ text }) => text).sort((a, b) => Number(Boolean(a.list)) - Number(Boolean(b.list)));
    const lines = texts.filter(({ text = "", again }) => text.length <= LONGEST_LINE && !again);
    const own = fresh.filter((shown) => this.isOwn(textOf(shown)));
    const amounts = texts.filter((shown) => hasAmount(textOf(shown)));
    const picked = [
      ...pick(url === undefined ? MOST.messages : MOST.headings, lines),
      ...pick(MOST.own, own),
      ...pick(MOST.amounts, amounts),
      ...this.order(shows),
    ];
    return picked.length > 0 ? [...new Set(picked)] : pick(MOST.headings, fresh);
  }

  /** The first two rows of a list that the step has put in another order. */
  private order(shows: Shown[]): string[] {
    const list = shows.find((shown) => shown.again && shown.list)?.list;
    const rows = shows.filter((shown) => list && shown.list === list && shown.text).slice(0, 2);
    const [first, second] = rows.map((row) => this.text.parts(this.keyOf(textOf(row).split(CELL)) ?? ""));
    return first?.length && second?.length ? [listCode([...first, "/[^]*/", ...second])] : [];
  }

  /** A row or a value of the flow's that went, if the effects so far show that nothing else on the page has its words. */
  private gone({ url, shows = [], hides = [] }: Effect): string[] {
    // An effect does not list a menu again on a new page.
    if (url !== undefined && pathOf(url) !== this.path)
      this.onPage = this.onPage.filter(({ role, list }) => role && !list);
    this.path = pathOf(url ?? this.path);
    const went = hides.filter((hidden) => {
      const at = this.onPage.findIndex((shown) => textOf(shown) === textOf(hidden));
      return at >= 0 && this.onPage.splice(at, 1);
    });
    const cellsOf = (shown: Shown): string[] => textOf(shown).split(CELL);
    // The links of a row go with it.
    this.onPage = this.onPage.filter(
      ({ list, label = "" }) => !(list && went.some((row) => cellsOf(row).includes(label))),
    );
    this.onPage.push(...shows.filter(({ kept }) => !kept));
    const plain = (text: string): string => outsideHoles(filled(text), (part) => part.toLowerCase());
    const keys = went.flatMap((shown) =>
      shown.list || this.isOwn(textOf(shown)) ? (this.keyOf(cellsOf(shown)) ?? []) : [],
    );
    return keys
      .filter((key) => !this.onPage.some((shown) => plain(textOf(shown)).includes(plain(key))))
      .map((key) => this.text.parts(key))
      .filter(isFixed)
      .slice(0, MOST.gone)
      .map(listCode);
  }
}
