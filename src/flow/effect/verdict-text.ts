import type { ReplayResult } from "../replay/replay.js";

const DIFFERENCES_TOLD = 5;
const VERBS = { healed: "healed", varies: "varies by itself", updated: "updated" };

/** What was accepted, and then the first step that differs, with what was expected and what happened. */
export function verdictLines({ failure, accepted }: Pick<ReplayResult, "failure" | "accepted">): string[] {
  const changes = accepted.map(
    ({ step, how, expected, actual }) => `step ${step} ${VERBS[how]}: ${expected} → ${actual}`,
  );
  if (!failure) return changes;
  const more = failure.differences.length - DIFFERENCES_TOLD;
  return [
    ...changes,
    `step ${failure.step} differs: ${failure.text}`,
    ...failure.differences
      .slice(0, DIFFERENCES_TOLD)
      .flatMap(({ expected, actual }) => [`  expected: ${expected}`, `  happened: ${actual}`]),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ];
}
