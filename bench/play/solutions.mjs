// Shows that each task can be done in the app's own pages, and that its check fails before and passes after.
import { launch } from "../../dist/index.js";
import { withApps } from "../apps/index.mjs";
import { TASKS } from "./tasks.mjs";

const link = (page, name) => page.getByRole("link", { name }).first().click();
const button = (page, name) => page.getByRole("button", { name }).first().click();
const numberAfter = async (page, words) => /\d+/.exec((await page.getByText(words).innerText()).split(words)[1])[0];
const untilPosted = (page, act) =>
  Promise.all([page.waitForResponse((response) => response.request().method() === "POST"), act()]);

async function search(page, box, words) {
  await page.locator(box).fill(words);
  await page.keyboard.press("Enter");
}

async function searchMail(page, words) {
  await page.locator("tr.message").first().waitFor();
  await search(page, "#mailsearchform", words);
  await page.getByText(/messages? found/).waitFor();
}

/** Each is given the page and the words that its task quotes, and returns the answer if there is one. */
const SOLUTIONS = {
  async "gitea-fact"(page, [title]) {
    for (const name of [/Issues\s+\d/, "Closed", title]) await link(page, name);
    return numberAfter(page.locator(".render-content"), "only lot");
  },
  async "gitea-filter"(page, names) {
    await link(page, /Issues\s+\d/);
    for (const [index, menu] of ["Label", "Milestone"].entries()) {
      await page.waitForLoadState();
      const dropdown = page.locator("#issue-filters .dropdown", { hasText: menu }).first();
      await dropdown.click();
      await dropdown.getByText(names[index]).click();
    }
    await page.waitForLoadState();
    return String(await page.locator("#issue-list a.index").allInnerTexts());
  },
  async "gitea-edit"(page, [label, title, milestone]) {
    await link(page, /Issues\s+\d/);
    await search(page, 'input[name="q"][type="search"]', title);
    await link(page, title);
    for (const [menu, name] of Object.entries({ labels: label, milestone })) {
      await page.waitForLoadState();
      const dropdown = page.locator(`.issue-sidebar-combo[data-update-url*="/${menu}"] .dropdown`);
      await dropdown.click();
      const reloaded = page.waitForEvent("load");
      await dropdown.getByText(name).click();
      if (menu === "labels") await page.locator("#issue-title-display h1").click();
      await reloaded;
    }
  },
  async "gitea-setting"(page) {
    await page.locator('overflow-menu a[href$="/settings"]').click();
    await page.locator('input[name="enable_wiki"]').uncheck();
    await untilPosted(page, () => button(page.locator('form:has([name="enable_wiki"])'), "Update Settings"));
  },
  async "mail-filter"(page) {
    await searchMail(page, "Seed lab");
    return String(await page.locator("tr.message.unread").count());
  },
  async "mail-fact"(page, [subject]) {
    await searchMail(page, subject);
    await link(page, subject);
    return numberAfter(page.frameLocator("#messagecontframe"), "quote reference");
  },
  async "mail-edit"(page, [subject]) {
    await link(page, subject);
    await page.locator("#markmessagemenulink").click();
    await untilPosted(page, () => page.locator("#markmessage-menu a.flag").click());
    await page.locator("#messagemenulink").click();
    await page.locator("#message-menu a.move").click();
    await untilPosted(page, () => page.locator("#folder-selector").getByText("Suppliers").click());
  },
  async "mail-setting"(page) {
    await button(page, "Settings");
    await page.waitForLoadState();
    await page.getByText("Mailbox View").click();
    const form = page.frameLocator("#preferences-frame");
    await form.getByLabel("Rows per page").fill("30");
    await untilPosted(page, () => button(form, "Save"));
  },
  async "wiki-fact"(page, _, text) {
    await link(page, "Stock list");
    await link(page.getByRole("row", { name: /supplier of (.*)\?/.exec(text)[1] }), /./);
    return numberAfter(page, "Our account number");
  },
  async "wiki-filter"(page, [group]) {
    for (const name of ["Admin", "User Manager"]) await link(page, name);
    await untilPosted(page, () => search(page, 'thead input[name="usergroups"]', group));
    await page.getByText(/ found\./).waitFor();
    return /of (\d+) found/.exec(await page.locator("#user__manager").innerText())[1];
  },
  async "wiki-edit"(page) {
    for (const name of ["Suppliers", "Moor Seeds", "Edit this page"]) await link(page, name);
    const editor = page.locator("#wiki__text");
    await editor.fill((await editor.inputValue()).replace("Tuesday", "Friday"));
    await button(page, "Save");
  },
  async "wiki-setting"(page) {
    for (const name of ["Admin", "Configuration Settings"]) await link(page, name);
    await page.locator("#config___recent").fill("35");
    await untilPosted(page, () => button(page, "Save"));
  },
};

async function verifyTask(browser, app, { name, text, isWon }) {
  const page = await browser.newPage({ storageState: await app.signIn() });
  page.setDefaultTimeout(10_000);
  await page.goto(app.url);
  const failsBefore = !(await isWon(app, "")) && !(await isWon(app, "0"));
  const quoted = [...text.matchAll(/"([^"]*)"/g)].map(([, words]) => words);
  const answer = (await SOLUTIONS[name](page, quoted, text)) ?? "";
  const passesAfter = await isWon(app, answer);
  await page.close();
  console.log(`${name}: ${failsBefore ? "fails" : "PASSES"} before, ${passesAfter ? "passes" : "FAILS"} after`);
  if (!failsBefore || !passesAfter) process.exitCode = 1;
}

/** Verifies the tasks whose names hold `part`. */
export const verify = (part = "") =>
  withApps(async (apps) => {
    const browser = await launch();
    try {
      for (const app of apps)
        for (const task of TASKS)
          if (task.app === app.name && task.name.includes(part)) await verifyTask(browser, app, task);
    } finally {
      await browser.close();
    }
  });
