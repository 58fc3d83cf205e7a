import { expect, test } from "vitest";
import { stepsShowing } from "../../src/compare/change-flow.ts";
import { contrastPages } from "../../src/compare/contrast/page.ts";
import { Noise } from "../../src/effect/noise.ts";

const noise = new Noise({ typed: [], made: new Map(), namesRecord: () => false });
const observed = (effect) => ({ looks: [{ way: [{ action: "open", url: "/" }], effect }] });

function stepsOf(before, after, earlier = []) {
  const found = contrastPages(before, after, noise).map((one) => ({ ...one, look: 0 }));
  return stepsShowing({
    old: { observation: observed(before), earlier },
    now: { observation: observed(after) },
    found,
  });
}

test("a flow expects to be absent only what the page did not have before, and what has a name", () => {
  const shows = [{ text: "Leek", again: true }, { role: "searchbox", value: "x" }, { text: "Frost" }];
  const checks = stepsOf({}, { shows }).filter(({ absent }) => absent);
  expect(checks.map(({ target }) => target.text)).toEqual(["Frost"]);
});

test("of an earlier write, a flow expects the request that saved the sample, and none for a draft", () => {
  const put = (url) => ({ method: "PUT", url, status: 204, sent: { text: "sample1234567" } });
  const requests = [put("/draft"), put("/note"), { method: "DELETE", url: "/draft", status: 204 }];
  const [write] = stepsOf({ shows: [{ text: "3 notes" }] }, { shows: [{ text: "2 notes" }] }, [observed({ requests })]);
  expect(write.effect.requests).toEqual([{ method: "PUT", url: "/note", status: 204 }]);
});
