// Turns the differences of a step into marks, where they can be noise at all.

import { type Effect, type ExpectedRequest, type FlowStep, mapTexts, type Shown } from "../format/format.js";
import { filled, mark, replaceWord } from "../format/template.js";
import { withoutEmpties } from "./effect.js";
import type { Difference } from "./verdict.js";

/** A failure, a write that was not sent, another page, and a missing field or button are never noise. */
export function mayBeNoise({ part, changes, isFinal }: Difference, effect: Effect): boolean {
  if (!part) return false;
  if (changes?.length) return true;
  if (isFinal) return false;
  if (part.key === "requests") return effect.requests?.[part.index]?.method === "GET";
  if (part.key !== "shows" && part.key !== "hides") return false;
  const { role = "link", row } = effect[part.key]?.[part.index] ?? {};
  return role === "link" || role === "generic" || row !== undefined || part.key === "hides";
}

/** The effect with the words that differed marked, and what did not come at all set aside. Nothing, if no check is left. */
export function withDifferencesMarked(effect: Effect, differences: Difference[]): Effect | undefined {
  const learnt: Record<string, unknown> = { ...effect };
  const varies = [...(effect.varies ?? [])];
  for (const { part, changes } of differences) {
    if (!part) continue;
    const whole = learnt[part.key];
    const parts = Array.isArray(whole) ? [...whole] : [whole];
    const markAll = (text: string): string =>
      (changes ?? []).reduce((rest, [recorded]) => replaceWord(rest, recorded, mark(recorded)), text);
    if (!changes?.length) varies.push(parts[part.index] as Shown | ExpectedRequest);
    parts[part.index] = changes?.length ? mapTexts(parts[part.index], markAll) : undefined;
    learnt[part.key] = Array.isArray(whole) ? parts : parts[0];
  }
  for (const [key, value] of Object.entries(learnt)) if (Array.isArray(value)) learnt[key] = value.filter(Boolean);
  const { varies: _, errors: __, ...checked } = withoutEmpties(learnt);
  return Object.keys(checked).length > 0 ? withoutEmpties({ ...learnt, varies }) : undefined;
}

/** An id that a write has named twice is that of a fixed record, and another would be the wrong one. */
export function withSteadyIds(step: FlowStep, values: Map<string, string>): FlowStep {
  const steady = (url: string): string =>
    filled(url, (id) => (values.get(id) === id && /^\d+$/.test(id) ? id : mark(id)));
  const requests = step.effect?.requests?.map((one) => (one.method === "GET" ? one : { ...one, url: steady(one.url) }));
  return requests ? { ...step, effect: { ...step.effect, requests } } : step;
}

/** What still holds keeps its marks, and the rest is replaced by what has happened now. */
export function updatedEffect(
  old: Effect,
  differences: Difference[],
  now: Effect,
  isSame: (kept: unknown, fresh: unknown) => boolean,
): Effect {
  const holds = (key: keyof Effect, index: number): boolean =>
    !differences.some(({ part }) => part?.key === key && part.index === index);
  const merged = (key: "shows" | "hides" | "requests"): unknown[] => {
    const kept = ((old[key] ?? []) as unknown[]).filter((_, index) => holds(key, index));
    const known = [...kept, ...(old.varies ?? [])];
    return [...kept, ...((now[key] ?? []) as unknown[]).filter((fresh) => !known.some((one) => isSame(one, fresh)))];
  };
  const url = old.url !== undefined && holds("url", 0) ? old.url : now.url;
  return withoutEmpties({
    ...now,
    url,
    requests: merged("requests"),
    shows: merged("shows"),
    hides: merged("hides"),
    varies: old.varies,
  } as Effect);
}
