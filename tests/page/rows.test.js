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

const INBOX = `<style>.size, tr:hover .date { display: none } tr:hover .size { display: inline }
  tr:hover .flag::before { content: "\\f024" }</style><table>${["Seeds", "Pots", "Twine"]
    .map(
      (subject, n) => `<tr><td><button>Open</button> ${subject}
        <td><span class="date">2031-04-0${n + 1}</span><span class="size">${n + 200} KB</span>
        <td width="40"><span class="flag" role="button" title="Flag" onclick="document.title = '${subject}'"></span>`,
    )
    .join("")}</table>`;

test("a row that swaps its text under the pointer keeps its refs", async ({ open }) => {
  const { observer, reading } = await open(INBOX);
  for (const { ref } of reading.elements.filter(({ label }) => label === "Open")) {
    const { diff, text } = await observer.act({ action: "hover", ref });
    expect(text).toContain("KB");
    expect(diff).toMatchObject({ added: [], removed: [] });
  }
});

test("an icon that has a size only under the pointer is clicked", async ({ open, page }) => {
  const { observer, reading } = await open(INBOX);
  await observer.act({ action: "click", ref: reading.elements.filter(({ label }) => label === "Flag")[1].ref });
  expect(await page.title()).toBe("Pots");
});

test("a row that is reused under the pointer loses its refs, though a hover rule names its number", async ({
  open,
  page,
}) => {
  const row = (number) => `<li>Invoice <b>${number}</b> <button>Drop</button>`;
  const { observer, reading } = await open(
    `<style>b, b:hover { display: inline-block }</style><ul>${row(1042)}${row(1077)}</ul>`,
  );
  const [{ ref }] = reading.elements;
  await observer.act({ action: "hover", ref });
  await page.evaluate(() => document.querySelector("b").replaceChildren("1043"));
  await expect(observer.act({ action: "click", ref })).rejects.toMatchObject({ code: "stale-ref" });
});
