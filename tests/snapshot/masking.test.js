import { expect, test, vi } from "vitest";
import { Masker } from "../../src/secrets/masker.ts";
import { control, snapshots, text } from "../support/lines.js";

function maskedPage() {
  const masker = new Masker({ KEY: "sesame-4711" });
  const next = snapshots(masker);
  return { masker, linesOf: (records) => next(records).lines };
}

test("a masked line that has not changed stays the same object", () => {
  const { linesOf } = maskedPage();
  const key = text("Key sesame-4711");
  const [before, after] = [linesOf([key, text("Sown")]), linesOf([key, text("Picked with sesame-4711")])];
  expect(after[0]).toBe(before[0]);
  expect(after.map(({ pieces }) => pieces[0].text)).toEqual(["Key {{KEY}}", "Picked with {{KEY}}"]);
});

test.for([
  ["a secret", "kale-and-leek-9", (masker, value) => masker.addSecret(value)],
  ["a password", "kale-and-leek-9", (masker, value) => masker.addPassword(value)],
  [
    "a plain password in Base64",
    btoa("marigold"),
    (masker) => masker.noteFields([{ name: "", value: "marigold", isPassword: true }]),
  ],
  ["a typed code", "804 117", (masker) => masker.addTyped("804117")],
  ["a short typed text", "q7", (masker, value) => masker.addTyped(value)],
])("%s that is learnt later is masked in a line that has not changed", ([, value, learn]) => {
  const { masker, linesOf } = maskedPage();
  const page = [text(`It is ${value}`)];
  expect(JSON.stringify(linesOf(page))).toContain(value);
  learn(masker, value);
  expect(JSON.stringify(linesOf(page))).not.toContain(value);
});

test("a one-time code is masked in a line that has not changed, once its time has come", ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  // The key and the code for this moment are those of RFC 6238, appendix B.
  const next = snapshots(new Masker({ OTP: "otpauth://totp/App?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ" }));
  const page = [text("It is 081804")];
  vi.setSystemTime(1_000_000_000_000);
  expect(next(page).lines[0].pieces[0].text).toBe("It is 081804");
  vi.setSystemTime(1_111_111_109_000);
  expect(next(page).lines[0].pieces[0].text).toBe("It is {{OTP}}");
});

test("boxes that have not changed are masked once the last box completes a secret, and only for so long", () => {
  const { linesOf } = maskedPage();
  const boxes = ["sesa", "me-4", "711"].map((value, at) => control(at, `Part ${at}`, { role: "textbox", value }));
  const firstValueIn = (page) => linesOf(page)[0].pieces[0].element.value;
  const isShown = [boxes.slice(0, 2), boxes, boxes.slice(0, 2)].map((page) => firstValueIn(page) === "sesa");
  expect(isShown).toEqual([true, false, true]);
});
