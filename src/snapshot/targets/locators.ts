// The one generator of Playwright locators. It makes live ones from a page, and code from a scope that writes its calls down.
import type { ControlItem, PageItem } from "../../model/item.js";
import { FIELD_ROLES, TOGGLE_ROLES } from "../../model/roles.js";
import type { ActionName, Markup } from "../../model/step.js";
import type { Target } from "../../model/target.js";
import { linesBehind, pieceBehind } from "../items.js";
import { isPlaced } from "./match.js";

/** The methods that Playwright's pages, frames and locators share. */
export interface LocatorScope<L> {
  getByTestId(testId: string): L;
  getByRole(role: never, options: { name: string; exact: boolean }): L;
  getByLabel(text: string, options: { exact: boolean }): L;
  getByPlaceholder(text: string, options: { exact: boolean }): L;
  getByText(text: string, options: { exact: boolean }): L;
  locator(selector: string): L;
}

type Named = Target & Pick<Markup, "tag">;

const NATIVE = /^(?:a|button|input|textarea)$/;
const EDITORS = "[contenteditable]:not([contenteditable=false]), [role=textbox]";

/** Playwright gives a bare `contenteditable` no role. */
export const isEditor = ({ role, tag }: Named): boolean => role === "textbox" && !NATIVE.test(tag ?? "input");

/** Nor does it give one to a `<summary>`. Any other element that merely takes clicks gets no name from its words there. */
export const isJustWords = ({ role = "", tag }: Named): boolean =>
  tag === "summary" || !(FIELD_ROLES.has(role) || /^(?:button|link|menuitem.*|option|tab|treeitem)$/.test(role));

/** A hint of one word stands in the markup, as an icon's class or file. Others may only describe a shape. */
export const isIconName = (hint = ""): boolean => /^(?!icon$|switch$)[^\s"]+$/.test(hint);

/** A locator for each name that a target has, the most lasting first. They ignore where the target stands. */
export function locatorsOf<L>(scope: LocatorScope<L>, target: Named): L[] {
  const { role, label, placeholder, id, testId } = target;
  const exact = true;
  const hasRole = role && !/^(?:generic|clickable)$/.test(role) && !isEditor(target);
  const byRole = hasRole && scope.getByRole(role as never, { name: label ?? "", exact });
  const locators = [
    testId && scope.getByTestId(testId),
    label && byRole,
    label && scope.getByLabel(label, { exact }),
    placeholder && scope.getByPlaceholder(placeholder, { exact }),
    id && scope.locator(/^[a-z][\w-]*$/i.test(id) ? `#${id}` : `[id=${JSON.stringify(id)}]`),
    label && isEditor(target) && scope.locator(`[data-placeholder=${JSON.stringify(label)}]`),
    label && scope.getByText(label, { exact }),
    !label && (isEditor(target) ? scope.locator(EDITORS) : byRole),
  ];
  return locators.filter((locator): locator is L => typeof locator === "object");
}

/** What a page tells of a target that its locator will need later, when there is no page to try it on. */
export function markupOf(
  target: Target,
  item: ControlItem | undefined,
  page: PageItem[],
  action: ActionName,
): Markup | undefined {
  if (!item) return page.some(({ text }) => text === target.text) ? { isWhole: true } : undefined;
  const { role, label, tag, type, id = "", placeholder } = item.control;
  // A box or a file field that only its label shows has no role for Playwright.
  const isUnseen = tag === "input" && TOGGLE_ROLES.has(role) && label && !pieceBehind(page, item).hasLabelElement;
  // A date field or a number field takes no name from its placeholder.
  const isPrompted = label === placeholder && /^(?:date|time|month|week|number)/.test(type ?? "");
  // An id in a row, or with a number, may be one record's.
  const needsId = (isEditor({ role, tag }) || (!label && FIELD_ROLES.has(role))) && !target.row && /^\D+$/.test(id);
  const dialog = declaredDialogOf(item, page);
  const facts = Object.entries({
    tag: NATIVE.test(tag) && action !== "upload" ? undefined : tag,
    foundBy: isUnseen || type === "file" ? "label" : isPrompted ? "placeholder" : undefined,
    id: needsId && target.id === undefined ? id : undefined,
    dialog,
    position: needsId || target.url ? undefined : positionOf(target, item, page, dialog !== undefined),
  } satisfies Markup).filter(([, fact]) => fact !== undefined);
  return facts.length > 0 ? Object.fromEntries(facts) : undefined;
}

/** A box on a backdrop reads as a dialog with no name too, though Playwright finds no such role on it. */
function declaredDialogOf({ groups }: PageItem, page: PageItem[]): string | undefined {
  const role = groups.findLast((group) => group.endsWith("dialog"));
  if (role !== "dialog" || !page.some(({ isCovered }) => isCovered)) return role;
  return linesBehind(page).some((line) => line.kind === "group" && line.modal && line.label) ? role : undefined;
}

/** A locator cannot ask for a column, and it also finds what lies behind a modal. */
function positionOf(target: Target, item: ControlItem, page: PageItem[], inDialog: boolean): number | undefined {
  const { control } = item;
  const facts = [
    ...(control.label && isJustWords(control) ? [] : ["role" as const]),
    ...(["id", "testId"] as const).filter((name) => target[name]),
    ...(target.beside ? ["caption" as const] : []),
    ...(isIconName(target.hint) ? ["hint" as const] : []),
  ];
  const found = page.filter(
    (one) =>
      one.text === item.text &&
      facts.every((fact) => one.control?.[fact] === control[fact]) &&
      (!inDialog || one.groups.some((group) => group.endsWith("dialog"))) &&
      isPlaced(one, { ...target, column: undefined }, page),
  );
  const position = found.indexOf(item);
  if (found.length < 2 || position + 1 === target.nth) return undefined;
  // How many namesakes lie behind a modal depends on the app's data.
  return position === found.length - 1 && found.some(({ isCovered }) => isCovered) ? -1 : position;
}
