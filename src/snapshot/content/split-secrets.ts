// A secret may run over several elements, which would then be paragraphs or cells that are each masked alone.
import type { ContentNode } from "../../model/content.js";
import type { Masker } from "../../secrets/masker.js";
import { isNode } from "./spans.js";

interface TextLeaf {
  parent: ContentNode;
  index: number;
  /** In the text of the whole tree. */
  start: number;
  end: number;
}

/** Puts the mask of each secret where it starts, and takes its rest out of the texts that follow. */
export function maskSplitSecrets(top: ContentNode, masker: Masker): void {
  const leaves: TextLeaf[] = [];
  let text = "";
  let isAtBreak = true;
  const visit = (parent: ContentNode): void => {
    const part = (): void => {
      if (parent.flow === "block" && !isAtBreak) [text, isAtBreak] = [`${text}\n`, true];
    };
    part();
    for (const [index, child] of parent.children.entries()) {
      if (isNode(child)) visit(child);
      else if (!isAtBreak || child.trim() !== "") {
        leaves.push({ parent, index, start: text.length, end: text.length + child.length });
        [text, isAtBreak] = [text + child, false];
      }
    }
    part();
  };
  visit(top);
  // From the end, so that the offsets before each place still hold.
  let last = leaves.length - 1;
  for (const [from, to] of masker.placesIn(text).reverse()) {
    while ((leaves[last]?.start ?? -1) >= to) last--;
    for (let at = last; (leaves[at]?.end ?? -1) > from; at--) {
      const { parent, index, start } = leaves[at] as TextLeaf;
      const own = parent.children[index] as string;
      const head = start <= from ? own.slice(0, from - start) + masker.mask(text.slice(from, to)) : "";
      parent.children[index] = head + own.slice(to - start);
    }
  }
}
