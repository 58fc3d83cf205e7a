import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const HIT = "onclick=\"this.title = 'hit'\"";

test.for([
  [`<button data-testid="save" ${HIT}>Save</button>`, 0, "page.getByTestId('save')"],
  [`<button ${HIT}>It's on</button>`, 0, "page.getByRole('button', { name: 'It\\'s on', exact: true })"],
  [
    `<ul><li>Tea <button>Drop</button><li>Jam <button ${HIT}>Drop</button></ul>`,
    1,
    "page.getByRole('listitem').filter({ hasText: 'Jam' }).getByRole('button', { name: 'Drop', exact: true })",
  ],
  [
    `<button>Go</button><button ${HIT}>Go</button>`,
    1,
    "page.locator('html > body:nth-child(2) > button:nth-child(2)')",
  ],
  [
    `<iframe title="Card" srcdoc="<button ${HIT.replaceAll('"', "&quot;")}>Pay</button>"></iframe>`,
    0,
    "page.getByTitle('Card', { exact: true }).contentFrame().getByRole('button', { name: 'Pay', exact: true })",
  ],
])("in %s, control %i is %s", async ([html, index, expected], { open, page }) => {
  const { observer, reading } = await open(html);
  const { locator, source } = await observer.locator(reading.elements[index].ref);
  expect(source).toBe(expected);
  await observer.close();
  await page.reload();
  await new Function("page", `return ${source}`)(page).click();
  expect(await locator.getAttribute("title")).toBe("hit");
});

test("a control in a closed root has no locator, and the error says why", async ({ open }) => {
  const { observer, refOf } = await open('<div><template shadowrootmode="closed"><button>Go</button></template></div>');
  await expect(observer.locator(await refOf("Go"))).rejects.toThrow(/closed shadow root/);
});
