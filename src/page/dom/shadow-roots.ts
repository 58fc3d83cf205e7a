// Every shadow root met so far. Closed ones are handed in from outside, since no script can find them.

const closedRoots = new WeakMap<Element, ShadowRoot>();
const known = new Set<ShadowRoot>();
let announce: (root: ShadowRoot) => void = () => {};

/** https://dom.spec.whatwg.org/#valid-shadow-host-name */
const HOST_TAG = /-|^(?:article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

export const canHost = (tag: string): boolean => HOST_TAG.test(tag);

export function onRoot(listener: (root: ShadowRoot) => void): void {
  announce = listener;
}

export const closedRootOf = (host: Element): ShadowRoot | undefined => closedRoots.get(host);

export function rootOf(host: Element): ShadowRoot | undefined {
  const root = host instanceof HTMLFormElement ? undefined : (host.shadowRoot ?? closedRoots.get(host));
  if (root && !known.has(root)) {
    known.add(root);
    announce(root);
  }
  return root;
}

export function adoptRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
  rootOf(root.host);
}

export const anyRoot = (): boolean => known.size > 0;

/** The known roots that are still in the page. One that returns is met again. */
export function liveRoots(): ShadowRoot[] {
  for (const root of known) if (!root.host.isConnected) known.delete(root);
  return [...known];
}

export type TreeScope = Document | ShadowRoot;

export const liveScopes = (): TreeScope[] => [document, ...liveRoots()];

/** Matches in the document and in every known root. */
export function queryAll(selector: string): Element[] {
  return liveScopes().flatMap((scope) => [...scope.querySelectorAll(selector)]);
}

/** Every element, hidden or not, meeting the open roots on the way. */
export function everyElement(): Element[] {
  const elements = [...document.querySelectorAll("*")];
  for (const element of elements) {
    for (const inner of rootOf(element)?.querySelectorAll("*") ?? []) elements.push(inner);
  }
  return elements;
}
