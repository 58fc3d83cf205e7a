// From an element that a script in the page has described to the control that an observer knows.
import type { ControlItem, PageItem } from "../../model/item.js";
import type { SeenElement } from "../../model/person-input.js";
import { FIELD_ROLES, isPressedAnywhere } from "../../model/roles.js";
import type { Target } from "../../model/target.js";
import { targetOf } from "../../snapshot/targets/describe.js";
import { areOneLink, controlsFor, itemsInRecord } from "../../snapshot/targets/match.js";

/** Of namesakes, it is the one whose row says most of what stands around the element. */
export function controlSeenAs(
  { role, label, id, placeholder, around, hasNamesake }: SeenElement,
  items: PageItem[],
): ControlItem | undefined {
  // The script that saw the element does not know which frame it is in.
  const frames = new Map(items.map(({ frames: frame }) => [String(frame), frame]));
  const targets: Target[] = [
    ...(id ? [{ id }] : []),
    ...(label ? [{ role, label }, { label }] : [{ role, placeholder }]),
  ];
  const candidates =
    targets
      .map((target) =>
        [...frames.values()]
          .flatMap((frame) => controlsFor({ ...target, frame }, items))
          .filter(({ isCovered }) => !isCovered),
      )
      .find(({ length }) => length > 0) ?? [];
  const distanceOf = (item: ControlItem): number => {
    const neighbours = item.records
      .toReversed()
      .map((record) => itemsInRecord(items, record))
      .find(({ length }) => length > 1);
    const texts = (neighbours?.map(({ text }) => text) ?? [item.control.caption ?? item.section ?? ""]).filter(Boolean);
    const at = around.findIndex((words) => texts.length > 0 && texts.every((text) => words.includes(text)));
    // Less text fits by chance, as "Kale" does in "Kale seeds".
    return at < 0 ? Number.POSITIVE_INFINITY : at - texts.join("").length / 1e6;
  };
  const [best, second] = candidates
    .map((item) => ({ item, distance: distanceOf(item) }))
    .sort((a, b) => Math.sign(a.distance - b.distance) || 0);
  // A reading that lacks the namesakes is from before they came, and its control may be any of them.
  const isOutdated = hasNamesake && items.filter(({ text }) => text === label).length === 1;
  if (isOutdated && best?.distance === Number.POSITIVE_INFINITY) return undefined;
  return best && (!second || best.distance < second.distance || areOneLink(candidates)) ? best.item : undefined;
}

/** Tries each page in turn, since the element may have come just after the first was read. */
export function targetSeenAs(
  element: SeenElement,
  pages: PageItem[][],
  { frame = [], hasPoint }: { frame?: number[]; hasPoint: boolean },
): Target {
  const { role, label, placeholder, id, css, hasNamesake, row } = element;
  for (const items of pages) {
    const item = controlSeenAs(element, items);
    // A wrapper has the words of the only control in it, and another corner.
    if (item?.frames.length === frame.length && (role !== "generic" || !hasPoint || item.control.role === role))
      return targetOf(item, items);
  }
  const place = frame.length > 0 ? { frame } : {};
  const isWords = !isPressedAnywhere(role) && !FIELD_ROLES.has(role);
  const fits = ({ text }: PageItem): boolean => (isWords ? text.includes(label) : text === label);
  const counts = pages.map((items) => items.filter(fits).length);
  const isUnique = !hasNamesake && label !== "" && !label.endsWith("…") && counts.every((count) => count <= 1);
  if (isWords) return isUnique && !hasPoint && !element.isSurface ? { text: label } : { css: [css], ...place };
  const name = label ? { label } : placeholder ? { placeholder } : { id };
  // A reading may give the row other words than the script did. The selector then finds the control.
  return { role, ...name, ...(row && { row }), ...place, ...(!isUnique && { css: [css] }) };
}
