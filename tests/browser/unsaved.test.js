import { expect } from "vitest";
import { test } from "../support/browser.js";

const GUARDED = `<input aria-label="Note"><script>onbeforeunload = (event) => event.preventDefault()</script>
  <a href="/reply?body=Away">Link</a> <form action="/reply"><button>Form</button></form>
  <button onclick="location.reload()">Reload</button> <button onclick="history.back()">Back</button>`;

async function draft(open, options) {
  const opened = await open(GUARDED, options);
  await opened.click("Note");
  await opened.act("fill", "Note", "draft");
  return opened;
}

test("a click that would leave keeps unsaved text and says so, unless its step accepts dialogs", async ({
  open,
  page,
}) => {
  const { click, observer } = await draft(open);
  for (const label of ["Link", "Form", "Reload", "Back"]) {
    const { text } = await click(label);
    expect(text + (await observer.changes()).text, label).toContain("beforeunload dialog, dismissed");
    expect(await page.inputValue("input"), label).toBe("draft");
  }
  expect((await click("Link", { dialogs: "accept" })).url).toContain("Away");
});

test.for([undefined, "dismiss"])("goto gets away with dialogs: %s, and says so", async (dialogs, { open, site }) => {
  const { observer } = await draft(open, { dialogs });
  const { url, text } = await observer.goto(`${site.origin}/reply?body=Away`);
  expect(url).toContain("Away");
  expect(text).toContain("the page was left, although it warned of unsaved changes");
});

test("Playwright's own goto gets away from an observed page", async ({ open, page, site }) => {
  const { click } = await draft(open);
  await click("Link");
  await page.goto(`${site.origin}/reply?body=Away`);
  expect(page.url()).toContain("Away");
});
