// Replaces an effect with what its step does now, and keeps what has been learnt of its noise.
import type { Effect, Shown } from "../model/effect.js";
import type { Difference } from "./difference.js";
import { withoutEmpties } from "./effect.js";
import { allTexts, marksIn } from "./marks.js";
import { Noise } from "./noise.js";

export function updatedEffect(old: Effect, fresh: Effect, differences: Difference[]): Effect {
  const noise = new Noise({ typed: [], made: new Map(), namesRecord: () => true });
  const fits = (marked: unknown, part: unknown): boolean => {
    const [wanted, actual] = [allTexts(marked), allTexts(part)];
    return wanted.length === actual.length && wanted.every((text, at) => noise.fits(text, actual[at] as string));
  };
  /** Each fresh part, with the marks of the old part that it fits. */
  const withMarks = <T>(olds: T[] = [], parts: T[] = []): T[] => {
    const marked = olds.filter((one) => allTexts(one).some((text) => marksIn(text).length > 0));
    return parts.flatMap((part) => {
      if (old.varies?.some((one) => !("list" in one) && fits(one, part))) return [];
      const kept = marked.find((one) => fits(one, part));
      return kept === undefined ? part : typeof part === "object" ? { ...part, ...textFieldsOf(kept as object) } : kept;
    });
  };
  // The rows of a list that varies were left out, and stay out unless one has replaced a row that was checked.
  const olds = [...(old.shows ?? []), ...(old.varies ?? []).filter((one): one is Shown => !("method" in one))];
  const varying = new Set(old.varies?.flatMap((one) => ("list" in one && one.list) || []));
  const isVarying = (row: Shown): boolean => olds.some((one) => varying.has(one.list ?? 0) && fits(one, row));
  const lists = new Set(fresh.shows?.flatMap((row) => (row.list && isVarying(row) ? row.list : [])));
  const wanted = [...(old.shows ?? []), ...differences.flatMap(({ successor }) => (successor as Shown) ?? [])];
  const isChecked = (shown: Shown): boolean => !lists.has(shown.list ?? 0) || wanted.some((one) => fits(one, shown));
  return withoutEmpties({
    ...fresh,
    url: withMarks([old.url], [fresh.url])[0],
    requests: withMarks(old.requests, fresh.requests),
    shows: withMarks(old.shows, fresh.shows?.filter(isChecked)),
    dialogs: withMarks(old.dialogs, fresh.dialogs),
    downloads: withMarks(old.downloads, fresh.downloads),
    made: old.made,
    varies: [...(old.varies ?? []), ...withMarks([], fresh.varies)],
  });
}

const textFieldsOf = (part: object): object =>
  Object.fromEntries(Object.entries(part).filter(([, value]) => allTexts(value).length > 0));
