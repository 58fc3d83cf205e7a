import type { ReplayVerdict } from "./replay-types.js";

const DIFFERENCES_TOLD = 5;
const VERBS = { healed: "healed", varies: "varies by itself", updated: "updated" };

/** What was accepted, and then each step that differs, with what was expected and what happened. */
export function verdictLines({ failures, accepted }: Pick<ReplayVerdict, "failures" | "accepted">): string[] {
  const changes = accepted.map(
    ({ step, how, expected, actual }) => `step ${step} ${VERBS[how]}: ${expected} → ${actual}`,
  );
  const faults = failures.flatMap(({ step, text, differences }) => [
    `step ${step} differs: ${text}`,
    ...differences
      .slice(0, DIFFERENCES_TOLD)
      .flatMap(({ expected, actual }) => [`  expected: ${expected}`, `  happened: ${actual}`]),
    ...(differences.length > DIFFERENCES_TOLD ? [`  and ${differences.length - DIFFERENCES_TOLD} more`] : []),
  ]);
  return [...changes, ...faults];
}
