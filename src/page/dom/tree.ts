import { closedRootOf, rootOf } from "./shadow-roots.js";

const UNSHADOWED: ProxyHandler<HTMLFormElement> = {
  get(form, key) {
    const member: unknown = Reflect.get(HTMLFormElement.prototype, key, form);
    return typeof member === "function" ? member.bind(form) : member;
  },
};

/**
 * A view of a node with its true properties. A form's fields hide the form's own properties of the
 * same name, in every world, so any node that may be a form is read through this.
 * https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
 */
export function plain<T extends Node>(node: T): T {
  return node instanceof HTMLFormElement ? (new Proxy(node, UNSHADOWED) as Node as T) : node;
}

// The walk asks these of every node, so they go straight to the prototype.
const getter = <T>(owner: object, name: string): (() => T) =>
  Object.getOwnPropertyDescriptor(owner, name)?.get as () => T;
const localName = getter<string>(Element.prototype, "localName");
const firstChild = getter<Node | null>(Node.prototype, "firstChild");
const nextSibling = getter<Node | null>(Node.prototype, "nextSibling");
const nodeType = getter<number>(Node.prototype, "nodeType");
const { getAttribute } = Element.prototype;

export const isElement = (node: Node): node is Element => nodeType.call(node) === 1;

export const isText = (node: Node): node is Text => nodeType.call(node) === 3;

export const tagOf = (element: Element): string => localName.call(element);

export const attribute = (element: Element, name: string): string | null => getAttribute.call(element, name);

/** An `<object>` that shows a page, as a frame does, and not its fallback. */
export const holdsPage = (element: Element): boolean =>
  element instanceof HTMLObjectElement && element.contentWindow !== null;

/** Children in the flat tree, which is the one that is drawn. */
export function childrenOf(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let child = firstChild.call(rootOf(element) ?? element); child; child = nextSibling.call(child))
    children.push(child);
  return children;
}

export const isClosedDetails = (element: Element): boolean =>
  tagOf(element) === "details" && !element.hasAttribute("open");

/** For a child of a closed `details`. A style sheet can draw more of them than the summary. */
export const escapesFold = (child: Element): boolean =>
  plain(child).matches("summary:first-of-type") || plain(child).checkVisibility();

/** The parent in the flat tree. */
export function parentOf(node: Node): Element | null {
  if (node instanceof ShadowRoot) return node.host;
  const parent = plain(node).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  return slotOf(node, parent) ?? parent;
}

function slotOf(node: Node, host: Element): HTMLSlotElement | null | undefined {
  const closed = closedRootOf(host);
  // `assignedSlot` keeps the slots of a closed root secret.
  if (closed) return [...closed.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node));
  return node instanceof Element || node instanceof Text ? plain(node).assignedSlot : null;
}

/** The element itself, or the nearest around it in the flat tree, that passes the test. */
export function nearest(start: Element | null, test: (element: Element) => boolean): Element | null {
  let element = start;
  while (element && !test(element)) element = parentOf(element);
  return element;
}

export const contains = (outer: Element, inner: Element | null): boolean =>
  nearest(inner, (element) => element === outer) !== null;

/** The topmost element at a point, inside shadow roots too. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && rootOf(hit); root; root = hit && rootOf(hit)) {
    // Over slotted text `elementFromPoint` gives the host again; the list also has what is drawn behind the text.
    const inner = root.elementsFromPoint(x, y).find((element) => plain(element).getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = rootOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}
