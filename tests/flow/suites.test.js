import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { configSchemaOf } from "../../src/cli/config.ts";
import { configurableCommands } from "../../src/cli/program.ts";
import { expectOneError } from "../support/command.js";
import { serveApp } from "../support/explore.js";
import { test } from "../support/shell.js";

const SIGN_IN = `<form method=post action=/in><label>User <input name=user></label><button>Enter</button></form>`;

/** Notes with names that must be new, behind a sign-in. */
async function notesApp() {
  const state = { notes: [], signIns: 0, version: "1.2" };
  const app = await serveApp({
    "/": SIGN_IN,
    "/in": (_url, reply) => {
      state.signIns++;
      reply.setHeader("set-cookie", "visit=1");
      return "<a href=/notes>Notes</a>";
    },
    "/notes": (_url, reply, body) => {
      if (!reply.req.headers.cookie) return SIGN_IN;
      const name = new URLSearchParams(body).get("name");
      if (state.notes.includes(name)) return "<p role=alert>That name is taken</p>";
      if (name) state.notes.unshift(name);
      return `<h1>Notes</h1><form method=post><label>Name <input name=name></label><button>Add</button></form>
        <ul>${state.notes
          .slice(0, 3)
          .map((note) => `<li>${note} <button>Pin</button>`)
          .join("")}</ul><p>Version ${state.version}</p>`;
    },
  });
  return Object.assign(state, { url: app.url });
}

test("a team's suite needs no script: checks, undo, one sign-in, new names, a folder and a configuration", async ({
  serve,
  here,
  folder,
}) => {
  const app = await notesApp();
  app.notes.push("Dig", "Weed");
  const { call } = await serve();
  const signIn = async () => {
    await call("navigate", { url: app.url });
    await call("interact", {
      steps: [{ action: "fill", query: "User", value: "ada" }, { query: "Enter" }, { query: "Notes" }],
    });
  };
  await signIn();
  await call("flow", { action: "save", path: "sign-in.json" });
  await call("interact", { steps: [{ action: "fill", query: "Name", value: "Sow {{unique}}" }, { query: "Add" }] });
  await call("interact", { query: "Pin", in: "Sow {{unique}}" });
  expect((await call("flow", { action: "save", path: "flows/add.json" })).text).toContain(
    "Step 7 (click) had no effect",
  );
  await call("flow", { action: "undo" });
  expect(await call("expect", { text: "Pin", count: 9 })).toMatchObject({
    isError: true,
    text: expect.stringContaining("3 times"),
  });
  expect((await call("expect", { text: "Pin", in: "Sow {{unique}}", count: 1 })).text).toBe("As expected.");
  await call("expect", { text: "is taken", absent: true });
  await call("observe", { waitFor: "Version" });
  for (const name of ["add", "more/again"])
    await call("flow", { action: "save", path: `flows/${name}.json`, use: ["sign-in.json"] });
  const saved = JSON.parse(readFileSync(join(folder, "flows/add.json"), "utf8"));
  expect([saved.use, saved.steps.map(({ action }) => action).join(" ")]).toEqual([
    ["../sign-in.json"],
    "open fill click expect expect wait",
  ]);

  writeFileSync(join(folder, "flows/data.json"), "{}");
  const replay = (...flags) => here.run("replay", "flows", "--concurrency", "1", ...flags);
  expect(await replay("--learn", "--timeout", "100")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("2 passed"),
  });
  Object.assign(app, { signIns: 0, version: "1.3" });
  writeFileSync(
    join(folder, "pagedelta.config.json"),
    JSON.stringify({ ignore: ["/Version \\d/"], maxTime: 60, replay: { junit: "out.xml" } }),
  );
  mkdirSync(join(folder, "out.xml"));
  const ran = await replay();
  expect([ran.stdout, app.signIns, new Set(app.notes).size]).toEqual([
    expect.stringContaining("2 passed"),
    1,
    app.notes.length,
  ]);
  expectOneError(ran, /Cannot write "out.xml"/);
});

test("the reset command runs before each flow with the app's address, and storage follows the base URL", async ({
  here,
  folder,
  site,
}) => {
  const { pathname } = new URL(site.add("<script>document.write(localStorage.user ?? 'Who are you?')</script>"));
  const steps = [{ action: "open", url: pathname, effect: { url: pathname, shows: [{ text: "Ada" }] } }];
  const origins = [{ origin: "http://app.test", localStorage: [{ name: "user", value: "Ada" }] }];
  const files = {
    "flow.json": { format: "pagedelta flow", version: 2, baseUrl: "http://app.test", steps },
    "login.json": { origins },
    "pagedelta.config.json": {
      baseUrl: site.origin,
      storageState: "login.json",
      reset: "echo $PAGEDELTA_URL >> resets",
    },
  };
  for (const [name, json] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(json));
  expect(await here.run("replay", ".")).toMatchObject({ status: 0 });
  expect(readFileSync(join(folder, "resets"), "utf8")).toBe(`${site.origin}/\n`);
});

test.for([
  [{ baseURL: "localhost" }, /configuration.*baseURL/],
  [{ timeout: "soon" }, /configuration.*timeout/],
  [{ replay: { maxTime: 60 } }, /configuration.*maxTime/],
])("the configuration %j is refused with its key", async ([config, message], { here, folder }) => {
  writeFileSync(join(folder, "pagedelta.config.json"), JSON.stringify(config));
  expectOneError(await here.run("replay", "."), message, 2);
});

test("the configuration's schema is published", async () => {
  const schema = z.toJSONSchema(configSchemaOf(await configurableCommands()), { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../docs/config.schema.json");
});
