import { expect, test } from "vitest";
import { TimerPolicy } from "../../src/explore/lane/timer-policy.ts";

const outcomeWith = (ms) => ({ laterTimers: [ms], requests: [], diff: { added: [], stateChanged: [] } });

test.for([
  [1500, [false], true],
  [1500, [false, false], false],
  [1500, [false, true, false], true],
  [4000, [false], true],
  [4000, [true], true],
  [6000, [], false],
])("whether a timer of %i ms is still waited for, after waits that paid off as in %j", ([ms, waits, isWorthIt]) => {
  const timers = new TimerPolicy();
  for (const paidOff of waits) timers.note(outcomeWith(ms), paidOff);
  expect(timers.isWorthIt(outcomeWith(ms))).toBe(isWorthIt);
});
