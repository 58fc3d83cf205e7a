// Whether what a step did is what its effect says, both ways.
import type { Download, Effect } from "../model/effect.js";
import { quote } from "../snapshot/style.js";
import { PageComparison } from "./compare-page.js";
import { compareRequests, madeInAddress } from "./compare-requests.js";
import { type Difference, type EffectKey, failure } from "./difference.js";
import { filled, withoutNumbers } from "./marks.js";
import { Noise, type NoiseEvidence } from "./noise.js";
import { type Observation, pathOf } from "./observation.js";
import { effectLines } from "./text.js";
import { unitsOf } from "./units.js";
import { signsOfFailure } from "./works.js";

/** An export may grow with the app's data, and a date or compression changes its size a little. */
const SMALLEST_SHARE = 0.9;

interface ComparisonEvidence extends Omit<NoiseEvidence, "made" | "namesRecord"> {
  /** The values that earlier steps have made, each by its recorded value. */
  made: ReadonlyMap<string, string | undefined>;
  /** Whether the user has said that a text does not count. */
  isIgnored?(text: string): boolean;
}

export interface Comparison {
  differences: Difference[];
  /** The made values, with this step's. One that could not be told is undefined. */
  made: Map<string, string | undefined>;
  /** The rows that the page now has in the place of one of the effect's lists. */
  rowsOf(list: number): string[];
}

export function compare(effect: Effect, seen: Observation, { isIgnored, ...evidence }: ComparisonEvidence): Comparison {
  const made = new Map([...evidence.made, ...(effect.made ?? []).map((value) => [value, undefined] as const)]);
  const namesRecord = (token: string): boolean =>
    [seen.before, seen.after].some((page) =>
      unitsOf(page).some(
        ({ list, items }) =>
          list && items.some(({ text, control }) => text.includes(token) || control?.href?.includes(token)),
      ),
    );
  const noise = new Noise({ ...evidence, made, namesRecord });
  const isKnown = (error: string): boolean =>
    (effect.errors ?? []).some((known) => withoutNumbers(known) === withoutNumbers(error) || noise.fits(known, error));
  const errors = seen.errors
    .filter((error) => !isKnown(error))
    .map((error) => failure("no script error", `script error: ${quote(error)}`));
  // The address comes first, because it tells best which values the step has made.
  const address = seen.closesTab ? [] : compareAddress(effect, seen, noise);
  const requests = compareRequests(effect, seen.requests, noise);
  // A pop-up may close just after its step was recorded. If a later step needs the tab, that step fails.
  const page = seen.closesTab ? undefined : new PageComparison(effect, seen, noise);
  const events = page ? compareEvents(effect, seen, noise) : [];
  const differences = [
    ...errors,
    ...requests,
    ...address,
    ...events,
    ...(page?.differences ?? []),
    ...(effect.works ? signsOfFailure(seen) : []),
  ];
  return {
    differences: differences.filter(({ expected, actual }) => !isIgnored?.(expected) && !isIgnored?.(actual)),
    made,
    rowsOf: (list) => page?.rowsOf(list) ?? [],
  };
}

function compareAddress({ url: expected }: Effect, { url, fromUrl }: Observation, noise: Noise): Difference[] {
  const made = expected === undefined ? undefined : madeInAddress(expected, url, noise);
  noise.bind(made ?? []);
  if (made || (expected === undefined && pathOf(url) === pathOf(fromUrl))) return [];
  return [
    {
      expected: expected === undefined ? `still at ${fromUrl}` : `now at ${filled(expected)}`,
      actual: `${url === fromUrl ? "still" : "now"} at ${url}`,
      ...(expected !== undefined && { part: { key: "url", index: 0 }, successor: url }),
    },
  ];
}

function compareEvents(effect: Effect, seen: Observation, noise: Noise): Difference[] {
  const pair = <T>(
    key: EffectKey,
    expected: T[] = [],
    came: T[],
    fits: (wanted: T, now: T) => boolean,
  ): Difference[] => {
    const textOf = (one: T): string => effectLines({ [key]: [one] }).join();
    const left = [...came];
    const missing = [...expected.entries()].filter(([, wanted]) => {
      const at = left.findIndex((now) => fits(wanted, now));
      return at < 0 || left.splice(at, 1).length === 0;
    });
    const differences = missing.map(([index, wanted]): Difference => {
      const successor = left.shift();
      const actual = successor ? textOf(successor) : "none came";
      return { expected: textOf(wanted), actual, part: { key, index }, successor };
    });
    const surprises = effect.partial ? [] : left;
    return [
      ...differences,
      ...surprises.map((now) => ({ expected: `no other ${key}`, actual: textOf(now), isFinal: true })),
    ];
  };
  const isSameFile = (wanted: Download, now: Download): boolean =>
    noise.fits(wanted.name, now.name) && now.bytes !== undefined && now.bytes >= SMALLEST_SHARE * (wanted.bytes ?? 1);
  return [
    ...(effect.closesTab ? [{ expected: "the tab closes", actual: "it stays open" }] : []),
    ...pair("dialogs", effect.dialogs, seen.dialogs, (wanted, now) => noise.fits(wanted, now)),
    ...pair("tabs", effect.tabs, seen.tabs, (wanted, now) => madeInAddress(wanted, now, noise) !== undefined),
    ...pair("downloads", effect.downloads, seen.downloads, isSameFile),
  ];
}
