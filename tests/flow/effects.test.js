import { expect } from "vitest";
import { FlowRecorder, replay } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";

/** Records steps on a page. What it gives replays them with some `[old, new]` edits to that page. */
async function recorded({ page, site }, html, steps) {
  let edits = [];
  const serve = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(edits.reduce((text, edit) => text.replaceAll(...edit), html));
  for (const id of [11, 12]) site.add("Done", `/users/${id}`);
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await observer.goto(site.add(serve));
  for (const step of steps) await observer.act(typeof step === "function" ? step(observer.items()) : step);
  return (changes, mode = undefined) => {
    edits = changes;
    return replay(recorder.flow(), { browser: page.context().browser(), timeout: 1000, mode });
  };
}

const click = (query) => ({ action: "click", query });
const second = (label) => (items) => ({
  action: "click",
  ref: items.filter(({ text }) => text === label)[1].control.ref,
});
const actualOf = ({ failure }) => failure?.differences[0].actual;

test("a row is known by its checkbox's label, and a filter in the fragment by the rows that go", async ({
  page,
  site,
}) => {
  const row = (name) =>
    `<li id=${name}><label><input type=checkbox>${name}</label> <button onclick="parentNode.remove()">Delete</button>`;
  const html = `<ul>${["Dog", "Rent", "Bins"].map(row).join("")}</ul><a href="#/open" onclick="Dog.hidden = true">Open</a>`;
  const again = await recorded({ page, site }, html, [second("Delete"), click("Open")]);
  expect(actualOf(await again([["<ul>", `<ul>${row("Tax")}`]]))).toBeUndefined();
  expect(actualOf(await again([["Dog.hidden = true", ""]]))).toBe("it is still there");
});

test("what a modal's last step did is told against the page beneath it", async ({ page, site }) => {
  const html = `<table>${["Ann", "Bob"].map((name) => `<tr id=${name}><td>${name}<td><button onclick="ask.showModal()">Delete</button>`).join("")}</table>
    <dialog id=ask><button onclick="fetch('/users/12', { method: 'POST' }); Bob.remove(); ask.close()">Confirm</button></dialog>`;
  const again = await recorded({ page, site }, html, [second("Delete"), click("Confirm")]);
  expect(actualOf(await again([["Ann", "Zed"]]))).toBeUndefined();
  expect(actualOf(await again([["Bob.remove();", ""]]))).toBe("it is still there");
  expect(actualOf(await again([["/12", "/11"]]))).toBe("it was not sent");
  expect(actualOf(await again([["Bob.remove();", "fetch('/users/12', { method: 'POST' }); Bob.remove();"]]))).toBe(
    "it was sent 2 times",
  );
});

test("a date that the flow typed is no noise, and other words are told and not learnt", async ({ page, site }) => {
  const html = `<input aria-label=Day id=day><p id=said></p><p id=code></p>
    <button onclick="said.textContent = 'Booked for ' + day.value + ' at 10:30'; code.textContent = 'Reference LW7GD5, sent 2031-01-04'">Book</button>`;
  const again = await recorded({ page, site }, html, [
    { action: "fill", query: "Day", value: "2031-03-05" },
    click("Book"),
  ]);
  expect(
    actualOf(
      await again([
        ["LW7GD5", "KQWZRT"],
        ["01-04", "02-09"],
      ]),
    ),
  ).toBeUndefined();
  expect(actualOf(await again([["day.value", "'1970-01-01'"]]))).toBe("| Booked for 1970-01-01 at 10:30");
  expect(actualOf(await again([["2031-01-04", "Invalid Date"]]))).toBe("| Reference LW7GD5, sent Invalid Date");
  expect(actualOf(await again([["'Booked", "'Not booked"]], "learn"))).toMatch(/^\| Not booked.*does not vary/);
});
