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
        <button onclick="menu.innerHTML = '<a href=' + atob('${btoa("/plots")}') + '>Plots</a>'">More</button><p id=menu></p>
        <form method=post action=/api/close><button>Close the season</button></form><a href=/gone>Old news</a>
        ${isAdmin ? `<a href=/books>Books</a> <a href=/vault>Vault</a>${post("Audit", "/api/audit")}` : ""}`,
      "/books": isAdmin ? "<title>Books</title>Paid" : "<title>Sorry</title>Not for you",
      "/vault": "Gold",
      "/plots": `<a href=/plots/1>First plot</a> ${isAdmin ? "<a href=/plots/2>Second plot</a>" : ""}
        <form action=/found><input name=crop aria-label=Crop><input name=key aria-label=Gate><button>Find</button></form>`,
    };
    if (request.url === "/api/close") return response.writeHead(302, { location: isAdmin ? "/" : "/denied" }).end();
    if (request.url === "/api/hang-up") return request.socket.destroy();
    const isDenied = !isAdmin && ["/vault", "/denied", "/plots/2"].includes(request.url);
    const status = { "/api/fault": 500, "/gone": 404 }[request.url] ?? (isDenied ? 403 : 200);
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
    values: { Gate: "wicket-by-the-elm" },
    roles: [{ name: "admin", storageState }, { name: "member" }],
  }).finally(site.close);
  await writeFile(join(out, "large.html"), runReportOf(largeResult(60, 300), new Map()));
});

afterAll(() => rmSync(out, { recursive: true }));

const rowsOf = async (page) =>
  (await page.locator("tbody tr").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const headingIs = (page, name) => page.getByRole("heading", { level: 2, name, exact: true }).waitFor();

test("a server error and a request with no reply are findings, counted at the top and kept in every file", async ({
  page,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(REAL);
  await page.getByRole("link", { name: "3 findings" }).click();
  await page.getByRole("combobox", { name: "kind" }).selectOption("server-error");
  expect(await rowsOf(page)).toEqual([
    'server-error POST /api/fault answered 500 click button "Ring" in / and 1 more place',
    'server-error POST /api/hang-up got no reply click button "Drop line" in / and 1 more place',
  ]);
  await page.getByRole("link", { name: "POST /api/fault answered 500" }).click();
  await page.getByText("pagedelta replay findings/f1.json").waitFor();
  await page.goto(`${REAL}#/states/s1`);
  await page.getByRole("row", { name: 'click button "Ring" POST /api/fault answered 500' }).first().waitFor();
  expect(await page.locator("td[data-label=Effect]").allInnerTexts()).not.toContain("");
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
      "POST /api/close allowed 302 refused 302 → 403",
      "GET /gone not found 404 not found 404",
      "/plots/{id} allowed allowed",
      "/plots/2 allowed refused 403",
    ]),
  );
  for (const { has, lacks } of result.roles)
    expect(has.controls.filter((name) => lacks.controls.includes(name))).toEqual([]);
});

test("a write that a redirect refuses is no change, and what a role lacks is apart from what it has not tried", () => {
  const closings = result.changes.filter(({ endpoint }) => endpoint.endsWith("/api/close"));
  expect(closings.map(({ role }) => role)).toEqual(["admin"]);
  const { lacks, untried } = result.roles[1];
  expect(lacks.states.toSorted()).toEqual(["/books", "/plots/2", "/vault"].map((path) => origin + path));
  expect(lacks.endpoints.toSorted()).toEqual([`GET ${origin}/vault`, `POST ${origin}/api/close`]);
  expect(untried.endpoints).toEqual([`POST ${origin}/api/audit`]);
});

test("Roles says to how many pages each role was sent, and is filtered by role", async ({ page }) => {
  await page.goto(`${REAL}#/roles`);
  expect(await page.getByText("was sent to").allInnerTexts()).toEqual([
    "member was sent to 3 of the 3 pages that only other roles had opened.",
  ]);
  await page.getByRole("combobox", { name: "role" }).selectOption("member: not tried");
  expect(await rowsOf(page)).toEqual(["POST /api/audit allowed 200 not tried"]);
  await page.goto(`${LARGE}#/roles`);
  await page.getByText("member was sent to 2 of the 5 pages").waitFor();
});

test("the steps to a state open its menu, and fill in samples but none of the user's values", async ({ page }) => {
  await page.goto(`${REAL}#/states/${result.states.find(({ pattern }) => pattern.endsWith("/found")).id}`);
  expect(await page.locator("ol li").allInnerTexts()).toEqual([
    "open /",
    'click button "More"',
    'click link "Plots"',
    expect.stringMatching(/^fill textbox "Crop" "sample\d+"$/i),
    'fill textbox "Gate" "{{GATE}}"',
    'click button "Find"',
  ]);
});

test("a filter's absent value shows nothing, a search finds reasons and places, and one thing is singular", async ({
  page,
}) => {
  const tallies = [];
  for (const query of ["reason=language", "q=other-origin", "q=/part0/", "q=/part1/"]) {
    await page.goto("about:blank");
    await page.goto(`${LARGE}#/held-back?${query}`);
    tallies.push(await page.getByRole("status").innerText());
  }
  expect(tallies).toEqual(["0 of 135", "45 of 135", "135 of 135", "0 of 135"]);
  await writeFile(join(out, "one.html"), runReportOf(largeResult(1, 1), new Map()));
  await page.goto(pathToFileURL(join(out, "one.html")).href);
  await page.getByRole("link", { name: "1 state found" }).waitFor();
});

test("Back puts the keyboard on the link that was followed", async ({ page }) => {
  await page.goto(`${LARGE}#/endpoints`);
  await page.getByRole("link", { name: "/part0/" }).nth(3).press("Enter");
  await headingIs(page, "/part0/{id}");
  await page.goBack();
  await headingIs(page, "Endpoints");
  expect(await page.locator("tr:has(:focus)").innerText()).toContain("/api/kind3/");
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
  "findings",
  "findings/f1",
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
      await page.evaluate(() => document.querySelector("main")?.replaceChildren());
      await page.goto(url);
      await page.getByRole("heading", { level: 2 }).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), url).toBeLessThanOrEqual(width);
      expect(await seriousFaultsOf(page), url).toEqual([]);
    }
    await page.goto(`${REAL}#/endpoints?q=invite`);
    expect(
      await page.getByRole("link", { name: "POST /api/invite" }).evaluate((link) => link.getClientRects().length),
    ).toBe(1);
  },
);
