import { expect, test } from "vitest";
import { typedTexts } from "../../src/flow/handover/told-steps.ts";

test("a code that a person types into boxes at the second try is concealed by itself", () => {
  const steps = [..."111111482913"].map((value) => ({ action: "fill", value }));
  expect(typedTexts(steps)).toContain("482913");
  expect(typedTexts(steps)).not.toContain("4");
});

test("short entries are concealed each by itself, and together", () => {
  expect(typedTexts(["7", "29"].map((value) => ({ action: "fill", value })))).toEqual(["7", "29", "729"]);
});
