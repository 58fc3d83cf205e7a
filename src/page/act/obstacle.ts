import type { Refusal } from "../../model/probe.js";
import { shorten } from "../../model/words.js";
import { nameOf, wordsOf } from "../describe/name.js";
import { roleOf } from "../describe/role.js";
import { FIXED, lookOf } from "../dom/look.js";
import { attribute, contains, nearest, tagOf } from "../dom/tree.js";

const WORDS_LENGTH = 60;

export const OUT_OF_REACH: Refusal = {
  refused: "out-of-reach",
  reason: "is out of the pointer's reach: it has no area, or no scrolling brings it into view",
};

const isDialog = (element: Element): boolean => roleOf(element).endsWith("dialog");

export const isFixed = (element: Element): boolean => (lookOf(element) & FIXED) !== 0;

/**
 * Why a press lands on `hit`. It names the dialog or the bar that lies on top, rather than some span inside it.
 * What is around the `target` does not cover it.
 */
export function missOf(hit: Element | null | undefined, target?: Element): Refusal {
  if (!hit || (target && contains(hit, target))) return OUT_OF_REACH;
  return coveredBy(nearest(hit, isDialog) ?? nearest(hit, isFixed) ?? hit);
}

export function coveredBy(cover: Element): Refusal {
  const tag = tagOf(cover);
  const role = roleOf(cover, tag);
  const words = shorten(nameOf(cover, role) || wordsOf(cover), WORDS_LENGTH);
  const id = attribute(cover, "id");
  const [firstClass] = attribute(cover, "class")?.trim().split(/\s+/) ?? [];
  const markup = shorten(`${tag}${id ? `#${id}` : firstClass ? `.${firstClass}` : ""}`, WORDS_LENGTH);
  const name = [role === "generic" ? "" : role, words && JSON.stringify(words), `(${JSON.stringify(markup)})`];
  return { refused: "covered", reason: `is covered by ${name.filter(Boolean).join(" ")}` };
}
