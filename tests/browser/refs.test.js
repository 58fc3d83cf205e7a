// A ref lives for as long as its control is the same to a person, and no longer.
import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const table = (...rows) =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join("")}<td><button>Go</button>`).join("")}</table>`;
const cells = (...texts) =>
  `${JSON.stringify(texts)}.forEach((text, at) => (document.querySelector("tr").cells[at].textContent = text))`;
const card = (name) => `<div class="card"><b>${name}</b><button id="go-${name}">Go</button></div>`;

async function survives({ open, page }, html, script) {
  const { observer, reading } = await open(html);
  await page.evaluate(script);
  return observer.act({ action: "click", ref: reading.elements[0].ref }).then(
    () => true,
    ({ code }) => (code === "stale-ref" ? false : code),
  );
}

test.for([
  ["its badge changes", '<a href="#">Inbox <span id="n">19</span></a>', "n.textContent = 18"],
  ["its badge goes", '<button>Alerts for you <span id="n" class="badge">1</span></button>', "n.remove()"],
  ["its count in brackets changes", '<button id="b">Show more (12)</button>', "b.textContent = 'Show more (7)'"],
  ["the count beside it changes", '<ul><li><a href="#">Sent</a> <i id="n">2</i></ul>', "n.textContent = 3"],
  ["a word in its row changes", table(["Leek", "Open"]), cells("Leek", "Packed")],
  ["the price of its order changes", table(["1001", "Leek", "$20"]), cells("1001", "Leeks", "$25")],
  ["a count in its row changes", table(["Leek", "3 left"], ["Kale", "9 left"]), cells("Leek", "2 left")],
  ["a namesake comes", card("Leek"), `document.body.insertAdjacentHTML("beforeend", '${card("Kale")}')`],
  ["it is drawn anew with a namesake", card("Leek"), `document.body.innerHTML = '${card("Kale")}${card("Leek")}'`],
  ["it is drawn anew without its namesake", card("Leek") + card("Kale"), `document.body.innerHTML = '${card("Leek")}'`],
])("a control keeps its ref when %s", async ([, html, script], { open, page }) => {
  expect(await survives({ open, page }, html, script)).toBe(true);
});

test.for([
  ["the number in its label", '<button id="b">Pay invoice 7</button>', "b.textContent = 'Pay invoice 8'"],
  ["its order number", table(["Leek farm", "1001"], ["Kale farm", "1002"]), cells("Leek farm", "2001")],
  ["a short order number", table(["17", "Leek farm"]), cells("18", "Leek farm")],
  ["its price alone", table(["Leek farm", "$20"]), cells("Leek farm", "$900")],
  ["its date", table(["Rent", "3 May"]), cells("Rent", "4 June")],
  ["the name after its rank", table(["1", "Leek"], ["2", "Kale"]), cells("1", "Pea")],
  [
    "a number far along its row",
    table(["The old farm by the long river", "1001"]),
    cells("The old farm by the long river", "1002"),
  ],
])("a control loses its ref when %s is another", async ([, html, script], { open, page }) => {
  expect(await survives({ open, page }, html, script)).toBe(false);
});

test("a row's own stepper changes its quantity and its total, and keeps its ref through a re-render", async ({
  open,
  page,
}) => {
  const { observer, reading } = await open(`<ul id="list"></ul><script>let n = 1;
    const draw = () => (list.innerHTML = "<li><b>Tea</b> <i>" + n + "</i> <i>$" + n * 4 + "</i> <button onclick='n++; draw()'>More</button>"); draw()</script>`);
  for (const _ of [1, 2]) await observer.act({ action: "click", ref: reading.elements[0].ref });
  expect(await page.evaluate("n")).toBe(3);
});

test("a row's own button does not keep its ref for the next record", async ({ open }) => {
  const { observer, reading } = await open(
    `<ul><li><b id="n">1001</b> Leek farm <button onclick="n.textContent++">Refund</button></ul>`,
  );
  const { diff } = await observer.act({ action: "click", ref: reading.elements[0].ref });
  expect(diff.removed).toEqual(reading.elements);
});

const OPTIONS = '<div role="option">Small</div><div role="option">Large</div>';
const PLAIN = "<div><div onclick=0>Small</div><div onclick=0>Large</div></div>";

