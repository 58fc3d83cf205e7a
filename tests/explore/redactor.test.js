import { expect, test } from "vitest";
import { JournalRedactor } from "../../src/explore/store/redactor.ts";
import { Masker } from "../../src/secrets/masker.ts";

const given = { roles: [{ name: "ada", password: "a b&c(" }], values: { PIN: "731", "API token": "tulip-bulb" } };
const redactorOf = (settings, masker = Masker.strict(["a b&c(", "tulip-bulb"])) =>
  new JournalRedactor("run1", settings, masker);

test("what the user gave is kept out of the journal in every spelling, and comes back only if it is given again", () => {
  const record = { url: "http://app.test/?q=a+b%26c%28", label: "Use tulip-bulb", steps: [{ value: "731" }] };
  const line = redactorOf(given).redact(record);
  expect(line).not.toMatch(/%26c|tulip|"731"/);
  expect(redactorOf(given).restore(line)).toEqual(record);
  expect(redactorOf({ roles: [], values: {} }).restore(line).label).toBe("Use ********");
});

test("a page cannot have a secret filled in, by copying a placeholder of another run", () => {
  const { label: forged } = JSON.parse(
    new JournalRedactor("run2", given, Masker.strict()).redact({ label: "tulip-bulb" }),
  );
  const redactor = redactorOf(given);
  expect(redactor.restore(redactor.redact({ label: forged })).label).toBe(forged);
});

test("a value that turns out to be secret is known to have been written, also inside an address", () => {
  const redactor = redactorOf(given);
  redactor.redact({ url: "http://app.test/go?to=%2Fplots%3Fticket%3Df00dcafe42beef" });
  expect(["f00dcafe42beef", "0ther5ecret9"].map((secret) => redactor.mayHaveShown(secret))).toEqual([true, false]);
});

test("a plain password is left whole, and a stored journal's placeholder for it is still filled", () => {
  const settings = { roles: [{ name: "admin", password: "admin" }], values: {} };
  const stored = redactorOf(settings, Masker.strict(["admin"])).redact({ url: "/admin" });
  const redactor = redactorOf(settings, Masker.strict());
  expect(stored).not.toContain("admin");
  expect(redactor.redact(redactor.restore(stored))).toBe('{"url":"/admin"}');
});
