import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { expectOneError } from "../support/command.js";
import { test } from "../support/users-browser.js";

test.override({ hasWindows: true });

/** A second connection plays the person, since input over the protocol is trusted. */
async function personAt({ cdpUrl }) {
  const browser = await chromium.connectOverCDP(cdpUrl, { noDefaults: true });
  onTestFinished(() => browser.close());
  const titled = async (title) => {
    const pages = browser.contexts().flatMap((context) => context.pages());
    const titles = await Promise.all(pages.map((page) => page.title().catch(() => "")));
    return pages[titles.indexOf(title)];
  };
  const find = (title) => vi.waitFor(async () => (await titled(title)) ?? expect.unreachable(), { timeout: 60_000 });
  return { find, request: () => find("pagedelta: your turn") };
}

test("the agent hears what the person did and what changed, and nothing that they typed", async ({
  users,
  site,
  serve,
}) => {
  const { client, ask, call } = await serve("--attach-to", users.profile);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("handover");
  const popup = site.add(
    `<title>Bank</title><input aria-label="Word"><button onclick="opener.result.append(' ' + document.querySelector('input').value)">Send</button>`,
  );
  const frame = site.crossSite(site.add('<label><input type="checkbox">I am human</label>'));
  const boxes = [1, 2, 3, 4].map((n) => `<input aria-label="Digit ${n}" oninput="this.nextSibling.focus()">`).join("");
  const url = site.add(`<title>Pay</title><iframe src="${frame}"></iframe><input id="code" aria-label="Six digits">
    <input aria-label="Month"><input aria-label="Back of card"><input type="password" id="word" aria-label="Password">${boxes}<a href="${popup}" target="_blank" rel="opener">Bank</a>
    <button onclick="if (confirm('Sure?')) result.append('Paid with ' + code.value + ' ' + word.value)">Pay</button><p id="result"></p>`);
  await ask("navigate", { url });
  const person = await personAt(users);
  const page = await person.find("Pay");
  const html = await page.content();

  expect(await call("handover", { text: "Pay <b>now</b>", timeout: 0 })).toMatchObject({
    isError: true,
    text: expect.stringContaining("keep waiting"),
  });
  const request = await person.request();
  expect(await request.innerText("p")).toBe("Pay <b>now</b>");
  expect(await page.content()).toBe(html);
  await page.frameLocator("iframe").getByRole("checkbox").click();
  const typed = { "Six digits": "904417", Month: "K9", "Back of card": "Q7X", Password: "hunter", "Digit 1": "WXYZ" };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).pressSequentially(text);
  expect((await call("read_page")).text).toContain("The person has the browser");
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button").click();
  await page.getByRole("link").click();
  const bank = await person.find("Bank");
  await bank.waitForFunction(() => Object.keys(window).some((name) => name.endsWith("_listen")));
  await bank.getByLabel("Word").pressSequentially("marmalade");
  await bank.getByRole("button").click();
  const waiting = ask("handover");
  await request.getByRole("button").dispatchEvent("click");

  const told = await waiting;
  expect(told).toMatch(
    /pressed Done.*check checkbox "I am human".*fill textbox "Six digits".*click button "Pay"\n {2}accept the confirm dialog.*click button "Send".*Paid with \*{8} \*{8} \*{8}/s,
  );
  const all = [told, await ask("read_page"), await ask("read_page", { tabId: "t3" })].join("\n");
  expect(all).not.toMatch(/904417|K9|Q7X|hunter|marmalade|"[WXYZ]"/);
  await vi.waitFor(() => expect(request.isClosed()).toBe(true));
  page.removeAllListeners("dialog").on("dialog", () => {});
  expect(await ask("interact", { query: "Pay" })).toMatch(/^click button "Pay"(?!.*error).*dismissed/s);
});

