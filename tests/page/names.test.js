import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect } from "vitest";
import { test } from "../support/browser.js";

const FOLDER = new URL("../../../shared/data/accname/", import.meta.url);

/** By their names in the suite. One that is mended must leave this list. */
const KNOWN_WRONG = [
  "Hidden button's label should be the empty string",
  "heading with link referencing image using aria-labelledby, that in turn references text element via aria-labelledby",
  "heading with link referencing image using aria-labelledby, that in turn references itself and another element via aria-labelledby",
  ...["span[role=button]", "div[role=heading]", "button", "heading", "link"].map(
    (element) => `${element} with text node, with leading/trailing non-breaking space`,
  ),
];

test("the accessible names in the web platform's tests are right, but for those listed", async ({
  page,
  site,
  skip,
  annotate,
}) => {
  skip(!existsSync(FOLDER), "../shared/data/accname is absent");
  // Most of these elements are no controls, so the probe's naming code is asked directly.
  const contents = `import { rawNameOf } from "./describe/name.ts"; import { roleOf } from "./describe/role.ts";
    window.nameOf = (element) => rawNameOf(element, roleOf(element, element.localName));`;
  const resolveDir = fileURLToPath(new URL("../../src/page", import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
  const names = [];
  for (const file of readdirSync(FOLDER)
    .filter((name) => name.endsWith(".html"))
    .sort()) {
    await page.goto(site.add(readFileSync(new URL(file, FOLDER), "utf8")));
    await page.evaluate(outputFiles[0].text);
    const named = (all) =>
      all.map(({ dataset }, at) => [dataset.testname, window.nameOf(all[at]), dataset.expectedlabel]);
    names.push(...(await page.$$eval("[data-expectedlabel]", named)));
  }
  // The suite's own harness collapses ASCII white space, and no other.
  const wrong = names.filter(
    ([, name, expected]) => name.replace(/[\t\n\f\r ]+/g, " ").replace(/^ | $/g, "") !== expected,
  );
  await annotate(`${names.length - wrong.length} of ${names.length} names are right`);
  expect(names).toHaveLength(372);
  expect(
    wrong.map(([test]) => test),
    JSON.stringify(wrong, null, 1),
  ).toEqual(KNOWN_WRONG);
});
