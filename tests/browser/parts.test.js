import { expect } from "vitest";
import { ChangeDetector, collectElements, ElementTracker, observe, waitForSettled } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";

const later = (
  ms,
) => `<button>Nothing</button><button id="verify" disabled>Verify</button><p id="p"><button onclick="setTimeout(() => {
  p.innerHTML = '<input aria-label=Code>'; verify.disabled = false }, ${ms})">Enable</button></p>`;

test("a crawler's own loop skips a dead click, and finds a late change", async ({ page, site }) => {
  await page.goto(site.add(later(800)));
  const [detector, tracker] = [new ChangeDetector(), new ElementTracker()];
  await detector.install(page);
  tracker.snapshot(await collectElements(page));

  await page.getByText("Nothing").click();
  expect(await waitForSettled(page)).toBe(true);
  expect((await detector.check()).verdict).toBe("skip");

  await page.getByText("Enable").click();
  await waitForSettled(page);
  expect((await detector.check()).verdict).toBe("scan");
  expect((await detector.check()).verdict).toBe("skip");
  expect(await tracker.visibilityDelta(page)).toBe(2);
  const { added, removed, stateChanged } = tracker.diff(await collectElements(page));
  expect([labelsOf(added), labelsOf(removed), stateChanged[0].changes]).toEqual([
    ["Code"],
    ["Enable"],
    ["disabled→enabled"],
  ]);
  await detector.teardown();
});

test("a detector goes on across a navigation, and refuses a check once torn down", async ({ page, site }) => {
  const detector = new ChangeDetector();
  await detector.install(page);
  await page.goto(site.add("<p>Hello</p>"));
  expect((await detector.check()).verdict).toBe("full-scan");
  await detector.teardown();
  await expect(detector.check()).rejects.toThrow(/install/);
});

test("with no detector, waitForSettled waits for a quiet period", async ({ page, site }) => {
  await page.goto(site.add(later(200)));
  await page.getByText("Enable").click();
  expect(await waitForSettled(page)).toBe(true);
  expect(await page.getByLabel("Code").count()).toBe(1);
});

test("a still page has settled in a wait no longer than the quiet period", async ({ page, site }) => {
  await page.goto(site.add("<link rel=icon href=data:,><p>Still</p>"));
  expect(await waitForSettled(page, 500)).toBe(true);
});

const RESTLESS = "<body><script>setInterval(() => document.body.append('.'))</script>";

test.for([
  ["page", RESTLESS],
  ["frame", `<iframe srcdoc="${RESTLESS}"></iframe>`],
])("waitForSettled says when it ran out, and takes no change of a %s for a clock", async ([, html], { page, site }) => {
  await page.goto(site.add(html));
  expect(await waitForSettled(page, 1000)).toBe(false);
});

test("collectElements gives what read gives", async ({ page, site }) => {
  await page.goto(site.add(later(0)));
  expect(await collectElements(page)).toEqual((await (await observe(page)).read()).elements);
});
