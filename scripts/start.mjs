// `npm start -- ARGS` runs the command line; with no arguments, it explores the example app.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import "./setup.mjs";

// npm runs scripts in the project's root, but a relative path is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");

let app;
if (process.argv.length === 2) {
  const { serveApp } = await import("../examples/app/server.mjs");
  app = await serveApp();
  process.argv.push("explore", app.url, "--out", mkdtempSync(join(tmpdir(), "pagedelta-")));
  console.log(`$ pagedelta ${process.argv.slice(2).join(" ")}`);
}
await import("../dist/cli/main.js");
app?.close();
