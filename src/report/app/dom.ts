export type Child = Node | string | number | undefined | false | Child[];

type Attributes = Record<string, string | number | undefined | false>;

const SVG_TAGS = /^(?:svg|g|path|circle|rect|text)$/;

/** Makes an element. The attributes may be left out. A string among its children is always text. */
export function h(tag: string, first?: Attributes | Child, ...rest: Child[]): HTMLElement {
  const hasAttributes = typeof first === "object" && !Array.isArray(first) && !(first instanceof Node);
  const [attributes, children] = hasAttributes ? [first, rest] : [{}, [first, rest]];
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

/** An element with one child of the tag `inner` for each item. */
export function each(outer: HTMLElement, inner: string, items: Child[]): HTMLElement {
  outer.append(...items.flatMap((item) => (item === false ? [] : h(inner, item))));
  return outer;
}

export const lines = (items: Child[]): HTMLElement => each(h("ul", { class: "lines" }), "li", items);

export function facts(entries: Record<string, Child>): HTMLElement {
  const known = Object.entries(entries).filter(([, value]) => value !== undefined && value !== false && value !== "");
  const pairs = known.map(([name, value]) => [h("dt", name), h("dd", value)]);
  return h("dl", pairs);
}

/** A command line, with a button that copies it. */
export function command(text: string): HTMLElement {
  const [code, button] = [h("code", text), h("button", { type: "button", "aria-live": "polite" }, "Copy")];
  button.addEventListener("click", async () => {
    // A page that is served over plain HTTP has no clipboard, and a user may refuse it. The selection then serves.
    getSelection()?.selectAllChildren(code);
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    button.textContent = isCopied ? "Copied" : "Selected";
  });
  return h("div", { class: "command" }, code, button);
}
