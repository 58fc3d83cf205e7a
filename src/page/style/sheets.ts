// The document's style sheets, and the proof that they have not changed.

/** Copies of the sheets from other origins, which no script may read or edit. Null until the text has come. */
const copies = new WeakMap<CSSStyleSheet, CSSStyleSheet | null>();
const unread: string[] = [];
/** One sheet at a time asks for an address, whose text may differ from load to load. */
const waiting = new Map<string, WeakRef<CSSStyleSheet>>();

const stampIds = new WeakMap<CSSStyleSheet, number>();
let nextId = 1;

export const allSheets = (): CSSStyleSheet[] => [...document.styleSheets, ...document.adoptedStyleSheets];

/** Undefined for a sheet from another origin. */
export function ownRulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return undefined;
    throw error;
  }
}

/** For a sheet from another origin, the rules of its copy. The first call asks for that. */
function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  const [own, url] = [ownRulesOf(sheet), sheet.href ?? ""];
  if (!own && !copies.has(sheet) && !waiting.has(url)) {
    copies.set(sheet, null);
    waiting.set(url, new WeakRef(sheet));
    unread.push(url);
  }
  return own ?? copies.get(sheet)?.cssRules;
}

export const takeUnreadSheets = (): string[] => unread.splice(0);

/** Tells whether a sheet can now be read. */
export function noteSheet(url: string, text: string | null): boolean {
  const sheet = waiting.get(url)?.deref();
  waiting.delete(url);
  // A constructed sheet drops its imports, and a text in another encoding has lost letters of its selectors.
  if (!sheet || text === null || /@import|\ufffd/i.test(text)) return false;
  const copy = new CSSStyleSheet();
  copy.replaceSync(text);
  copies.set(sheet, copy);
  return true;
}

type RuleReader = (sheet: CSSStyleSheet) => CSSRuleList | undefined;

export interface Sheet {
  sheet: CSSStyleSheet;
  rules: CSSRuleList;
}

/** Some sheets, and those that they import. A sheet has no rules if `read` gives none. */
function withImports(tops: CSSStyleSheet[], read: RuleReader): Partial<Sheet>[] {
  const sheets = tops.map((sheet) => ({ sheet, rules: read(sheet) }));
  for (const { rules = [] } of sheets) {
    for (const rule of rules) {
      if (rule instanceof CSSLayerStatementRule) continue;
      if (!(rule instanceof CSSImportRule)) break;
      if (rule.styleSheet) sheets.push({ sheet: rule.styleSheet, rules: read(rule.styleSheet) });
    }
  }
  return sheets;
}

const isRead = (sheet: Partial<Sheet>): sheet is Sheet => sheet.rules !== undefined;

/** Those that can be read, of some sheets and their imports. */
export const readableSheets = (tops: CSSStyleSheet[], read: RuleReader): Sheet[] =>
  withImports(tops, read).filter(isRead);

/** All sheets, with those that they import. Undefined if one cannot be read. */
export function readSheets(): Sheet[] | undefined {
  const sheets = withImports(allSheets(), rulesOf);
  return sheets.every(isRead) ? sheets : undefined;
}

const mediaOf = ({ media, ownerRule }: CSSStyleSheet): string =>
  (ownerRule instanceof CSSImportRule ? ownerRule.media : media).mediaText;

export function textOf({ sheet, rules }: Sheet): string {
  let text = `${sheet.disabled} ${sheet.title} @media ${mediaOf(sheet)} {`;
  for (let index = 0, { length } = rules; index < length; index++) text += (rules[index] as CSSRule).cssText;
  return text;
}

/** Stands for a sheet's text for as long as no script edits any sheet. */
export function stampOf({ sheet, rules }: Sheet): string {
  if (!stampIds.has(sheet)) stampIds.set(sheet, nextId++);
  return `${stampIds.get(sheet)} ${rules.length} ${sheet.disabled} ${sheet.title} ${mediaOf(sheet)}`;
}
