import type { Refusal } from "../../model/probe.js";
import { plain, tagOf } from "../dom/tree.js";

/** A selector by position. In Playwright's CSS, `>` also steps from a host into its open shadow root. */
export function pathOf(target: Element): string | Refusal {
  const steps: string[] = [];
  let node: Node | null = target;
  while (node instanceof Element) {
    let position = 1;
    for (let before = plain(node).previousElementSibling; before; before = plain(before).previousElementSibling)
      position++;
    const tag = CSS.escape(tagOf(node));
    steps.unshift(node === document.documentElement ? tag : `${tag}:nth-child(${position})`);
    node = plain(node).parentNode;
    if (!(node instanceof ShadowRoot)) continue;
    if (node.mode === "closed")
      return { refused: "out-of-reach", reason: "is in a closed shadow root, which no locator reaches" };
    node = node.host;
  }
  return steps.join(" > ");
}
