// What a miner finds, and how an address is told from other text.

export type Source = "markup" | "comment" | "header" | "script" | "style" | "text" | "data" | "listing" | "well-known";

/** An address as it stands in its source. */
export interface Reference {
  href: string;
  source: Source;
  /** It is known to be a page, so it is opened without being fetched first. */
  isPage?: boolean;
  /** The words around it, by which it is judged like a control. */
  label?: string;
}

export interface MinedAddress extends Omit<Reference, "href"> {
  url: string;
}

/** Asked for at the start, though nothing links to them. */
export const WELL_KNOWN_PATHS = ["/robots.txt", "/sitemap.xml", "/openapi.json", "/swagger.json"];

const LONGEST_ADDRESS = 2000;
const FILE = /^[\w~%-][\w./~%-]*\.(?:php\d?|aspx?|jspx?|do|action|cgi|s?html?|json|xml|ya?ml|pdf|txt|csv)(?:[?#]|$)/i;

/** Whether a whole text is a URL, a path, or a file's name. A template's holes rule it out. */
export function looksLikeAddress(text: string): boolean {
  if (text.length > LONGEST_ADDRESS || /[\s<>"'`{}\\^|*$]|\/:[a-z]/i.test(text)) return false;
  return /^(?:https?:)?\/\/[\w[]|^\.{0,2}\/[\w~%.-]{2}|^\/\?\w+=/.test(text) || FILE.test(text);
}

/** The addresses among the words of a text. */
export function referencesInText(text: string, source: Source): Reference[] {
  const words = text
    .replace(/<\/\w+>/g, " ")
    .split(/[\s<>"'`()[\]]+/)
    .map((word) => word.replace(/^url=|[.,;:!?]$/i, ""));
  return words.filter(looksLikeAddress).map((href) => ({ href, source }));
}
