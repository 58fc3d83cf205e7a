// A flow's targets as Playwright locators.

import type { Shown } from "../../model/effect.js";
import type { TextWriter } from "./export-text.js";

const json = JSON.stringify;
const ARIA_STATES = ["checked", "pressed", "expanded", "selected"] as const;

/** Any other control that has no name is labelled with its content by pagedelta, and not by Playwright. */
const NAMED_ALIKE =
  /^(?:button|link|textbox|searchbox|spinbutton|checkbox|radio|switch|tab|option|menuitem\w*|slider)$/;

export const isLocatable = ({ role, beside }: Shown): boolean =>
  beside === undefined && (role === undefined || NAMED_ALIKE.test(role));

export class LocatorWriter {
  constructor(private readonly text: TextWriter) {}

  visible(shown: Shown): string {
    return shown.role === undefined || shown.role === "generic"
      ? `${this.locator(shown)}.locator("visible=true")`
      : this.locator(shown);
  }

  locator(target: Shown): string {
    const { frame = [], row, section, text, css } = target;
    const root = frame.reduce<string>(
      (outer, name) =>
        `${outer}.${typeof name === "string" ? `getByTitle(${this.text.string(name)})` : `locator("iframe, frame").nth(${name})`}.contentFrame()`,
      "page",
    );
    if (target.role === undefined && target.label === undefined)
      return css?.[0] && !text
        ? `${root}.locator(${json(css[0])})`
        : `${root}.getByText(${this.text.words(text ?? "")})`;
    let control = this.control(root, target);
    if (target.url !== undefined)
      control += `.and(${root}.locator(${`"[href$=" + JSON.stringify(${this.text.string(target.url)}) + "]"`}))`;
    const around = row ?? section;
    if (around !== undefined) {
      this.text.helpers.add("inside");
      control = `inside(${root}, ${root}.getByText(${this.text.pattern(around, "^\\s*", "(?!\\s*[a-z\\d])")}), ${control})`;
    }
    return text === undefined ? control : `${control}.getByText(${this.text.words(text)})`;
  }

  private control(root: string, shown: Shown): string {
    const { role, label, beside, placeholder, id, testId, hint } = shown;
    if (testId !== undefined) return `${root}.getByTestId(${this.text.string(testId)})`;
    if (id !== undefined) return `${root}.locator(${json(`[id=${json(id)}]`)})`;
    if (placeholder !== undefined) return `${root}.getByPlaceholder(${this.text.words(placeholder, true)})`;
    if (role === undefined || role === "generic")
      return `${root}.getByText(${this.text.words(label ?? beside ?? hint ?? "", true)})`;
    const states = ARIA_STATES.flatMap((key) =>
      typeof shown[key] === "boolean" && hasState(role, key) ? `${key}: ${shown[key]}` : [],
    );
    const options = [
      ...(label === undefined
        ? []
        : [`name: ${this.text.plainly("named", label) ?? this.text.pattern(label, "^\\W*", "\\W*$")}`]),
      ...states,
    ];
    const byRole = `${root}.getByRole(${json(role)}${options.length > 0 ? `, { ${options.join(", ")} }` : ""})`;
    if (label !== undefined && !NAMED_ALIKE.test(role))
      return `${byRole}.or(${root}.getByRole(${json(role)}).filter({ hasText: ${this.text.words(label)} }))`;
    // A date field takes no name from its placeholder.
    if (label !== undefined && role === "textbox")
      return `${byRole}.or(${root}.getByPlaceholder(${this.text.string(label)}, { exact: true }))`;
    if (beside === undefined) return byRole;
    this.text.helpers.add("inside");
    return `inside(${root}, ${root}.getByText(${this.text.words(beside)}), ${byRole})`;
  }
}

/** Playwright refuses a state that ARIA does not give the role. */
function hasState(role: string, state: (typeof ARIA_STATES)[number]): boolean {
  const roles = {
    checked: /^(?:checkbox|radio|switch|menuitem(?:checkbox|radio))$/,
    pressed: /^button$/,
    expanded: /^(?:button|treeitem)$/,
    selected: /^(?:tab|option|treeitem|gridcell|row)$/,
  };
  return roles[state].test(role);
}
