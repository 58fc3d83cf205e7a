// The document's style sheets, and the proof that they have not changed.

/** Copies of the sheets from other origins, which no script may read or edit. Null until the text has come. */
const copies = new Map<string, CSSStyleSheet | null>();
const unread: string[] = [];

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
  if (!own && !copies.has(url)) {
    copies.set(url, null);
    unread.push(url);
  }
  return own ?? copies.get(url)?.cssRules;
}

export const takeUnreadSheets = (): string[] => unread.splice(0);

export function noteSheet(url: string, text: string): void {
  // A constructed sheet drops its imports, and a text in another encoding has lost letters of its selectors.
  if (/@import|\ufffd/i.test(text)) return;
  const copy = new CSSStyleSheet();
  copy.replaceSync(text);
  copies.set(url, copy);
}

export interface Sheet {
  sheet: CSSStyleSheet;
  rules: CSSRuleList;
}

/** All sheets, with those that they import. Undefined if one cannot be read. */
export function readSheets(): Sheet[] | undefined {
  const sheets = allSheets().map((sheet) => ({ sheet, rules: rulesOf(sheet) }));
  for (const { rules = [] } of sheets) {
    for (const rule of rules) {
      if (rule instanceof CSSLayerStatementRule) continue;
      if (!(rule instanceof CSSImportRule)) break;
      if (rule.styleSheet) sheets.push({ sheet: rule.styleSheet, rules: rulesOf(rule.styleSheet) });
    }
  }
  return sheets.every((one): one is Sheet => one.rules !== undefined) ? sheets : undefined;
}

export function textOf({ sheet, rules }: Sheet): string {
  let text = `${sheet.disabled} ${sheet.title} @media ${sheet.media.mediaText} {`;
  for (let index = 0, { length } = rules; index < length; index++) text += (rules[index] as CSSRule).cssText;
  return text;
}

/** Stands for a sheet's text for as long as no script edits any sheet. */
export function stampOf({ sheet, rules }: Sheet): string {
  if (!stampIds.has(sheet)) stampIds.set(sheet, nextId++);
  return `${stampIds.get(sheet)} ${rules.length} ${sheet.disabled} ${sheet.title} ${sheet.media.mediaText}`;
}
