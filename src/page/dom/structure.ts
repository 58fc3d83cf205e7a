// A search of the document visits every element. What it finds by tags and attributes holds until one of those changes.
import { liveScopes, type TreeScope } from "./shadow-roots.js";
import { isElement } from "./tree.js";

/** A busy page should not pay for a second observer, so it is let go after this many changes of text. */
const RECORDS_READ = 100;

let observer: MutationObserver | undefined;
let recordsRead = 0;
const matches = new Map<string, ReadonlySet<Element>>();

const changesStructure = ({ type, addedNodes, removedNodes }: MutationRecord): boolean =>
  type === "attributes" || [...addedNodes, ...removedNodes].some(isElement);

function note(records: MutationRecord[]): void {
  recordsRead += records.length;
  if (recordsRead <= RECORDS_READ && !records.some(changesStructure)) return;
  observer?.disconnect();
  matches.clear();
  recordsRead = 0;
}

/** For a selector that tests no state and no text. The set is the same object for as long as the structure stands. */
export function structuralMatches(selector: string, scope: TreeScope = document): ReadonlySet<Element> {
  if (scope !== document) return new Set(scope.querySelectorAll(selector));
  observer ??= new MutationObserver(note);
  note(observer.takeRecords());
  if (matches.size === 0) observer.observe(document, { subtree: true, childList: true, attributes: true });
  const found = matches.get(selector) ?? new Set(document.querySelectorAll(selector));
  matches.set(selector, found);
  return found;
}

/** The same in the document and in every known root. */
export const allStructuralMatches = (selector: string): Element[] =>
  liveScopes().flatMap((scope) => [...structuralMatches(selector, scope)]);

export const modalDialogs = (): Element[] =>
  allStructuralMatches("dialog").filter((dialog) => dialog.matches(":modal"));
