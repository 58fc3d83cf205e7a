import { expect } from "vitest";
import { test } from "../support/browser.js";

test.for([
  ["begin with the same words", (name) => `<b>Your weekly report is ready to view</b> <i>${name}</i>`],
  ["hold only fields", (name) => `<input aria-label="Name" value="${name}">`],
])("where rows %s, a ref does not pass to the row that moves up", async ([, content], { open, page }) => {
  const row = (name) => `<li><span>${content(name)}</span><button>Drop</button>`;
  const { observer, reading } = await open(`<ul>${row("Sales")}${row("Stock")}</ul>`);
  await page.evaluate(() => {
    const [first, second] = document.querySelectorAll("li");
    first.firstChild.replaceWith(second.firstChild);
    second.remove();
  });
  const { ref } = reading.elements.find(({ label }) => label === "Drop");
  await expect(observer.act({ action: "click", ref })).rejects.toMatchObject({ code: "stale-ref" });
});

test("filling an empty row of fields changes no ref", async ({ open }) => {
  const { observer, reading } = await open(
    `<ul>${'<li><input aria-label="Name"><button>Drop</button>'.repeat(2)}</ul>`,
  );
  const { diff } = await observer.act({ action: "fill", ref: reading.elements[0].ref, value: "Ann" });
  expect(diff).toMatchObject({ added: [], removed: [] });
});
