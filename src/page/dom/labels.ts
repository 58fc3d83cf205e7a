import { liveScopes, type TreeScope } from "./shadow-roots.js";
import { structuralMatches } from "./structure.js";
import { plain } from "./tree.js";

type LabelIndex = Map<HTMLElement | null, HTMLLabelElement[]>;

/** A label and its control are in one tree, and each tree is searched when it is first met. */
let indexes = new Map<TreeScope, LabelIndex>();

export function forgetLabels(): void {
  indexes = new Map();
}

function indexOf(scope: TreeScope): LabelIndex {
  let index = indexes.get(scope);
  if (!index) {
    index = Map.groupBy(structuralMatches("label", scope) as ReadonlySet<HTMLLabelElement>, (label) => label.control);
    indexes.set(scope, index);
  }
  return index;
}

/** A control's `<label>`s. The native `labels` searches the whole document once for each control. */
export const labelsOf = (control: Element): HTMLLabelElement[] =>
  indexOf(plain(control).getRootNode() as TreeScope).get(control as HTMLElement) ?? [];

export const labelledControls = (): Element[] =>
  liveScopes().flatMap((scope) => [...indexOf(scope).keys()].filter((control) => control instanceof Element));
