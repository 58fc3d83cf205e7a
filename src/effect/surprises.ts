// What a page shows or has lost that its effect lacks. Plain content may be added, and these things may not.
import { says } from "../language/words.js";
import type { Effect } from "../model/effect.js";
import { mentions } from "../model/fit.js";
import { hasWord } from "../model/words.js";
import { groupBy } from "../snapshot/group-by.js";
import { isWrite } from "./compare-requests.js";
import type { Difference } from "./difference.js";
import { MESSAGE_GROUPS } from "./effect.js";
import type { Observation } from "./observation.js";
import { isIn, type Unit, type UnitChange, unitsOf } from "./units.js";

/** One step of a run, after the entries of its effect have been sought on its page. */
export interface Matched {
  effect: Effect;
  seen: Observation;
  change: UnitChange;
  /** The units that an entry has accounted for, each with that entry's text. */
  found: Map<Unit, string>;
  /** What the steps so far have entered. */
  typed: string[];
}

export function surprisesIn(matched: Matched): Difference[] {
  const { effect, change, found } = matched;
  const unexpected = change.came.filter(
    (unit) => !found.has(unit) && hasWord(unit.text) && !unit.items.every(({ isNoise }) => isNoise),
  );
  const hasVaryingRows = effect.varies?.some((one) => "list" in one && one.list !== undefined);
  const surprises = {
    "no new alert": unexpected.find((unit) => !unit.control && isIn(unit, /^alert$/)),
    "no new dialog": newDialog(matched, unexpected),
    "no word of a failure": failureText(matched, unexpected),
    "no row twice": hasVaryingRows ? undefined : doubledRow(matched, unexpected),
    "only rows with the words that were sought": hasVaryingRows ? undefined : strayRow(matched, unexpected),
  };
  const told = new Map(
    Object.entries(surprises)
      .flatMap(([expected, unit]) => (unit ? [[unit, expected] as const] : []))
      .reverse(),
  );
  const lost = hasVaryingRows ? undefined : lostRow(matched);
  return [
    ...[...told].map(([{ text }, expected]) => ({ expected, actual: `| ${text}`, successor: { text } })),
    ...(lost ? [{ expected: "no row goes", actual: `- | ${lost.text}`, successor: { text: lost.text } }] : []),
  ];
}

function newDialog({ seen, change, found }: Matched, unexpected: Unit[]): Unit | undefined {
  const isInDialog = (unit: Unit): boolean => isIn(unit, /dialog$/);
  const came = new Set(change.came);
  const isKnown = unitsOf(seen.after).some((unit) => isInDialog(unit) && (found.has(unit) || !came.has(unit)));
  return isKnown ? undefined : unexpected.find(isInDialog);
}

/** Many apps give an error no role. Rows are left out, because another user's record may well be about an error. */
function failureText({ found }: Matched, unexpected: Unit[]): Unit | undefined {
  const grown = [...found].flatMap(([unit, text]) =>
    !unit.control && unit.text.length > text.length && text ? [[unit, text] as const] : [],
  );
  return (
    unexpected.find(({ control, list, text }) => !control && list === undefined && says("fails", text)) ??
    grown.find(([unit, text]) => !text.includes("{{") && says("fails", unit.text) && !says("fails", text))?.[0]
  );
}

/** On a new page, a row with what the flow typed may be left from an earlier run. */
function doubledRow({ change, found, typed }: Matched, unexpected: Unit[]): Unit | undefined {
  const rows = new Set([...found.keys()].flatMap(({ list, text }) => (list === undefined ? [] : `${list} ${text}`)));
  const isLeftOver = (text: string): boolean => change.isNewPage && typed.some((value) => mentions(text, value));
  return unexpected.find(({ list, text }) => rows.has(`${list} ${text}`) && !isLeftOver(text));
}

/** A step that wrote nothing, and whose every row has the words that were last typed, has searched for those words. */
function strayRow({ effect, found, typed }: Matched, unexpected: Unit[]): Unit | undefined {
  const words = typed.at(-1);
  if (!words || effect.requests?.some(isWrite)) return undefined;
  const lists = groupBy([...found.keys()], ({ list }) => list);
  const isResult = (list: string | undefined): boolean =>
    list !== undefined && lists.get(list)?.every(({ text }) => mentions(text, words)) === true;
  return unexpected.find(({ list, text }) => isResult(list) && !mentions(text, words));
}

/** No row may go in a step that removed none. If it removed some, its effect lists those that stayed. */
function lostRow({ effect, change: { before, came, lost } }: Matched): Unit | undefined {
  if (effect.hides?.some(({ list }) => list !== undefined)) return undefined;
  const sizes = groupBy(unitsOf(before), ({ list }) => list);
  const rows = lost.filter((unit) => !isIn(unit, MESSAGE_GROUPS) && (sizes.get(unit.list)?.length ?? 0) > 1);
  return rows.length > came.filter(({ list }) => list !== undefined).length ? rows[0] : undefined;
}
