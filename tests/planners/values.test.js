import { expect } from "vitest";
import { FieldValues } from "../../src/planners/values.ts";
import { test } from "../support/browser.js";

const FIELDS = [
  'type="email" minlength="40"',
  'type="email" maxlength="18"',
  'type="email" pattern=".+@corp\\.test"',
  'type="url" minlength="50"',
  'type="tel" pattern="\\+\\d{2} \\d{3,4}"',
  'type="password" pattern="(?=.*\\d)(?=.*[A-Z]).{8,}"',
  'pattern="[A-F]{2}(-\\d{3})+" maxlength="10"',
  'pattern="[a-z]+" minlength="12"',
  'pattern="\\p{L}+"',
  'type="number" min="0.5" max="0.9" step="0.1"',
  'type="number" max="-3"',
  'type="number" min="100" step="25"',
  'type="date" min="2040-01-01"',
  'type="time" max="08:00"',
  'type="week"',
];

test("a made-up value is one that the browser finds valid", async ({ open, page }) => {
  const { reading } = await open(FIELDS.map((attributes) => `<input required ${attributes}>`).join(""));
  const values = reading.elements.map((field) => new FieldValues({}).madeUp(field));
  const invalid = await page.$$eval(
    "input",
    (inputs, typed) =>
      inputs.flatMap((input, index) => {
        input.value = typed[index];
        const fits =
          input.value.length >= input.minLength && (input.maxLength < 0 || input.value.length <= input.maxLength);
        return input.checkValidity() && fits ? [] : `${input.outerHTML} ${typed[index]}`;
      }),
    values,
  );
  expect(invalid).toEqual([]);
});

test.for(["(", "(a+)+b", "((x{9999}){9999}){9999}"])("the pattern %s still gives a value", (pattern) => {
  expect(
    new FieldValues({}).madeUp({ label: "Code", constraints: { pattern, minlength: "60" } }).length,
  ).toBeGreaterThan(0);
});

test("a given value is found by its label, whatever its case, asterisk or colon", () => {
  expect(new FieldValues({ "plot name": "North" }).given({ label: "Plot  Name: *" })).toBe("North");
});
