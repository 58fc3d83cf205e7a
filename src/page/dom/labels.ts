import { plain } from "./tree.js";

type Scope = Document | ShadowRoot;

/** A label and its control are in one tree, and each tree is searched when it is first met. */
let indexes = new Map<Scope, Map<HTMLElement | null, HTMLLabelElement[]>>();

export function forgetLabels(): void {
  indexes = new Map();
}

/** A control's `<label>`s. The native `labels` searches the whole document once for each control. */
export function labelsOf(control: Element): HTMLLabelElement[] {
  const scope = plain(control).getRootNode() as Scope;
  let index = indexes.get(scope);
  if (!index) {
    index = Map.groupBy(scope.querySelectorAll("label"), (label) => label.control);
    indexes.set(scope, index);
  }
  return index.get(control as HTMLElement) ?? [];
}
