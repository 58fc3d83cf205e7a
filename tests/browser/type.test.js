import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const NO_DOT = `onkeydown="if (event.key === '.') event.preventDefault()"`;
const field = (attributes) => `<input aria-label="Sum" ${attributes}>`;

test.for([
  [field(NO_DOT), "12.50", "1250"],
  [field(`oninput="value = value.replace(/\\D/g, '')" value="7"`), "-3,5", "735"],
  [field('maxlength="3"'), "abcd", "abc"],
  [field('type="number"'), "1x2", "12"],
  [`<div contenteditable role="textbox" aria-label="Sum" ${NO_DOT}></div>`, "12.50", "1250"],
  [`<iframe srcdoc="${field(NO_DOT).replaceAll('"', "&quot;")}"></iframe>`, "12.50", "1250"],
])("keys that %s drops are an error", async ([html, value, held], { open }) => {
  const { act } = await open(html);
  await expect(act("type", "Sum", value)).rejects.toMatchObject({
    code: "not-kept",
    message: expect.stringContaining(`"${held}"`),
  });
});

test("a value that lost a key is not sent with Enter, also with no target", async ({ open, page }) => {
  const { act, click } = await open(`<form onsubmit="window.sent = true; return false">${field(NO_DOT)}</form>`);
  await click("Sum");
  await expect(act("type", undefined, "12.50\n")).rejects.toThrow(/"1250"/);
  expect(await page.evaluate("window.sent")).toBeUndefined();
});

test.for([
  [field(`oninput="value = value.toUpperCase()" value="A"`), "bc"],
  [field('type="number"'), "-"],
  [field(`oninput="value = value.replace(/^(\\d{4})(\\d)/, '$1 $2')"`), "123456"],
  [field(`value="0.00" oninput="value = (value.replace('.', '') / 100).toFixed(2)"`), "1250"],
  [field(`oninput="if (value.endsWith(',')) { before(value.slice(0, -1) + ' '); value = ''; }"`), "kale,leek,be"],
  [`<form action="/reply">${field("")}</form>`, "kale\nmore"],
  ['<textarea aria-label="Sum"></textarea><input>', "a\nb\tc"],
  [`<p>${field('maxlength="1" oninput="nextSibling.focus()"')}<input maxlength="1"></p>`, "42"],
])("what %s formats or passes on is typed", async ([html, value], { open }) => {
  const { act } = await open(html);
  await act("type", "Sum", value);
});
