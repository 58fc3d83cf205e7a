// What tells an element from its namesakes. A quick person acts on it and moves on before the recorder has read its page.
import type { SeenElement } from "../../model/person-input.js";
import { hasLetter, tidy } from "../../model/words.js";
import { wordsOf } from "../describe/name.js";
import { controlAround, describeElement } from "../describe-element.js";
import { attribute, contains, nearest, parentOf, plain, tagOf } from "../dom/tree.js";

/** Icons and fields all have the same empty text, and naming each of a long page would hold the input up. */
const NAMED_EACH_WAY = 10;
/** A longer line is prose. */
const TITLE_LENGTH = 200;

/** Describes the control around an element, with its place if the page shows another of its role and label. */
export function describeAmongNamesakes(inner: Element): SeenElement {
  const [element, seen] = [controlAround(inner), describeElement(inner)];
  const namesakes = seen.label === "" ? [] : namesakesOf(element, seen);
  if (namesakes.length === 0) return seen;
  const isShared = (outer: Element | null): boolean => !outer || namesakes.some((one) => contains(outer, one));
  const record = nearest(element, (one) => isShared(parentOf(one))) as Element;
  // The words further out are also those of the other rows.
  const { length } = wordsOf(record);
  const around = seen.around.filter((words) => words.length <= length);
  return { ...seen, around, hasNamesake: true, row: titleBefore(element, record, seen.label) };
}

function namesakesOf(element: Element, { role, label }: SeenElement): Element[] {
  const { childElementCount, textContent } = plain(element);
  const root = plain(plain(element).getRootNode() as Document | ShadowRoot);
  const alike = [...root.querySelectorAll(CSS.escape(tagOf(element)))].filter(
    (one) => plain(one).childElementCount === childElementCount && plain(one).textContent === textContent,
  );
  const at = alike.indexOf(element);
  return alike.slice(Math.max(0, at - NAMED_EACH_WAY), at + 1 + NAMED_EACH_WAY).filter((one) => {
    if (contains(one, element) || contains(element, one) || !isRead(one) || areOneLink(one, element)) return false;
    const other = describeElement(one);
    return other.role === role && other.label === label;
  });
}

const isRead = (element: Element): boolean =>
  plain(element).checkVisibility({ visibilityProperty: true }) &&
  !plain(element).closest("[inert], [aria-hidden=true]");

function areOneLink(one: Element, other: Element): boolean {
  const href = attribute(one, "href");
  return href !== null && href === attribute(other, "href") && !/^(?:$|#|javascript:)/.test(href);
}

/** The first line or cell of the record that has words. Words behind the element may be the next row's. */
function titleBefore(element: Element, record: Element, label: string): string | undefined {
  const shownIn = (part: Element): string => plain(part as HTMLElement).innerText ?? "";
  const range = new Range();
  range.setStart(record, 0);
  range.setEndBefore(element);
  const before = tidy(String(range));
  const line = tidy(
    shownIn(record)
      .split(/[\t\n]/)
      .find(hasLetter) ?? "",
  );
  const title = before.includes(line) ? line : line.slice(0, line.lastIndexOf(tidy(shownIn(element)))).trim();
  // A field's own label stands before its namesakes too.
  const isTitle = hasLetter(title) && title.length <= TITLE_LENGTH && !title.startsWith(label);
  return isTitle && before.includes(title) ? title : undefined;
}
