// `npm start -- ARGS` runs the command line; with no arguments, it compares two versions of the example app.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import "./setup.mjs";

// npm runs scripts in the project's root, but a relative path is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");

const isDemo = process.argv.length === 2;
const apps = [];
if (isDemo) {
  const { serveApp } = await import("../examples/app/server.mjs");
  const { withMistakes } = await import("../examples/app/mistakes.mjs");
  apps.push(await serveApp(), await serveApp(0, withMistakes));
  process.argv.push("compare", ...apps.map(({ url }) => url), "--out", mkdtempSync(join(tmpdir(), "pagedelta-")));
  console.log(`$ pagedelta ${process.argv.slice(2).join(" ")}`);
}
await import("../dist/cli/main.js");
for (const app of apps) app.close();
// Status 1 says that the versions differ, as these two are meant to.
if (isDemo && process.exitCode === 1) process.exitCode = 0;
