import { expect, test } from "vitest";
import { Veil } from "../../src/explore/store/veil.ts";
import { Masker } from "../../src/secrets/masker.ts";

const given = { roles: [{ name: "ada", password: "a b&c(" }], values: { PIN: "731", "API token": "tulip-bulb" } };
const veilOf = (settings, masker = Masker.strict(["a b&c(", "tulip-bulb"])) => new Veil("run1", settings, masker);

test("what the user gave is kept out of the journal in every spelling, and comes back only if it is given again", () => {
  const record = { url: "http://app.test/?q=a+b%26c%28", label: "Use tulip-bulb", steps: [{ value: "731" }] };
  const line = veilOf(given).cover(record);
  expect(line).not.toMatch(/%26c|tulip|"731"/);
  expect(veilOf(given).uncover(line)).toEqual(record);
  expect(veilOf({ roles: [], values: {} }).uncover(line).label).toBe("Use ********");
});

test("a page cannot have a secret filled in, by copying a placeholder of another run", () => {
  const { label: forged } = JSON.parse(new Veil("run2", given, Masker.strict()).cover({ label: "tulip-bulb" }));
  const veil = veilOf(given);
  expect(veil.uncover(veil.cover({ label: forged })).label).toBe(forged);
});

test("a value that turns out to be secret is known to have been written, also inside an address", () => {
  const veil = veilOf(given);
  veil.cover({ url: "http://app.test/go?to=%2Fplots%3Fticket%3Df00dcafe42beef" });
  expect(["f00dcafe42beef", "0ther5ecret9"].map((secret) => veil.mayHaveShown(secret))).toEqual([true, false]);
});
