import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { expectOneError, runHere } from "../support/command.js";
import { test } from "../support/shell.js";

const UPLOAD = '<input type="file" aria-label="File">';
const attachment = (_, response) =>
  response.writeHead(200, { "content-disposition": "attachment; filename=beds.csv" }).end("a,b");

function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Each file in here holds the word "Private". */
function privateFilesIn(folder) {
  writeFiles(folder, {
    ".env": "Private",
    ".git/a.txt": "Private",
    "dev.txt": "Private",
    "keys.txt": "Private=k3y-77",
  });
  symlinkSync(".env", join(folder, "link.txt"));
  symlinkSync(".git", join(folder, "repo"));
  symlinkSync("dev.txt", join(folder, ".local"));
  linkSync(join(folder, "keys.txt"), join(folder, "twin.txt"));
  return [".env", ".git/a.txt", "link.txt", "repo/a.txt", ".local", "keys.txt", "twin.txt"];
}

test("dotfiles and the secrets file are neither opened, uploaded nor written, under any name", async ({
  serve,
  site,
  folder,
}) => {
  const files = privateFilesIn(folder);
  const { ask, call } = await serve("--secrets", "keys.txt");
  await ask("navigate", { url: site.add(UPLOAD) });
  const refused = [
    ...files.flatMap((file) => [
      ["navigate", { url: file }],
      ["interact", { action: "upload", query: "File", value: file }],
    ]),
    ["navigate", { url: `${pathToFileURL(folder)}/%2Eenv` }],
    ["navigate", { url: `${pathToFileURL(folder)}/` }],
    ["navigate", { url: `${pathToFileURL(folder)}/%ff` }],
    ["screenshot", { path: "repo/shot.png" }],
    ["login", { action: "save", path: ".auth/me.json" }],
    ["flow", { action: "save", path: ".flow.json" }],
  ];
  for (const [name, args] of refused)
    expect(await call(name, args)).toMatchObject({
      isError: true,
      text: expect.stringMatching(/are private|is the secrets file|whose listing|names no file/),
    });
});

test("a file: page reaches no private file by a frame, a link or a download", async ({ serve, folder }) => {
  const frames = [...privateFilesIn(folder), "./", "open.txt"].map((file) => `<iframe src="${file}"></iframe>`);
  const links = '<a href=".env">Go</a> <a href="./">List</a> <a href="link.txt" download>Save</a>';
  writeFiles(folder, { "page.html": frames.join("") + links, "open.txt": "Public" });
  const { ask } = await serve("--secrets", "keys.txt");
  await ask("navigate", { url: "page.html" });
  for (const query of ["Go", "List", "Save"]) await ask("interact", { query });
  const reading = await ask("read_page");
  expect(reading).toContain("Public");
  expect(reading).not.toMatch(/Private|dev\.txt/);
  expect(existsSync(join(folder, "downloads"))).toBe(false);
});

test("a shell's command keeps to its working folder, which may lie in a dot-folder", async ({ here, site, folder }) => {
  const project = join(folder, ".trees/project");
  writeFiles(project, { "a.html": '<a href="b.html">Next</a>', "b.html": "Second", ".env": "", "../out.txt": "" });
  const run = (...args) => here.runIn(project, ...args);
  expect((await run("open", "a.html")).status).toBe(0);
  expect(await here.ask("click", "Next")).toContain("Second");
  await run("open", site.add(UPLOAD));
  expectOneError(await run("upload", "File", "../out.txt"), /outside the folder/);
  expectOneError(await run("read", "./.env"), /are private/);
  expectOneError(await run("read", "../out.txt"), /outside the folder/);
  expect((await run("read", "../out.txt", "--folder", "..")).status).toBe(0);
  expectOneError(await here.runIn(dirname(project), "upload", "File", "out.txt"), /is a dot-folder/);
});

test("a server that starts in the root folder browses, and says what to pass for files", async ({
  serve,
  site,
  folder,
}) => {
  writeFiles(folder, { "page.html": "Mine" });
  process.chdir("/");
  const { ask, call } = await serve();
  expect(await ask("navigate", { url: site.add("Open") })).toContain("Open");
  expect((await call("navigate", { url: join(folder, "page.html") })).text).toMatch(/root folder.*--folder DIR/);
});

test("the home folder is used only if it is named", async ({ inProcess: _, folder }) => {
  writeFiles(folder, { "ada/page.html": "Mine" });
  const HOME = join(folder, "ada");
  for (const cwd of [HOME, folder])
    expectOneError(await runHere(["read", join(HOME, "page.html")], { HOME }, cwd), /home folder.*--folder DIR/);
  expect((await runHere(["read", "page.html", "--folder", "."], { HOME }, HOME)).stdout).toContain("Mine");
});

test("a download goes below the folder of the command that caused it, whoever hears of it", async ({
  here,
  site,
  folder,
}) => {
  writeFiles(folder, { "cause/downloads/beds.csv": "Mine", "later/.keep": "" });
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const signal = site.add((_, response) => released.then(() => response.end()));
  const script = `await fetch("${signal}"); location = "${site.add(attachment)}"`;
  await here.ask("open", site.add(`<button onclick='(async () => { ${script} })()'>Export</button>`));
  const runIn = (name, ...args) => here.runIn(join(folder, name), ...args);
  await runIn("cause", "click", "Export");
  await runIn("later", "changes");
  release();
  const saved = join(folder, "cause/downloads/beds-2.csv");
  while (!(await runIn("later", "changes")).stdout.includes("the download")) await setImmediate();
  expect([saved, join(folder, "cause/downloads/beds.csv")].map((path) => readFileSync(path, "utf8"))).toEqual([
    "a,b",
    "Mine",
  ]);
  expect([readdirSync(folder), readdirSync(join(folder, "later"))]).toEqual([["cause", "later"], [".keep"]]);
});

test("a saved login replaces only another login, and says so", async ({ serve, folder }) => {
  const settings = '{ "origins": [], "port": 80 }';
  writeFiles(folder, { "cors.json": settings });
  const { ask, call } = await serve();
  expect((await call("login", { action: "save", path: "cors.json" })).text).toContain("is no saved login");
  expect(readFileSync(join(folder, "cors.json"), "utf8")).toBe(settings);
  expect(await ask("login", { action: "save", path: "me.json" })).not.toContain("in place of");
  expect(await ask("login", { action: "save", path: "me.json" })).toContain("in place of");
});

test("a replayed flow uploads a file beside it, and no private one", async ({ here, site, folder }) => {
  writeFiles(folder, { ".env": "Private", "flows/beds.csv": "a,b" });
  const replay = (value) => {
    const upload = { action: "upload", target: { label: "File" }, value };
    const steps = [{ action: "open", url: site.add(UPLOAD) }, upload];
    writeFiles(folder, { "flows/flow.json": JSON.stringify({ format: "pagedelta flow", version: 1, steps }) });
    return here.run("replay", "flows/flow.json");
  };
  expect((await replay("beds.csv")).status).toBe(0);
  expect(await replay("../.env")).toMatchObject({ status: 1, stdout: expect.stringMatching(/Cannot use .*\.env/) });
});
