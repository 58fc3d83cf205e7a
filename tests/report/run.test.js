import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { runReportOf } from "../../src/report/run.ts";
import { seriousFaultsOf } from "../support/axe.js";
import { test } from "../support/browser.js";
import { largeResult } from "../support/large-result.js";
import { startSite } from "../support/site.js";

const out = mkdtempSync(join(tmpdir(), "pagedelta-"));
const [REAL, LARGE] = ["report.html", "large.html"].map((name) => pathToFileURL(join(out, name)).href);
const HOSTILE = "</script><img src=x onerror=alert(1)>";
const post = (label, path) => `<button onclick="fetch('${path}', { method: 'POST' })">${label}</button>`;
let origin;
let result;

beforeAll(async () => {
  const site = await startSite((request, response) => {
    const isAdmin = request.headers.cookie === "who=admin";
    const pages = {
      "/": `<title>${HOSTILE.replaceAll("<", "&lt;")}</title>${post("Ring", "/api/fault")}${post("Drop line", "/api/hang-up")}
        <button onclick="box.showModal()">Invite</button><dialog id=box aria-label=Invitation>${post("Send", "/api/invite")}</dialog>
        ${isAdmin ? `<a href=/books>Books</a> <a href=/vault>Vault</a>${post("Audit", "/api/audit")}` : ""}`,
      "/books": isAdmin ? "<title>Books</title>Paid" : "<title>Sorry</title>Not for you",
      "/vault": "Gold",
    };
    if (request.url === "/api/hang-up") return request.socket.destroy();
    const status = request.url === "/api/fault" ? 500 : request.url === "/vault" && !isAdmin ? 403 : 200;
    return response.writeHead(status, { "content-type": "text/html" }).end(pages[request.url] ?? "Done");
  });
  ({ origin } = site);
  const storageState = join(out, "admin.json");
  const cookie = {
    name: "who",
    value: "admin",
    domain: "127.0.0.1",
    path: "/",
    expires: -1,
    httpOnly: false,
    secure: false,
    sameSite: "Lax",
  };
  await writeFile(storageState, JSON.stringify({ cookies: [cookie], origins: [] }));
  result = await explore(origin, {
    disposable: true,
    out,
    roles: [{ name: "admin", storageState }, { name: "member" }],
  }).finally(site.close);
  await writeFile(join(out, "large.html"), runReportOf(largeResult(60, 300), new Map()));
});

afterAll(() => rmSync(out, { recursive: true }));

const rowsOf = async (page) =>
  (await page.locator("tbody tr").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const headingIs = (page, name) => page.getByRole("heading", { level: 2, name, exact: true }).waitFor();

test("a server error and a request with no reply are failures, counted at the top and kept in every file", async ({
  page,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(REAL);
  await page.getByRole("link", { name: "4 failures" }).click();
  await page.getByRole("combobox", { name: "role" }).selectOption("member");
  expect(await rowsOf(page)).toEqual([
    'click button "Ring" in / POST /api/fault The server answered 500. member',
    'click button "Drop line" in / POST /api/hang-up No reply came (ERR_CONNECTION_RESET). member',
  ]);
  await page.goto(`${REAL}#/endpoints?status=5xx`);
  await headingIs(page, "Endpoints");
  expect(await rowsOf(page)).toEqual([expect.stringContaining("admin: 500 error")]);
  expect(result.endpoints.find(({ url }) => url.endsWith("hang-up")).failure).toBe("net::ERR_CONNECTION_RESET");
  expect(readFileSync(join(out, "traffic.har"), "utf8")).toContain('"_error":"net::ERR_CONNECTION_RESET"');
  expect(asked.filter((url) => !/^(?:data|file):/.test(url))).toEqual([]);
});

test("each role's cell says allowed, refused with its status, or not tried", async ({ page }) => {
  await page.goto(`${REAL}#/roles`);
  expect(await rowsOf(page)).toEqual(
    expect.arrayContaining([
      "/vault allowed refused 403",
      "/books allowed other content 200",
      "POST /api/audit allowed 200 not tried",
      "POST /api/invite allowed 200 allowed 200",
    ]),
  );
  for (const { has, lacks } of result.roles)
    expect(has.controls.filter((name) => lacks.controls.includes(name))).toEqual([]);
});

test("by keyboard, a state gives its address, steps, actions and endpoints, and its picture opens", async ({
  page,
}) => {
  await page.goto(`${REAL}#/graph`);
  await page.getByRole("link", { name: 'dialog "Invitation" click button "Invite"' }).focus();
  await page.keyboard.press("Enter");
  await headingIs(page, '/ dialog "Invitation"');
  expect(await page.locator("ol li").allInnerTexts()).toEqual(["open /", 'click button "Invite"']);
  expect(await page.getByRole("link", { name: `${origin}/` }).getAttribute("href")).toBe(`${origin}/`);
  expect(await page.locator("dd").allInnerTexts()).toContain(HOSTILE);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog").getByRole("img").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "POST /api/invite" }).press("Enter");
  await headingIs(page, "POST /api/invite");
});

test("a link lands on its own state, a pasted address is found, and a search survives Back and a reload", async ({
  page,
}) => {
  await page.goto(`${LARGE}#/graph`);
  await page.getByRole("link", { name: "/part59/" }).click();
  await headingIs(page, "/part59/{id}");

  await page.getByRole("navigation").getByRole("link", { name: "Endpoints" }).click();
  await page.getByRole("searchbox").fill("https://staging.test/api/kind271/99?page=2");
  await page.getByRole("link", { name: "/api/kind271/" }).click();
  await headingIs(page, "GET /api/kind271/{id}");
  for (const leave of [() => page.goBack(), () => page.reload()]) {
    await leave();
    await headingIs(page, "Endpoints");
    expect([await page.getByRole("searchbox").inputValue(), (await rowsOf(page)).length]).toEqual([
      expect.stringContaining("kind271"),
      1,
    ]);
  }
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "Show more" }).click();
  expect(await rowsOf(page)).toHaveLength(300);
});

test("the top tells what was left undone, and what was held back is grouped and filtered", async ({ page }) => {
  await page.goto(LARGE);
  await page.getByRole("link", { name: "2,763 tasks left undone" }).waitFor();
  expect(await page.getByText("Tokens saved").isVisible()).toBe(false);
  await page.getByRole("link", { name: "135 held back" }).click();
  await page.getByRole("combobox", { name: "role" }).selectOption("admin");
  expect(await page.getByRole("heading", { level: 3 }).allInnerTexts()).toEqual([
    expect.stringMatching(/^destructive/),
    expect.stringMatching(/^other-origin/),
  ]);
  expect(await page.getByRole("status").innerText()).toBe("68 of 135");
});

const VIEWS = [
  "overview",
  "failures",
  "endpoints",
  "endpoints/POST%20%2Fapi%2Ffault",
  "states",
  "states/s1",
  "graph",
  "roles",
  "changes",
];

test.for([
  ["light", 1280],
  ["dark", 390],
])(
  "in %s at %i px no view is wider than the window, and axe finds nothing serious",
  async ([colorScheme, width], { page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const url of [...VIEWS.map((view) => `${REAL}#/${view}`), `${LARGE}#/held-back`, `${LARGE}#/unexplored`]) {
      await page.goto("about:blank");
      await page.goto(url);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), url).toBeLessThanOrEqual(width);
      expect(await seriousFaultsOf(page), url).toEqual([]);
    }
    await page.goto(`${REAL}#/endpoints?q=invite`);
    expect(
      await page.getByRole("link", { name: "POST /api/invite" }).evaluate((link) => link.getClientRects().length),
    ).toBe(1);
  },
);
