import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { launch, observe } from "../../src/index.ts";
import { test } from "../support/users-browser.js";

const EVENTUALLY = { timeout: 60_000 };

const eventually = (check) => vi.waitFor(check, EVENTUALLY);

async function attachTo({ cdpUrl }) {
  const browser = await launch({ cdpUrl });
  onTestFinished(() => browser.close());
  return { browser, context: browser.contexts()[0] };
}

const tabAt = (context, url) =>
  eventually(() => context.pages().find((page) => page.url() === url) ?? expect.unreachable());

const fileAt = (site, name) =>
  site.add((_, response) =>
    response.writeHead(200, { "content-disposition": `attachment; filename=${name}` }).end(name),
  );

/** A page that runs each script that `run` hands it through the server, with no protocol in between. */
function remotePage(site, html = "") {
  const waiting = [];
  const results = [];
  const next = site.add((request, response) => {
    results.push(new URL(request.url, site.origin).searchParams.get("result"));
    waiting.push(response);
  });
  const loop = `for (let result; ; ) result = eval(await (await fetch("${next}?result=" + result)).text());`;
  const ready = () => eventually(() => expect(waiting).toHaveLength(1));
  const start = async (script) => {
    await ready();
    waiting.pop().end(script);
  };
  const result = () => ready().then(() => results.at(-1));
  const run = (script) => start(script).then(result);
  return { url: site.add(`${html}<script type="module">${loop}</script>`), ready, start, result, run };
}

test("the user's download stays in their folder, and ours can be saved", async ({ users, site, folder }) => {
  const { browser, context } = await attachTo(users);
  await users.open(fileAt(site, "theirs.csv"));
  const page = await context.newPage();
  await page.goto(site.add(`<a href="${fileAt(site, "ours.csv")}">Export</a>`));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("a")]);
  await download.saveAs(join(folder, "saved.csv"));
  await eventually(() => expect(readdirSync(users.downloads)).toContain("theirs.csv"));
  await browser.close();
  expect(readFileSync(join(folder, "saved.csv"), "utf8")).toBe("ours.csv");
  expect(readFileSync(join(users.downloads, "theirs.csv"), "utf8")).toBe("theirs.csv");
});

test("a dialog in the user's tab is theirs, unless our action opened it", async ({ users, site }) => {
  const theirs = remotePage(site, `<button onclick="confirm('Ours?')">Ask</button>`);
  await users.open(theirs.url);
  await theirs.ready();
  const { context } = await attachTo(users);
  const page = await tabAt(context, theirs.url);
  const observer = await observe(page);
  await observer.read();
  expect((await observer.act({ action: "click", text: "Ask" })).dialogs).toMatchObject([{ answer: "dismissed" }]);

  // A session of its own stands in for the user, and no Playwright listener is added.
  const user = await context.newCDPSession(page);
  await user.send("Page.enable");
  const opened = new Promise((resolve) => user.once("Page.javascriptDialogOpening", resolve));
  await theirs.start("confirm('Theirs?')");
  await opened;
  await observer.close();
  expect(await (await context.newPage()).evaluate("confirm('Nobody listens')")).toBe(false);
  await user.send("Page.handleJavaScriptDialog", { accept: true });
  expect(await theirs.result()).toBe("true");
});

test("a tab in the background stays hidden until it is driven", async ({ users, site }) => {
  const theirs = remotePage(site, "<button>Go</button>");
  await users.open(theirs.url);
  await theirs.ready();
  const { context } = await attachTo(users);
  const page = await tabAt(context, theirs.url);
  await theirs.run("console.log(document.body)");
  await context.newPage();
  await eventually(async () => expect(await theirs.run("document.visibilityState")).toBe("hidden"));
  await page.click("button");
  expect(await theirs.run("document.visibilityState")).toBe("visible");
});

test("a tab that is stuck does not block attaching", async ({ users, site }) => {
  let isStuck = false;
  const held = site.add(() => (isStuck = true));
  await users.open(
    site.add(`<script>const x = new XMLHttpRequest(); x.open("GET", "${held}", false); x.send()</script>`),
  );
  await eventually(() => expect(isStuck).toBe(true));
  const page = await (await attachTo(users)).context.newPage();
  await page.goto(site.add("<title>Free</title>"));
  expect(await page.title()).toBe("Free");
});

test("a session closes neither a pop-up of the user's tab, nor their unsaved text", async ({ users, site, shell }) => {
  const popup = site.add("Help");
  const guard = "<script>onbeforeunload = (event) => event.preventDefault()</script>";
  const theirs = remotePage(site, `<a href="${popup}" target="_blank">Help</a>${guard}`);
  await users.open(theirs.url);
  await theirs.ready();
  const ours = site.add(`<a href="${fileAt(site, "list.csv")}">Export</a>`);
  await shell.ask("open", ours, "--cdp", users.cdpUrl);
  const told = [await shell.ask("click", "Export")];
  await eventually(async () => {
    told.push(await shell.ask("changes"));
    expect(told.join()).toContain("saved the download");
  });
  const { id } = await eventually(
    async () => (await shell.json("tabs")).tabs.find(({ url }) => url === theirs.url) ?? expect.unreachable(),
  );
  await shell.ask("tabs", "select", id);
  await shell.ask("read");
  await shell.ask("click", "Help");
  expect((await shell.run("tabs", "close", id)).stderr).toContain("warns of unsaved changes");
  await shell.ask("close");
  await eventually(async () => expect(await users.urls()).not.toContain(ours));
  expect(await users.urls()).toEqual(expect.arrayContaining([theirs.url, popup]));
});