test.for([
  [
    "one list serves both",
    "list.hidden = false; ariaExpanded = true",
    `<div id="list" role="listbox" hidden>${OPTIONS}</div>`,
  ],
  ["each draws its list in one portal", `portal.innerHTML = '${OPTIONS}'`, '<div id="portal"></div>'],
  [
    "each draws a plain list of its own",
    `window.last?.remove(); insertAdjacentHTML('afterend', '${PLAIN}'); last = nextSibling`,
    "",
  ],
])("the options of one dropdown do not pass to the next, where %s", async ([, script, rest], { open }) => {
  const box = (name) =>
    `<div><div role="combobox" aria-label="${name}" onclick="${script.replaceAll('"', "&quot;")}">Any</div></div>`;
  const { observer, click } = await open(box("Pot") + box("Bag") + rest);
  const { ref } = (await click("Pot")).diff.added[0];
  await click("Bag");
  await expect(observer.act({ action: "click", ref })).rejects.toMatchObject({ code: "stale-ref" });
});

test("the cross of a closed dialog does not pass to a toast", async ({ open }) => {
  const { observer, reading } = await open(`<div class="modal"><button onclick="shut(this)">x</button></div><script>
    const shut = (button) => (button.parentNode.outerHTML = '<div class="toast"><button>x</button></div>')</script>`);
  const { diff } = await observer.act({ action: "click", ref: reading.elements[0].ref });
  expect([diff.removed, diff.added.length]).toEqual([reading.elements, 1]);
});

test("a ref never means the fields of two rows", async ({ open }) => {
  const row = '<tr><td><input aria-label="Item"><td><button onclick="this.closest(`tr`).remove()">Drop</button>';
  const { observer, reading, click } = await open(
    `<table><tbody id="body">${row}${row}</table><button onclick='body.insertAdjacentHTML("beforeend", ${JSON.stringify(row)})'>Add</button>`,
  );
  const [field, drop] = reading.elements;
  await observer.act({ action: "fill", ref: field.ref, value: "Twine" });
  await observer.act({ action: "click", ref: drop.ref });
  const { added } = (await click("Add")).diff;
  expect(added).toHaveLength(2);
  expect(added.filter(({ ref }) => ref === field.ref || ref === drop.ref)).toEqual([]);
});

test("a day of a calendar does not pass to the next month", async ({ open, page }) => {
  const week = (...days) => `<table><tr>${days.map((day) => `<td><a href="#">${day}</a>`).join("")}</table>`;
  expect(await survives({ open, page }, week(5, 6, 7), `document.body.innerHTML = '${week(3, 4, 5)}'`)).toBe(false);
});

test("a ref dies when every row gets another name, though the first column stays", async ({ open, page }) => {
  const rename = `["Oats", "Rye"].forEach((name, at) => (document.querySelector("table").rows[at].cells[1].textContent = name))`;
  expect(await survives({ open, page }, table(["Bed", "Leek"], ["Pot", "Kale"]), rename)).toBe(false);
});

test("in plain rows of fields, a button's ref follows what was typed", async ({ open, page }) => {
  const row = (name) => `<div class="guest"><input value="${name}"><button>Drop</button></div>`;
  const { observer, reading } = await open(`<h2>Guests</h2>${["Ann", "Bob", "Cy"].map(row).join("")}`);
  const [ann, bob] = reading.elements.filter(({ label }) => label === "Drop");
  await page.evaluate(() => {
    const [first, second, third] = document.querySelectorAll("input");
    [first.value, second.value] = ["Bob", "Cy"];
    third.parentNode.remove();
  });
  await observer.changes();
  const { text } = observer.recall();
  expect(text).not.toContain(ann.ref);
  expect(text).toContain(`[${bob.ref}] button "Drop" for "Bob"`);
});

test("a pane's button is refused once if the pane shows another record than was told", async ({ open, page }) => {
  const { observer, act } = await open('<h2>Invoice <span id="n">1001</span></h2><button>Approve</button>');
  await page.evaluate("n.textContent = 2001");
  await expect(act("click", "Approve")).rejects.toThrow(/now stands under "Invoice 2001"/);
  await observer.changes();
  expect((await act("click", "Approve")).settled).toBe(true);
});
