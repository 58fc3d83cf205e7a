// The text that CSS puts before and after an element's content.
import { presentMoment } from "./look.js";
import { anyRoot, rootOf } from "./shadow-roots.js";
import { plain, tagOf } from "./tree.js";
import { isIconFont } from "./typeset.js";

export interface Generated {
  before: string;
  after: string;
}

export const NOTHING_GENERATED: Generated = { before: "", after: "" };
const WITHOUT_CONTENT = new Set(["img", "input", "select", "textarea", "br", "iframe", "canvas", "video", "area"]);

const styles = new WeakMap<
  Element,
  { before: CSSStyleDeclaration; after: CSSStyleDeclaration; text: Generated; readIn: number }
>();
let generators: ReadonlySet<Element> | undefined;

/** Asking costs as much as the whole look, so while `work` runs only these elements are asked, if they are known. */
export function withGenerators<T>(elements: ReadonlySet<Element> | undefined, work: () => T): T {
  generators = elements;
  try {
    return work();
  } finally {
    generators = undefined;
  }
}

/** It is in a shadow tree, or a root can style it by `:host` or `::slotted`. */
function hasShadowRules(element: Element): boolean {
  if (rootOf(element)) return true;
  if (!anyRoot()) return false;
  const view = plain(element);
  return view.getRootNode() !== document || (view.parentElement !== null && rootOf(view.parentElement) !== undefined);
}

export function generatedOf(element: Element): Generated {
  const ruledOut = generators?.has(element) === false && !hasShadowRules(element);
  if (ruledOut || !(element instanceof HTMLElement) || WITHOUT_CONTENT.has(tagOf(element))) return NOTHING_GENERATED;
  let known = styles.get(element);
  if (!known) {
    const [before, after] = [getComputedStyle(element, "::before"), getComputedStyle(element, "::after")];
    known = { before, after, text: NOTHING_GENERATED, readIn: -1 };
    styles.set(element, known);
  }
  // Both the walk and the name of a control around it ask.
  if (known.readIn !== presentMoment()) {
    const before = generatedText(known.before);
    const after = generatedText(known.after);
    known.text = before || after ? { before, after } : NOTHING_GENERATED;
    known.readIn = presentMoment();
  }
  return known.text;
}

/** A function call, a string, or the slash before alternative text. https://drafts.csswg.org/css-content/#alt */
const CONTENT_PART = /[\w-]+\((?:"(?:\\.|[^"\\])*"|[^)"])*\)|"((?:\\.|[^"\\])*)"|(\/)/gs;
const CSS_ESCAPE = /\\(?:([0-9a-f]{1,6}) ?|(.))/gis;

function generatedText(style: CSSStyleDeclaration): string {
  const { content } = style;
  if (content === "none" || content === '""' || style.display === "none" || style.visibility !== "visible") return "";
  let text = "";
  let apart = style.display !== "inline";
  for (const [, string, slash] of content.matchAll(CONTENT_PART)) {
    if (slash) [text, apart] = ["", true];
    else text += string ?? "";
  }
  text = text.replace(CSS_ESCAPE, (_, hex?: string, literal = "") =>
    hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : literal,
  );
  if (/[a-z]/i.test(text) && !content.includes(" / ") && isIconFont(style)) return "";
  return apart && text ? ` ${text} ` : text;
}