test("a handover ends when its words appear, when the person refuses, or when it is cancelled", async ({
  users,
  site,
  shell,
}) => {
  const url = site.add(`<title>Gate</title><a href="${site.add("Welcome")}">Enter</a>`);
  await shell.ask("open", url, "--attach-to", users.profile);
  const person = await personAt(users);
  expectOneError(await shell.run("handover", "Go in", "--until", "Enter"), /already/, 2);
  const entering = shell.ask("handover", "Go", "in", "--until", "Welcome");
  await person.request();
  await (await person.find("Gate")).click("a");
  expect(await entering).toMatch(/words have appeared.*click link "Enter".*Welcome/s);

  const refusing = shell.run("handover", "Again");
  await (await person.request()).close();
  expect(await refusing).toMatchObject({ status: 1, stdout: expect.stringContaining("without pressing Done") });
  expectOneError(await shell.run("handover", "Once more", "--timeout", "0"), /keep waiting/);
  expect(await shell.ask("handover", "--cancel")).toContain("cancelled");
  expect(await shell.ask("read")).toContain("Welcome");
});

test("a code in boxes is masked where the page repeats it apart, and an earlier step keeps its values", async ({
  users,
  site,
  serve,
  folder,
}) => {
  const { ask, call } = await serve("--attach-to", users.profile);
  const boxes = '<input aria-label="Digit" maxlength="1" oninput="this.nextSibling.focus()">'.repeat(6);
  const html = `<title>Code</title><button onclick="fetch('/reply', { method: 'POST', body: new URLSearchParams('beds=27') })">Sow</button>
    <input aria-label="Day"><form>${boxes}<button type="button">Check</button></form><div id="echo"></div><script>
    document.forms[0].onclick = ({ target }) => {
      const digits = [...target.form].map(({ value }) => value).filter(Boolean);
      echo.innerHTML = "<p>Got " + digits.join(" ") + "<p>Got " + digits.join("").replace(/.../, "$&-") + "</p>"
        + digits.map((digit) => "<div>" + digit + "</div>").join("") + "<p>End";
    }</script>`;
  await ask("navigate", { url: site.add(html) });
  await ask("interact", { query: "Sow" });
  await call("handover", { text: "Enter the code", timeout: 0 });
  const page = await (await personAt(users)).find("Code");
  await page.getByLabel("Day").pressSequentially("27");
  await page.getByLabel("Digit").first().pressSequentially("904518");
  await page.getByText("Check").click();
  const told = [await ask("handover", { cancel: true }), await ask("read_page")].join("\n");
  expect(told).toContain("Got ********");
  expect(told).not.toMatch(/9\D*0\D*4\D*5\D*1\D*8/);
  await ask("flow", { action: "save", path: "sow.json" });
  expect(readFileSync(join(folder, "sow.json"), "utf8")).toMatch(/"beds": ?"27"/);
});

test("no trace holds what a person types", async ({ users, site, serve }) => {
  // A locale gives the session a context of its own, which it may trace.
  const { ask, call } = await serve("--attach-to", users.profile, "--locale", "de", "--tools", "trace");
  await ask("navigate", { url: site.add('<title>Desk</title><input aria-label="Word">') });
  await ask("trace", { action: "start" });
  expect((await call("handover", { text: "Sign in", timeout: 0 })).text).toContain("Stop the trace first");
  await ask("trace", { action: "stop" });
  await call("handover", { text: "Sign in", timeout: 0 });
  await (await (await personAt(users)).find("Desk")).getByLabel("Word").pressSequentially("kale");
  await ask("handover", { cancel: true });
  expect((await call("trace", { action: "start" })).text).toContain("A person has typed");
});

test("with no window, MCP lists no handover and the shell refuses it", async ({ serve, shell }) => {
  expect((await (await serve()).client.listTools()).tools.map(({ name }) => name)).not.toContain("handover");
  await shell.begin(["open", "about:blank"], { CHROME_PATH: process.env.PAGEDELTA_HEADLESS_SHELL }).ended;
  expectOneError(await shell.run("handover", "Sign in"), /no window.*--headed/);
});
