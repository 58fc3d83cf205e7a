// Follows the edits that no mutation announces, so that a scan need not look for them.
import type { SilentEdits } from "../../model/probe.js";
import { patch, type Undo } from "./patch.js";

type SilentEdit = "sheet" | "declarations" | "closed-root";

/** This window and those around it of the same origin, whose nodes a script may edit with this window's methods. */
const reachFrom = (inner: Window): Window[] => [inner, ...(inner.frameElement ? reachFrom(inner.parent) : [])];

/** Call it before any script of the page has run. Returns what it will keep up to date. */
export function followEdits(key: string): { edits: SilentEdits; undos: Undo[] } {
  // A parent or an opener may edit this document with its own methods. A parent's closed root has all its frames searched.
  const edits: SilentEdits = opener ? {} : { ofSheets: frameElement ? undefined : 0, noClosedRoots: true };
  const type = `${key}:edit`;
  const hear = (event: Event): void => {
    const edit = (event as CustomEvent<SilentEdit>).detail;
    if (edit === "closed-root") edits.noClosedRoots = false;
    // Whoever holds a rule's declarations can set them unseen.
    else if (edits.ofSheets !== undefined) edits.ofSheets = edit === "sheet" ? edits.ofSheets + 1 : undefined;
  };
  performance.addEventListener(type, hear);
  const hooks = (reachFrom(window) as (typeof window)[]).map(({ performance, CustomEvent }) => ({
    performance,
    CustomEvent,
  }));
  const tell = (detail: SilentEdit): void => {
    for (const { performance, CustomEvent } of hooks) performance.dispatchEvent(new CustomEvent(type, { detail }));
  };
  const telling =
    (edit: SilentEdit) =>
    (call: () => unknown): unknown => {
      tell(edit);
      return call();
    };
  const [count, loseCount] = [telling("sheet"), telling("declarations")];
  const editors: [owner: object, methods: string][] = [
    [CSSStyleSheet.prototype, "insertRule deleteRule addRule removeRule replace replaceSync"],
    [CSSGroupingRule.prototype, "insertRule deleteRule"],
    [CSSStyleRule.prototype, "insertRule deleteRule"],
    [MediaList.prototype, "appendMedium deleteMedium"],
    [CSS, "registerProperty"],
  ];
  const undos = [
    () => hooks[0]?.performance.removeEventListener(type, hear),
    ...editors.flatMap(([owner, methods]) => methods.split(" ").map((name) => patch(owner, name, count))),
    patch(CSSStyleRule.prototype, "selectorText", count, "set"),
    patch(MediaList.prototype, "mediaText", count, "set"),
    patch(CSSStyleRule.prototype, "style", loseCount, "get"),
    patch(CSSStyleRule.prototype, "styleMap", loseCount, "get"),
    patch(window.CSSNestedDeclarations?.prototype ?? {}, "style", loseCount, "get"),
    patch(Element.prototype, "attachShadow", (call) => {
      const root = call() as ShadowRoot;
      if (root.mode === "closed") tell("closed-root");
      return root;
    }),
  ];
  return { edits, undos };
}
