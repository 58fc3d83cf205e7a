import fc from "fast-check";
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";
import { NO_LIMIT, RUNS } from "./random-page.js";

const reply = (ms, body = "") => `/reply?ms=${ms}&body=${encodeURIComponent(body)}`;
const add = (name) =>
  `document.body.append(Object.assign(document.createElement("div"), { textContent: "${name}", onclick() {} }))`;
const plain = (name) => `<div onclick="0">${name}</div>`;

/** Each is a way for a control that only a listener makes to come late. A number is a pause in the stream. */
const PARTS = {
  sheet: (name, ms) => [`<link rel="stylesheet" href="${reply(ms)}"><script>0</script>${plain(name)}`],
  script: (name, ms) => [`<script src="${reply(ms)}"></script>${plain(name)}`],
  deferred: (name, ms) => [`<script defer src="${reply(ms, add(name))}"></script>`],
  async: (name, ms) => [`<script async src="${reply(ms, add(name))}"></script>`],
  stream: (name, ms) => [ms, plain(name)],
  timer: (name, ms) => [`<script>addEventListener("load", () => setTimeout(() => ${add(name)}, ${ms}))</script>`],
  picture: (name, ms) => [`<img src="${reply(ms)}"><script>addEventListener("load", () => ${add(name)})</script>`],
  request: (name, ms) => [`<script>fetch("${reply(ms)}").then(() => ${add(name)})</script>`],
  frame: (name, ms) => [`<iframe src="${reply(ms, `<script src="${reply(ms)}"></script>${plain(name)}`)}"></iframe>`],
};

const streamed = (chunks) => async (_, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).write("<!doctype html><body>");
  for (const chunk of chunks) {
    if (typeof chunk === "string") response.write(chunk);
    else await new Promise((resume) => setTimeout(resume, chunk));
  }
  response.end();
};

test("for any timing of a load, the first reading equals a later one", { timeout: NO_LIMIT }, async ({
  page,
  site,
}) => {
  const part = fc.tuple(fc.constantFrom(...Object.keys(PARTS)), fc.constantFrom(0, 15, 50, 120));
  const observer = await observe(page);
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 3 }), async (parts) => {
      const names = parts.map((_, index) => `Bed ${index}`);
      await observer.goto(site.add(streamed(parts.flatMap(([way, ms], index) => PARTS[way](names[index], ms)))));
      const first = observer.recall();
      expect(labelsOf(first.elements).sort()).toEqual(names);
      await page.waitForLoadState("load");
      expect((await observer.read()).text).toBe(first.text);
    }),
    { ...RUNS, endOnFailure: !process.env.PAGEDELTA_SHRINK },
  );
});
