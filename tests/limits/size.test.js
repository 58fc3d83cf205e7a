import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";

const nested = (depth) => `<main></main><script>
  let at = document.querySelector("main");
  for (let n = 0; n < ${depth}; n++) at = at.appendChild(document.createElement("div"));
  at.innerHTML = "<div id='host'></div>";
  host.attachShadow({ mode: "closed" }).innerHTML = "<button onclick='this.after(\\"Reached\\")'>Deep</button>"</script>`;

test("a control 1,490 deep, in a closed root, is read and clicked", async ({ open }) => {
  const { act } = await open(nested(1490));
  expect((await act("click", "Deep")).text).toContain("Reached");
});

test("1,400 levels that each have text are read, searched and changed", async ({ open, page }) => {
  const { observer, reading } = await open(`<main></main><script>
    let at = document.querySelector("main");
    for (let n = 0; n < 1400; n++) (at = at.appendChild(document.createElement("div"))).append("Level " + n)</script>`);
  expect(reading.text).toContain("Level 1399");
  expect((await observer.find({ text: "Level 1399" })).matches).toBe(1);
  await page.evaluate("at.append(' is the last')");
  expect((await observer.changes()).text).toContain("Level 1399 is the last");
});

test("200 frames are read, and a change in the last is found", async ({ open, page }) => {
  const frames = Array.from({ length: 200 }, (_, n) => `<iframe srcdoc="<button>Bed ${n}</button>"></iframe>`);
  const { observer, reading } = await open(frames.join(""), { timeout: 120_000 });
  expect(new Set(labelsOf(reading.elements)).size).toBe(200);
  await page.evaluate(() => window[199].document.body.insertAdjacentHTML("beforeend", "<button>New</button>"));
  expect(labelsOf((await observer.changes()).diff.added)).toEqual(["New"]);
}, 300_000);

test.for([
  ["200000 elements", `<script>document.write("<i></i>".repeat(200_001))</script>`],
  ["1500 levels of nesting", nested(1600)],
  ["500 frames", `<script>document.write('<iframe loading="lazy" src="/reply"></iframe>'.repeat(501))</script>`],
  [
    "20000000 characters",
    `<div style="content-visibility: auto; margin-top: 9000px"></div><script>document.querySelector("div").append("word ".repeat(4_000_100))</script>`,
  ],
])(
  "a page with more than %s is refused with that limit, and is read once it has shrunk",
  { timeout: 300_000 },
  async ([limit, html], { page, site }) => {
    await page.goto(site.add(html), { waitUntil: "domcontentloaded", timeout: 0 });
    const observer = await observe(page, { timeout: 120_000 });
    await expect(observer.read()).rejects.toMatchObject({
      code: "too-large",
      message: expect.stringContaining(`more than ${limit}`),
    });
    await page.evaluate(() => (document.body.innerHTML = "<button>Small</button>"));
    expect(labelsOf((await observer.read()).elements)).toEqual(["Small"]);
  },
);

test("inert elements, which no walk enters, do not count towards the limit", async ({ open }) => {
  const inert = `<div inert><script>document.write("<i></i>".repeat(200_001))</script></div>`;
  const { reading } = await open(`<button>Small</button>${inert}`, { timeout: 120_000 });
  expect(labelsOf(reading.elements)).toEqual(["Small"]);
}, 300_000);
