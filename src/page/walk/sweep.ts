// Finds the boxes that no longer hold, though no mutation has said so.
import { hasUnreadableInk } from "../dom/concealed.js";
import { generatedOf } from "../dom/generated.js";
import { labelsOf } from "../dom/labels.js";
import { lookOf, UNSTEADY } from "../dom/look.js";
import { childrenOf, isClosedDetails, plain } from "../dom/tree.js";
import { areAlike, type Box, isBox, markStale } from "./box.js";
import { hasFaded, isEntered, isWalked } from "./children.js";
import { isNotable } from "./inventory.js";
import { meaningOf } from "./meaning.js";

/** What a closed `details` hides has no box, whose look could tell that it is now drawn. */
function foldStands({ element, children }: Box): boolean {
  const before = children.filter(isBox);
  const now = [...childrenOf(element)].filter((node) => isWalked(node, true));
  return now.length === before.length && now.every((node, at) => node === before[at]?.element);
}

export function sweep(box: Box, inRestyled: boolean): void {
  const restyled = inRestyled || box.restyled;
  box.restyled = false;
  if (!box.stale && !stands(box, restyled)) markStale(box);
  box.watched = needsWatching(box);
  for (const child of box.children) {
    if (typeof child === "string" || !(restyled || child.watched)) continue;
    sweep(child, restyled);
    box.watched ||= child.watched;
  }
}

/** What it is rests on more than its own subtree. */
const restsOnOthers = ({ meaning, veiled }: Box): boolean =>
  meaning.external === true || (veiled && (meaning.control ?? meaning.group) !== undefined);

/** `stands` may fail for it with no new style, or the inventory lists it. */
export const needsWatching = (box: Box): boolean =>
  (box.look & UNSTEADY) !== 0 || box.concealed > 0 || box.tag === "details" || restsOnOthers(box) || isNotable(box);

function stands(box: Box, restyled: boolean): boolean {
  const { element, meaning, look, generated } = box;
  if ((restyled || look & UNSTEADY) && look !== lookOf(element)) return false;
  if (restyled && generated) {
    const { before, after } = generatedOf(element);
    if (before !== generated.before || after !== generated.after) return false;
  }
  if (box.concealed > 0 ? !hasUnreadableInk(element, box.concealed) : restyled && hasFaded(box)) return false;
  if (box.tag === "details" && isClosedDetails(element) && isEntered(box) && !foldStands(box)) return false;
  const external = restsOnOthers(box) || (meaning.control && labelsOf(element).length > 0);
  return !external || (plain(element).isConnected && areAlike(meaning, meaningOf(box)));
}
