import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

/** The colour of one pixel, as the browser decodes it. */
const pixelOf = (page, { png }, x, y) =>
  page.evaluate(
    async ([base64, x, y]) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob()), -x, -y);
      return String(pen.getImageData(0, 0, 1, 1).data.slice(0, 3));
    },
    [png.toString("base64"), x, y],
  );

const PLACED = "position: absolute; left: 100px; top: 100px; width: 80px; height: 40px; border: 0; background: white";

test("marks are drawn around the controls in sight, also in a frame, and the page is left alone", async ({
  open,
  page,
  site,
}) => {
  const frame = site.crossSite(site.add(`<button style="${PLACED}">Pay</button>`));
  const { observer, refOf } =
    await open(`<input aria-label="Under" style="${PLACED}"><button style="${PLACED}">Go</button>
    <iframe src="${frame}" style="position: absolute; left: 400px; top: 0; border: 0"></iframe><a href="#" style="position: absolute; top: 3000px">Far</a>
    <script>let changes = 0; new MutationObserver(() => changes++).observe(document.documentElement, { subtree: true, attributes: true, childList: true })</script>`);
  await page.evaluate("changes = 0");
  const [plain, marked] = [await observer.screenshot(), await observer.screenshot({ marks: true })];
  expect(marked.marks).toEqual([await refOf("Go"), await refOf("Pay")]);
  for (const x of [100, 500]) {
    expect(await pixelOf(page, plain, x, 130)).toBe("255,255,255");
    expect(await pixelOf(page, marked, x, 130)).not.toBe("255,255,255");
  }
  expect(await page.evaluate("changes")).toBe(0);
});

test("a very long page is scaled and cut, and says so", async ({ open }) => {
  const { observer } = await open('<body style="margin: 0; height: 30000px">');
  expect(await observer.screenshot({ fullPage: true })).toMatchObject({
    width: 640,
    height: 2000,
    scale: 0.5,
    cut: 26_000,
  });
});

test("one control is pictured wherever it is, and a hidden one is refused", async ({ open, page }) => {
  const { observer, refOf } = await open(`<style>li a { display: none } li:hover a { display: inline }</style>
    <li>Tea <a href="#">Drop</a></li><button style="${PLACED}; top: 3000px; background: red" aria-label="Go"></button>`);
  const picture = await observer.screenshot({ ref: await refOf("Go") });
  expect([picture.width, picture.height, await pixelOf(page, picture, 40, 20)]).toEqual([80, 40, "255,0,0"]);
  await expect(observer.screenshot({ ref: await refOf("Drop") })).rejects.toThrow(/it is hidden or covered/);
});
