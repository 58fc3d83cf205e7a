import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf } from "../support/browser.js";
import { addNoisyPage } from "../support/noisy-page.js";
import { test as base } from "../support/shared-tab.js";

async function readBoth(page, url, options = {}) {
  const observer = await observe(page);
  await page.goto(url);
  const plain = await observer.read(options);
  const stable = await observer.read({ ...options, planningProfile: "stable" });
  await observer.close();
  return { plain, stable };
}

const test = base.extend({
  /** One load of the noisy page, read in both profiles. */
  noisy: [
    async ({ shared: { context, site } }, use) => use(await readBoth(await context.newPage(), addNoisyPage(site))),
    { scope: "file" },
  ],
});

test("the stable profile is at least 20% smaller, with the same controls, a frame's included", ({ noisy }) => {
  const { plain, stable } = noisy;
  expect(stable.meta.bytes).toBeLessThan(plain.meta.bytes * 0.8);
  expect(stable.meta.estimatedTokens).toBeLessThan(plain.meta.estimatedTokens * 0.8);
  expect(stable.elements).toEqual(plain.elements);
  expect(labelsOf(stable.elements)).toContain("This week");
  for (const { ref, label } of plain.elements) expect(stable.text).toMatch(new RegExp(`\\[${ref}\\] \\w+ "${label}"`));
});

test("meta says which profile it is, how large, and what it left out", ({ noisy }) => {
  const { plain, stable } = noisy;
  expect(plain.meta).toMatchObject({
    planningProfile: "default",
    omitted: 0,
    savedBytes: 0,
    bytes: Buffer.byteLength(plain.text),
  });
  // Thirteen flourishes, twelve adverts of two lines, a tracking frame and an id. The header's name of the profile is a byte shorter.
  expect(stable.meta).toMatchObject({
    planningProfile: "stable",
    omitted: 39,
    savedBytes: plain.meta.bytes - stable.meta.bytes - 1,
  });
});

test("two loads give the same bytes in the stable profile alone", async ({ page, site }) => {
  const url = addNoisyPage(site);
  const first = await readBoth(page, `${url}?sid=1`, { urls: true });
  const second = await readBoth(page, `${url}?sid=2`, { urls: true });
  expect(second.stable.text).toBe(first.stable.text);
  expect(second.stable.meta.fingerprint).toBe(first.stable.meta.fingerprint);
  expect(second.plain.meta.fingerprint).not.toBe(first.plain.meta.fingerprint);
});

test("the profiles differ only in allowed noise, and in ids", ({ noisy }) => {
  const { plain, stable } = noisy;
  const noise = [/^ *img with no name/, /^\| Offer [\da-f]{8}$/, /^frame from .* of no size$/];
  const withoutNoise = plain.text
    .replace("profile=default", "profile=stable")
    .replace('textbox "Name"', "$& testid=name")
    .replace('button "Sign in"', "$& id=sign-in")
    .split("\n")
    .filter((line) => !noise.some((pattern) => pattern.test(line)));
  expect(stable.text.split("\n")).toEqual(withoutNoise);
  expect(stable.text).toMatch(/A prize leek.*Spades for life.*testid=name.*id=sign-in.*Sunny spells/s);
});

test("observing and reading mutate no frame", async ({ page, site }) => {
  await page.goto(addNoisyPage(site));
  const everyFrame = (script) => Promise.all(page.frames().map((frame) => frame.evaluate(script)));
  await everyFrame(() => {
    window.records = [];
    const options = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => window.records.push(...records)).observe(document, options);
  });
  const observer = await observe(page, { planningProfile: "stable" });
  await observer.read();
  await observer.read({ planningProfile: "default", scope: "form" });
  await observer.changes();
  await observer.close();
  expect(await everyFrame(() => window.records.length)).toEqual([0, 0, 0]);
});

test("the observer's profile also rules its outcomes", async ({ open }) => {
  const ads = '<p class="ad">Offer 1</p><p class="ad">Offer 2</p>';
  const { act } = await open(
    `<button onclick='this.insertAdjacentHTML("afterend", ${JSON.stringify(`<p>News</p>${ads}`)})'>More</button>`,
    { planningProfile: "stable" },
  );
  expect((await act("click", "More")).lines).toEqual({ added: ["| News"], removed: [] });
});

test("an advert that stands alone is kept", async ({ open }) => {
  const { reading } = await open('<p class="ad">Shed for sale</p>', { planningProfile: "stable" });
  expect(reading.text).toContain("Shed for sale");
});

test("a tracker of orders is content", async ({ open }) => {
  const { observer } = await open('<p class="order-tracker">Packed</p><p class="order-tracker">Shipped</p>');
  expect((await observer.read({ planningProfile: "stable" })).text).toMatch(/Packed\n.*Shipped/);
});
