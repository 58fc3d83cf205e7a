export type Child = Node | string | number | undefined | false | Child[];

type Attributes = Record<string, string | number | undefined | false>;

const SVG_TAGS = /^(?:svg|g|path|circle|rect|text)$/;

/** Makes an element. A string among its children is always text. */
export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const isSvg = SVG_TAGS.test(tag) || tag.startsWith("svg:");
  const element = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.replace("svg:", ""))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  append(element, children);
  return element as HTMLElement;
}

function append(parent: Element, children: Child[]): void {
  for (const child of children) {
    if (Array.isArray(child)) append(parent, child);
    else if (child !== undefined && child !== false)
      parent.append(typeof child === "number" ? child.toLocaleString("en") : child);
  }
}

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const soft = (...children: Child[]): HTMLElement => h("p", { class: "soft" }, children);

export const facts = (entries: Record<string, Child>): HTMLElement =>
  h(
    "dl",
    {},
    Object.entries(entries).map(
      ([name, value]) =>
        value !== undefined && value !== false && value !== "" && [h("dt", {}, name), h("dd", {}, value)],
    ),
  );
