// Which control, other than its target, may take a press.
import type { Receiver, Through } from "../../model/actor.js";
import type { ControlPiece } from "../../model/line.js";
import { isTextBox } from "../../model/roles.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Handle } from "./handle.js";

/** The control on a node of the target's document. */
function controlOn(scanner: PageScanner, { place }: Handle, node: number | undefined): ControlPiece | undefined {
  return node === undefined ? undefined : scanner.controlAt({ document: place.document, node });
}

/**
 * Gives a function that names the inner control on `node`, also after a re-render has put an equal one in its place.
 * One that came later than the target may take its press only if it has the same name, or only gets a caret from it.
 */
export function standInFor(scanner: PageScanner, target: Handle, node: number | undefined): () => Through {
  if (node === undefined) return () => "none";
  const [inner, outer] = [node, target.place.node].map((one) => controlOn(scanner, target, one)?.element);
  if (!inner) return () => node;
  const isLate = outer && scanner.arrivals.cameAfter(inner.ref, outer.ref);
  if (isLate && inner.label !== outer.label && !isTextBox(inner.role)) return () => "none";
  return () => scanner.controls.get(inner.ref)?.node ?? node;
}

/** Call it before the page is scanned again. Gives a test of whether a receiver may take the second click of a double click. */
export function secondClickTest(scanner: PageScanner, target: Handle, first: Receiver): (next: Receiver) => boolean {
  const meant = [first.control, target.place.node].map((node) => controlOn(scanner, target, node));
  return ({ control }) => {
    const now = controlOn(scanner, target, control);
    if (!now || isTextBox(now.element.role)) return true;
    return meant.some((one) => one?.node === now.node || one?.element.ref === now.element.ref);
  };
}
