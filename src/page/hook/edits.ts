// Follows the edits that no mutation announces, so that a scan need not look for them.
import type { SilentEdits } from "../../model/probe.js";
import { patch, type Undo } from "./patch.js";

/** Returns what it will keep up to date, which stays empty if a script may have come first. */
export function followEdits(): { edits: SilentEdits; undos: Undo[] } {
  if (document.head?.hasChildNodes() || document.body?.hasChildNodes()) return { edits: {}, undos: [] };
  // A parent of the same origin may edit this frame's sheets with its own methods.
  const edits: SilentEdits = { ofSheets: frameElement ? undefined : 0, noClosedRoots: true };
  const count = (call: () => unknown): unknown => {
    if (edits.ofSheets !== undefined) edits.ofSheets++;
    return call();
  };
  // Whoever holds a rule's declarations can set them unseen.
  const loseCount = (call: () => unknown): unknown => {
    edits.ofSheets = undefined;
    return call();
  };
  const editors: [owner: object, methods: string][] = [
    [CSSStyleSheet.prototype, "insertRule deleteRule addRule removeRule replace replaceSync"],
    [CSSGroupingRule.prototype, "insertRule deleteRule"],
    [CSSStyleRule.prototype, "insertRule deleteRule"],
    [MediaList.prototype, "appendMedium deleteMedium"],
    [CSS, "registerProperty"],
  ];
  const undos = [
    ...editors.flatMap(([owner, methods]) => methods.split(" ").map((name) => patch(owner, name, count))),
    patch(CSSStyleRule.prototype, "selectorText", count, "set"),
    patch(MediaList.prototype, "mediaText", count, "set"),
    patch(CSSStyleRule.prototype, "style", loseCount, "get"),
    patch(CSSStyleRule.prototype, "styleMap", loseCount, "get"),
    patch(window.CSSNestedDeclarations?.prototype ?? {}, "style", loseCount, "get"),
    patch(Element.prototype, "attachShadow", (call) => {
      const root = call() as ShadowRoot;
      if (root.mode === "closed") edits.noClosedRoots = false;
      return root;
    }),
  ];
  return { edits, undos };
}
