import { expect, test } from "vitest";
import { DEFAULT_THRESHOLDS, judge } from "../../src/change/verdict.ts";

const NONE = { mutations: 0, networkRequests: 0, visibilityDelta: 0, elementCountDelta: 0, stateChanges: 0 };
const verdictOf = (signals, newDocument = false) =>
  judge({ ...NONE, ...signals }, newDocument, DEFAULT_THRESHOLDS).verdict;

test("no signal is a skip", () =>
  expect(judge(NONE, false, DEFAULT_THRESHOLDS)).toMatchObject({ verdict: "skip", changed: false }));

test.each(Object.keys(NONE))("%s alone asks for a scan", (signal) => expect(verdictOf({ [signal]: 1 })).toBe("scan"));

test("a full scan takes more than 50 mutations, more than 10 visibility changes or a new document", () => {
  expect(verdictOf({ mutations: 50, visibilityDelta: 10 })).toBe("scan");
  expect([verdictOf({ mutations: 51 }), verdictOf({ visibilityDelta: 11 }), verdictOf({}, true)]).toEqual(
    Array(3).fill("full-scan"),
  );
});
