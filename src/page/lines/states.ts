// Gives controls the state that only a class or a style shows. It may be their wrapper's, or their icon's.
import type { ControlFacts } from "../../model/line.js";
import { paintChange, paintOf } from "../describe/paint.js";
import { statesOf, withoutPassingClasses } from "../describe/state-words.js";
import { attribute, plain } from "../dom/tree.js";
import type { PlacedControl } from "../walk/box.js";
import { type Box, cachedFor, isBox } from "../walk/box.js";

/** As in `li.active > a`, or `.star > span > i.on`. */
const LEVELS = 2;
/** Of two controls, either could be the odd one. */
const BAR = { least: 3, most: 30 };
/** A page with more such bars has one in each row, and their odd button is only of another kind. */
const MOST_BARS = 5;

const markupOf = cachedFor(({ element }: Box) =>
  withoutPassingClasses(`${attribute(element, "class")} ${attribute(element, "style")}`),
);

const saysIfChosen = (facts: ControlFacts): boolean =>
  (facts.checked ?? facts.pressed ?? facts.selected ?? facts.current) !== undefined;

/** The outermost box that holds just this control and nothing to read beside it. */
function itemOf(box: Box): Box {
  let item = box;
  const wraps = ({ controls, showing }: Box): boolean => controls === box.controls && showing <= box.showing + 1;
  for (let level = 0; level < LEVELS && item.parent && wraps(item.parent); level++) item = item.parent;
  return item;
}

const statesIn = cachedFor((box: Box): string[] => (box.shown ? statesOf(box.element) : []));

/** The states of a box's parts that hold no control. */
const partStates = (box: Box, levels: number): string[] =>
  box.children.flatMap((part) =>
    isBox(part) && part.controls === 0 ? [...statesIn(part), ...(levels > 1 ? partStates(part, levels - 1) : [])] : [],
  );

const ownStates = cachedFor((box: Box): string[] =>
  box.role !== "row" && box.children.some(isBox) ? [...statesIn(box), ...partStates(box, LEVELS)] : statesIn(box),
);

/** What a control's wrappers, the control itself and its parts say. */
function stateOf(box: Box): string | undefined {
  let words = ownStates(box);
  for (let level = 0, outer = box.parent; level < LEVELS; level++, outer = outer.parent) {
    if (outer?.controls !== 1 || outer.showing > box.showing + 1) break;
    if (statesIn(outer).length > 0) words = [...statesIn(outer), ...words];
  }
  return words.length > 0 ? [...new Set(words)].join(" ") : undefined;
}

/** For a control in a row, which is in no bar: it is inside `top`, and `stateOf` looks no further out than that. */
export const takesStateFromWithin = ({ box }: PlacedControl, top: Box): boolean =>
  box !== top && (top.controls > 1 || box.parent !== top);

export function assignStates(controls: PlacedControl[]): void {
  const bars = new Map<Box | undefined, { control: PlacedControl; item: Box }[]>();
  for (const control of controls) {
    const { box, record } = control;
    const { facts } = record;
    const isUnsaid = !saysIfChosen(facts) && facts.value === undefined && facts.enabled;
    record.state = isUnsaid ? stateOf(box) : undefined;
    // Of one that unfolds, ARIA has said all but whether it is chosen.
    if (facts.expanded !== undefined) record.state = /selected|checked/.exec(record.state ?? "")?.[0];
    if (record.row) continue;
    const item = itemOf(box);
    const size = item.parent?.controls ?? 0;
    if (size < BAR.least || size > BAR.most) continue;
    if (!bars.get(item.parent)?.push({ control, item })) bars.set(item.parent, [{ control, item }]);
  }
  const odd = [...bars.values()].flatMap(oddOneOf);
  for (const [one, other] of odd.length <= MOST_BARS ? odd : []) {
    if (paintChange(paintOf(other.box.element).slice(0, 1), paintOf(one.box.element))) one.record.state = "highlighted";
  }
}

/** In a bar of controls that are marked up alike but for one: that one, and another. */
function oddOneOf(bar: { control: PlacedControl; item: Box }[]): [PlacedControl, PlacedControl][] {
  const isPlain = ({ control: { record, box } }: (typeof bar)[number]): boolean =>
    record.facts.label !== "" &&
    // The odd item of a menu is the dangerous one.
    record.facts.role !== "menuitem" &&
    !record.state &&
    !saysIfChosen(record.facts) &&
    record.facts.expanded === undefined &&
    record.facts.value === undefined &&
    record.facts.enabled &&
    box.tag === bar[0]?.control.box.tag;
  // Of the stars of a rating, the odd one may be the only one that is not lit.
  const isRating = bar.every(({ control }) => control.record.facts.label === bar[0]?.control.record.facts.label);
  if (bar.length < BAR.least || isRating || !bar.every(isPlain)) return [];
  const kinds = [...Map.groupBy(bar, ({ control, item }) => markupOf(control.box) + markupOf(item)).values()];
  const [few, many] = kinds.sort((a, b) => a.length - b.length);
  const other = many?.find(({ control }) => !plain(control.box.element).matches(":hover, :focus"));
  return kinds.length === 2 && few?.length === 1 && few[0] && other ? [[few[0].control, other.control]] : [];
}
