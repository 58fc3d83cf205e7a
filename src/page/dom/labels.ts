import { queryAll } from "./shadow-roots.js";

let index: Map<Element, HTMLLabelElement[]> | undefined;

export function forgetLabels(): void {
  index = undefined;
}

/** A control's `<label>`s. The native `labels` searches the whole document once for each control. */
export function labelsOf(control: Element): HTMLLabelElement[] {
  if (!index) {
    index = new Map();
    for (const label of queryAll("label")) {
      if (!(label instanceof HTMLLabelElement) || !label.control) continue;
      const labels = index.get(label.control);
      if (labels) labels.push(label);
      else index.set(label.control, [label]);
    }
  }
  return index.get(control) ?? [];
}
