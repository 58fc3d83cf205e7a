import { isTextBox } from "../../model/roles.js";
import { hasEditContext } from "../dom/editors.js";
import { attribute, tagOf } from "../dom/tree.js";

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

export const CONTROL_ROLES = words(
  "button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider " +
    "spinbutton switch tab textbox treeitem",
);

/** Containers that get a line of their own. */
export const GROUP_ROLES = words(
  "alert alertdialog banner complementary contentinfo dialog grid listbox log main menu menubar navigation " +
    "radiogroup search status table tablist tooltip tree treegrid",
);

/** Containers that get a line only when they have a name. */
export const NAMED_GROUP_ROLES = words("form group region tabpanel toolbar");

export const CELL_ROLES = words("cell columnheader gridcell rowheader");

/** https://w3c.github.io/aria/#namefromcontent */
export const NAMED_BY_CONTENT = words(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option " +
    "radio row rowheader switch tab tooltip treeitem",
);

const OTHER_ROLES = words(
  "application article blockquote caption code definition document feed figure generic heading img list " +
    "listitem marquee math meter note paragraph progressbar row rowgroup scrollbar separator term timer",
);

const SYNONYMS = new Map([
  ["image", "img"],
  ["presentation", "none"],
  ["doc-backlink", "link"],
  ["doc-biblioref", "link"],
  ["doc-glossref", "link"],
  ["doc-noteref", "link"],
]);

/** https://w3c.github.io/html-aam/#html-element-role-mappings */
const TAG_ROLES = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    button: "button",
    dialog: "dialog",
    fieldset: "group",
    footer: "contentinfo",
    form: "form",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    header: "banner",
    hr: "separator",
    img: "img",
    li: "listitem",
    main: "main",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    output: "status",
    progress: "progressbar",
    search: "search",
    section: "region",
    summary: "button",
    table: "table",
    tbody: "rowgroup",
    td: "cell",
    textarea: "textbox",
    tfoot: "rowgroup",
    th: "columnheader",
    thead: "rowgroup",
    tr: "row",
    ul: "list",
  }),
);

const INPUT_ROLES = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    file: "button",
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
  }),
);

export function roleOf(element: Element, tag = tagOf(element)): string {
  const implicit = implicitRole(element, tag);
  const explicit = attribute(element, "role")?.toLowerCase().split(/\s+/).map(canonical).find(isRole);
  if (!explicit) return implicit;
  // A focusable element cannot give up its role. https://w3c.github.io/aria/#conflict_resolution_presentation_none
  return explicit === "none" && CONTROL_ROLES.has(implicit) ? implicit : explicit;
}

/** An element that works as a control, whatever other role it has been given. */
export function isNativeControl(element: Element, tag: string): boolean {
  const role = attribute(element, "role");
  // A separator that takes the focus can be moved. https://w3c.github.io/aria/#separator
  if (role === "separator" || tag === "hr") return attribute(element, "tabindex") !== null;
  return tag === "select" || (role !== null && CONTROL_ROLES.has(implicitRole(element, tag)));
}

export function isEditingHost(element: Element): boolean {
  const editable = attribute(element, "contenteditable");
  // Any other value inherits. https://html.spec.whatwg.org/multipage/interaction.html#attr-contenteditable
  if (editable !== null && /^(?:true|plaintext-only|)$/i.test(editable)) return true;
  return element instanceof HTMLBodyElement && document.designMode === "on";
}

const canonical = (role: string): string => SYNONYMS.get(role) ?? role;

const isRole = (role: string): boolean =>
  role === "none" ||
  [CONTROL_ROLES, GROUP_ROLES, NAMED_GROUP_ROLES, CELL_ROLES, OTHER_ROLES].some((set) => set.has(role));

function implicitRole(element: Element, tag: string): string {
  if (tag === "a" || tag === "area")
    return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "generic";
  if (tag === "input" && element instanceof HTMLInputElement) {
    const role = INPUT_ROLES.get(element.type) ?? "textbox";
    return element.list && isTextBox(role) ? "combobox" : role;
  }
  if (tag === "select" && element instanceof HTMLSelectElement)
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  return isEditingHost(element) || ((tag === "div" || tag === "canvas") && hasEditContext(element))
    ? "textbox"
    : (TAG_ROLES.get(tag) ?? "generic");
}
