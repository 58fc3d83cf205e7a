import type { SubjectRecord } from "../../model/view.js";
import { shorten } from "../../model/words.js";
import { hintOf } from "../describe/hint.js";
import { nameOf, wordsOf } from "../describe/name.js";
import { idOf, isOffered } from "../dom/node-ids.js";
import { plain } from "../dom/tree.js";

const WORDS_LENGTH = 40;
/** Anything larger is not named by its words. */
const MOST_ELEMENTS = 2000;

/** Names an element for a view event. */
export function subjectOf(element: Element): SubjectRecord {
  if (isOffered(element)) return { node: idOf(element), words: "" };
  const isSmall = plain(element).getElementsByTagName("*").length <= MOST_ELEMENTS;
  const words = nameOf(element, "generic") || (isSmall && (wordsOf(element) || hintOf(element))) || "";
  return { words: shorten(words, WORDS_LENGTH) };
}
