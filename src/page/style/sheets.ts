// Scripts change style sheets with no mutation, so the only proof that they stand is to read them again.
import { liveRoots } from "../dom/shadow-roots.js";

const MEDIA_QUERY = /(?<=@media )[^{]+/g;

export interface Sheets {
  list: CSSStyleSheet[];
  /** All their rules, and which of their media apply. */
  text: string;
}

export const allSheets = (): CSSStyleSheet[] => [...document.styleSheets, ...document.adoptedStyleSheets];

/** Undefined if `read` meets a sheet from another origin. */
export function unlessCrossOrigin<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return undefined;
    throw error;
  }
}

/** Undefined if one is from another origin or a shadow root may have its own, or if they hold more than `most` rules. */
export function readSheets(most: number): Sheets | undefined {
  if (liveRoots().length > 0) return undefined;
  const list = allSheets();
  return unlessCrossOrigin(() => {
    if (list.reduce((count, sheet) => count + sheet.cssRules.length, 0) > most) return undefined;
    const text = list.map(textOf).join("\n");
    const applies = [...new Set(text.match(MEDIA_QUERY))].map((query) => matchMedia(query).matches);
    return { list, text: `${applies} ${text}` };
  });
}

function textOf(sheet: CSSStyleSheet): string {
  let text = `${sheet.disabled} ${sheet.title} @media ${sheet.media.mediaText} {`;
  for (const rule of sheet.cssRules) {
    text += rule.cssText;
    if (rule instanceof CSSImportRule && rule.styleSheet) text += textOf(rule.styleSheet);
  }
  return text;
}
