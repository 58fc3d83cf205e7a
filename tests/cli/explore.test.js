import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { test } from "../support/browser.js";
import { expectOneError, runHere, start } from "../support/command.js";
import { PASSWORDS, startClub } from "../support/explore.js";
import { childrenOf } from "../support/processes.js";
import { deadUrl } from "../support/site.js";

const explore = (url, out, flags = [], env = {}) => runHere(["explore", url, "--out", out, ...flags], env);
const begin = (url, out, flags = []) => start(["explore", url, "--out", out, ...flags]);
const resultIn = (folder) => JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));

/** Each page leads to one that is unlike all before it. */
function addChain(site, onVisit = () => {}) {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const urls = letters.map((letter, index) =>
    site.add((_, response) => {
      if (onVisit(letter) === "hang") return;
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<a href="/${letters[index + 1]}">To ${letters[index + 1]}</a>`);
    }, `/${letter}`),
  );
  return urls[0];
}

test.for([
  ["--max-states", "max-states", 2],
  ["--max-depth", "max-depth", 3],
  ["--max-actions", "max-actions", 3],
])("%s ends the run with a full result, status 0 and the reason", async ([flag, reason, states], { site, folder }) => {
  const { status, stdout } = await explore(addChain(site), folder, [flag, "2"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`(${reason})`)]);
  expect(stdout).toContain(join(folder, "report.html"));
  expect(resultIn(folder)).toMatchObject({ stopReason: reason, states: { length: states } });
});

test("--max-time ends a run that waits for a page", async ({ site, folder }) => {
  const url = addChain(site, (letter) => letter === "b" && "hang");
  const { status } = await explore(url, folder, ["--max-time", "4"]);
  expect([status, resultIn(folder).stopReason]).toEqual([0, "max-time"]);
});

test("a browser that is killed is started again, and the run goes on", async ({ site, folder }) => {
  let killed = false;
  const kill = (letter) => {
    if (letter !== "c" || killed) return undefined;
    killed = process.kill(childrenOf(run.child.pid)[0], "SIGKILL");
    return "hang";
  };
  const run = begin(addChain(site, kill), folder, ["--max-depth", "4"]);
  expect((await run.ended).status).toBe(0);
  expect(resultIn(folder)).toMatchObject({ states: { length: 5 }, notes: [expect.stringContaining("crashed")] });
});

test("an unreachable start, one that leaves the origin, and a folder with another run are errors that write nothing", async ({
  site,
  folder,
}) => {
  const out = join(folder, "out");
  expectOneError(await explore(await deadUrl(), out), /nothing is listening/);
  const away = site.add((_, response) => response.writeHead(302, { location: site.crossSite(site.add("Far")) }).end());
  expectOneError(await explore(away, out), /held back .other-origin.*--allow-origin/);
  expect(existsSync(out)).toBe(false);
  writeFileSync(join(folder, "result.json"), "mine");
  expectOneError(await explore(site.add("Hi"), folder), /holds another run/, 2);
  expect(readFileSync(join(folder, "result.json"), "utf8")).toBe("mine");
});

test("--values, --allow-destructive and --allow-origin are followed, and page text stays text in the report", async ({
  site,
  folder,
  page,
}) => {
  const hostile = "</title></script><img src=x onerror=document.title=1>";
  const escaped = hostile.replaceAll("<", "&lt;");
  const far = site.crossSite(site.add("Far"));
  writeFileSync(join(folder, "values.json"), '\uFEFF{ "plot": 42 }');
  const url =
    site.add(`<title>${escaped}</title><a href="${far}">Far</a><form action="/reply"><input name="plot" aria-label="Plot *"><button>Send ${escaped}</button></form>
    <button onclick="fetch('/reply', { method: 'DELETE' })">Delete</button><a href="/logout">Leave</a>`);
  await explore(url, folder, ["--values", join(folder, "values.json"), "--allow-destructive", "--allow-origin", far]);
  const { endpoints, heldBack } = resultIn(folder);
  expect(endpoints.map((one) => `${one.method} ${one.url}`).sort()).toEqual([
    `DELETE ${site.origin}/reply`,
    `GET ${url}`,
    `GET ${site.origin}/reply?plot=42`,
    `GET ${far}`,
  ]);
  expect(heldBack.map(({ reason }) => reason)).toEqual(["sign-out"]);
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await page.getByRole("navigation").getByRole("link", { name: "States" }).click();
  await page.getByRole("main").getByText(hostile).first().waitFor();
  expect(await page.locator("img[src=x]").count()).toBe(0);
});

test("logins come from the environment, and a role without one is named", async ({ folder }) => {
  const club = await startClub();
  expectOneError(await explore(club.url, folder, ["--role", "ada"]), /Set PAGEDELTA_ADA_PASSWORD/, 2);
  const flags = ["--role", "anonymous", "--role", "ada", "--max-depth", "0"];
  await explore(club.url, folder, flags, { PAGEDELTA_ADA_PASSWORD: PASSWORDS.ada });
  club.close();
  expect(resultIn(folder).roles[0].lacks.states).toEqual([club.url]);
});
