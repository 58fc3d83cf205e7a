// `npm start -- ARGS` runs the command line; with no arguments, it explores the example app.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import "./setup.mjs";

// npm runs scripts in the project's root, but a relative path is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");

let app;
if (process.argv.length === 2) {
  const { serveApp } = await import("../examples/app/server.mjs");
  app = await serveApp();
  const values = relative(".", fileURLToPath(new URL("../examples/app/values.json", import.meta.url)));
  process.argv.push(
    "explore",
    app.url,
    "--disposable",
    "--values",
    values,
    "--out",
    mkdtempSync(join(tmpdir(), "pagedelta-")),
  );
  console.log(`$ pagedelta ${process.argv.slice(2).join(" ")}`);
}
await import("../dist/cli/main.js");
app?.close();
