// From a cause to the change that is told.
import { withValues } from "../flow/format/parameters.js";
import { count } from "../snapshot/style.js";
import type { ChangeCause } from "./causes.js";
import { CHANGE_KINDS, type Change, type ChangePlace } from "./format.js";
import type { ActionContrast } from "./suspects.js";

const LINES_KEPT = 20;

const rankOf = ({ kind }: Pick<Change, "kind">): number => CHANGE_KINDS.indexOf(kind);

export const worstFirst = <T extends Pick<Change, "kind" | "places">>(changes: T[]): T[] =>
  changes.toSorted((a, b) => rankOf(a) - rankOf(b) || b.places.length - a.places.length);

export const placeText = ({ url, action }: ChangePlace): string => (action ? `${action} on ${url}` : url);

/** `host` is the new version's. */
export function changeOf({ found, places: seen, foundFirst }: ChangeCause<unknown>, host: string): Omit<Change, "id"> {
  const places = [...seen.values()];
  // A control says more than the words beside it.
  const isControl = ({ words }: ActionContrast): number => Number(!words.startsWith('"'));
  const byWeight = (a: ActionContrast, b: ActionContrast): number =>
    rankOf(a) - rankOf(b) || isControl(b) - isControl(a);
  const sorted = found.toSorted(byWeight);
  // The summary names the first place, and so tells of what was seen there.
  const [worst, place] = [foundFirst.toSorted(byWeight)[0] as ActionContrast, places[0] as ChangePlace];
  const linesOf = (side: "before" | "after"): string[] =>
    [...new Set(sorted.flatMap((one) => one[side]?.split("\n") ?? []))].slice(0, LINES_KEPT);
  const others = new Set(found.map(({ words }) => words)).size - 1;
  const where = place.action && !worst.isRefusal ? `After ${placeText(place)}` : `On ${place.url}`;
  const when = worst.look > 0 ? ", and a reload" : "";
  const words = worst.words.replace(`GET ${place.url} `, "the page ");
  const summary = `${where}${when}, ${words}${others > 0 ? `, with ${count(others, "more difference")}` : ""}.`;
  return {
    kind: worst.kind,
    ...withValues({ summary, before: linesOf("before"), after: linesOf("after") }, { host }),
    places,
  };
}
