// The ARIA roles of form fields. https://www.w3.org/TR/wai-aria-1.2/#widget_roles

/** Fields that take typed text. A `<select>` is a combobox too, so also test the tag where that matters. */
export const TEXT_ROLES: ReadonlySet<string> = new Set(["textbox", "searchbox", "combobox", "spinbutton"]);

/** Fields that are on or off. */
export const TOGGLE_ROLES: ReadonlySet<string> = new Set(["checkbox", "radio", "switch"]);

/** Every field that holds a value. */
export const FIELD_ROLES: ReadonlySet<string> = new Set([...TEXT_ROLES, ...TOGGLE_ROLES, "listbox", "slider"]);

/** A field for free text, with no list and no range. */
export const isTextBox = (role: string | undefined): boolean => role === "textbox" || role === "searchbox";

/** Controls that do the same wherever they are pressed. */
export const isPressedAnywhere = (role: string): boolean =>
  /^(?:button|link|tab|option|menuitem\w*)$/.test(role) || TEXT_ROLES.has(role) || TOGGLE_ROLES.has(role);
