// The one generator of Playwright locators. It makes live ones from a page, and code from a scope that writes its calls down.
import type { Target } from "../../model/target.js";

/** The methods that Playwright's pages, frames and locators share. */
export interface LocatorScope<L> {
  getByTestId(testId: string): L;
  getByRole(role: never, options?: { name?: string; exact?: boolean }): L;
  getByLabel(text: string, options: { exact: boolean }): L;
  getByPlaceholder(text: string, options: { exact: boolean }): L;
  getByText(text: string, options: { exact: boolean }): L;
  locator(selector: string): L;
}

/** A locator for each name that a target has, the most lasting first. They ignore where the target stands. */
export function locatorsOf<L>(scope: LocatorScope<L>, { role, label, placeholder, id, testId }: Target): L[] {
  const exact = true;
  const locators = [
    testId && scope.getByTestId(testId),
    label && role && role !== "generic" && scope.getByRole(role as never, { name: label, exact }),
    label && scope.getByLabel(label, { exact }),
    placeholder && scope.getByPlaceholder(placeholder, { exact }),
    id && /^[a-z][\w-]*$/i.test(id) && scope.locator(`#${id}`),
    label && scope.getByText(label, { exact }),
  ];
  return locators.filter((locator): locator is L => typeof locator === "object");
}
