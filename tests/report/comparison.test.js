import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { comparisonSchema } from "../../src/compare/format.ts";
import { comparisonReportOf } from "../../src/report/comparison.ts";
import { seriousFaultsOf } from "../support/axe.js";
import { test } from "../support/browser.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";
const BOX = { x: 320, y: 180, width: 640, height: 90 };
const placesOf = (count) => Array.from({ length: count }, (_, n) => ({ role: "ada", url: `/beds/${n}` }));
const CHANGES = [
  {
    ...{ id: "c1", kind: "broke", summary: "Watering fails", before: ["| Watered"], after: [HOSTILE] },
    places: [{ role: "ada", url: "/beds", action: 'click button "Water"' }],
    command: "pagedelta replay flows/c1.json",
  },
  { id: "c2", kind: "went", summary: "The footer is gone", before: ["| Imprint"], after: [], places: placesOf(80) },
];

async function open(page, folder, parts) {
  const comparison = comparisonSchema.parse({
    ...{ version: 1, old: "http://old.test", new: "http://new.test", startedAt: "2031-03-10T10:30:00Z", seconds: 9 },
    ...{ same: false, interrupted: false, changes: CHANGES, compared: 41, unsteady: 0, notes: [] },
    notReached: [{ role: "ada", url: "/shed", count: 3, tasks: ['click button "Tidy"'] }],
    ...parts,
  });
  await page.setViewportSize({ width: 1280, height: 720 });
  const picture = { jpeg: (await page.screenshot({ type: "jpeg" })).toString("base64"), boxes: [BOX] };
  const path = join(folder, "report.html");
  await writeFile(path, comparisonReportOf(comparison, new Map([["c1", { before: picture, after: picture }]])));
  await page.goto(pathToFileURL(path).href);
}

const headingIs = (page, name) => page.getByRole("heading", { level: 2, name, exact: true }).waitFor();

test("it opens on the worst change, with both screenshots side by side and the difference outlined", async ({
  page,
  folder,
}) => {
  await open(page, folder);
  await headingIs(page, "Watering fails");
  expect(await page.locator(".words").allInnerTexts()).toEqual(["| Watered", HOSTILE]);
  await page.getByText("pagedelta replay flows/c1.json").waitFor();
  const outline = page.locator(".after .picture rect");
  await outline.waitFor();
  const [before, after] = await Promise.all((await page.locator(".picture img").all()).map((one) => one.boundingBox()));
  expect([after.y, after.x > before.x + before.width]).toEqual([before.y, true]);
  const { x, y, width, height } = await outline.boundingBox();
  const scale = after.width / 1280;
  expect((x + width / 2 - after.x) / scale).toBeCloseTo(BOX.x + BOX.width / 2, -1);
  expect((y + height / 2 - after.y) / scale).toBeCloseTo(BOX.y + BOX.height / 2, -1);
  await page.getByRole("button", { name: "Enlarge the screenshot after the change" }).press("Enter");
  await page.getByRole("dialog").locator("rect").waitFor();
});

test("the keyboard leads to the other changes and their places, and to what was not reached", async ({
  page,
  folder,
}) => {
  await open(page, folder);
  await page.getByRole("link", { name: "went The footer is gone" }).press("Enter");
  await headingIs(page, "The footer is gone");
  await page.getByText("75 more places", { exact: true }).press("Enter");
  await page.getByRole("cell", { name: "/beds/79" }).waitFor();
  await page.getByRole("link", { name: "Search" }).press("Enter");
  await page.getByRole("searchbox").fill("/beds/79");
  expect(await page.getByRole("main").getByRole("link").allInnerTexts()).toEqual(["The footer is gone"]);
  await page.getByRole("link", { name: "3 actions not reached" }).press("Enter");
  await page.getByRole("row", { name: '/shed click button "Tidy" and 2 more' }).waitFor();
});

test("nothing differs only if the comparison ran to its end and took some action", async ({ page, folder }) => {
  await open(page, folder, { same: true, changes: [] });
  await headingIs(page, "Nothing differs");
  await page.getByText("Nothing is known of the 3 actions not reached.").waitFor();
  expect(await seriousFaultsOf(page)).toEqual([]);
  for (const parts of [{ interrupted: true }, { compared: 0 }]) {
    await open(page, folder, { same: true, changes: [], ...parts });
    await headingIs(page, "No result");
  }
});

test.for([
  ["light", 1280],
  ["dark", 390],
])(
  "in %s at %i px no view is too wide, and axe finds nothing serious",
  async ([colorScheme, width], { page, folder }) => {
    await open(page, folder);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const name of ["Search", "Not reached", "Details", "Changes"]) {
      await page.getByRole("navigation", { name: "Report" }).getByRole("link", { name }).click();
      await page.locator("header [aria-current]", { hasText: name }).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
      expect(await seriousFaultsOf(page), name).toEqual([]);
    }
  },
);
