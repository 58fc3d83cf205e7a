// Bundles the code that runs in a page or in the report into string constants, then compiles the rest to dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** TypeScript 7 takes a third of the time. Version 5 stays beside it, because dependency-cruiser needs its API. */
const TSC = "node_modules/typescript-native/bin/tsc";

const OPTIONS = { bundle: true, minify: true, write: false, target: "chrome121" };
const codeOf = async (options) => (await build({ ...OPTIONS, ...options })).outputFiles[0].text;

/** An expression, so that evaluating it defines no global. */
const expressionOf = async (options) =>
  `(()=>{${await codeOf({ ...options, format: "iife", globalName: "bundle" })}return bundle})()`;

/** The probe and the actor are sent apart, and must share one copy of the modules that both use. */
async function probeAndActor() {
  const entryPoints = ["src/page/probe.ts", "src/page/actor.ts"];
  const split = { entryPoints, splitting: true, format: "esm", outdir: "/", chunkNames: "shared" };
  const { outputFiles } = await build({ ...OPTIONS, ...split });
  const partOf = (name) => outputFiles.find(({ path }) => basename(path) === basename(name)).text;
  const parts = {
    name: "parts",
    setup(plugin) {
      plugin.onResolve({ filter: /./ }, ({ path }) => ({ path, namespace: "part" }));
      plugin.onLoad({ filter: /./ }, ({ path }) => ({ contents: partOf(path) }));
    },
  };
  const contents = `import * as shared from "./shared.js"; import * as probe from "./probe.js";
    export const start = (hookKey) => probe.start(hookKey, shared);`;
  const actor = await codeOf({ stdin: { contents: partOf("actor.js") }, format: "cjs", external: ["./shared.js"] });
  return {
    PROBE: await expressionOf({ stdin: { contents }, plugins: [parts] }),
    ACTOR: `(shared)=>((module,require)=>{${actor}return module.exports})({},()=>shared)`,
  };
}

const bundles = {
  ...(await probeAndActor()),
  CONTENT: `()=>${await expressionOf({ entryPoints: ["src/page/content/entry.ts"] })}`,
  HOOK: await expressionOf({ entryPoints: ["src/page/hook.ts"] }),
  WATCH_INPUT: await expressionOf({ entryPoints: ["src/page/watch-input.ts"] }),
  UNHOOK: await expressionOf({ entryPoints: ["src/page/unhook.ts"] }),
};
const constants = Object.entries(bundles).map(
  ([name, code]) => `export const ${name}: string = ${JSON.stringify(code)};\n`,
);
writeFileSync("src/browser/probe/bundles.generated.ts", `// Written by scripts/build.mjs.\n${constants.join("")}`);

const app = await codeOf({ entryPoints: ["src/report/app/main.ts"], format: "iife" });
const appConstant = `export const APP: string = ${JSON.stringify(app)};\n`;
writeFileSync("src/report/app.generated.ts", `// Written by scripts/build.mjs.\n${appConstant}`);

rmSync("dist", { recursive: true, force: true });
try {
  execFileSync(process.execPath, [TSC], { stdio: "inherit" });
} catch ({ status }) {
  // A half-built dist/ would pass for a finished one.
  rmSync("dist", { recursive: true, force: true });
  process.exit(status ?? 1);
}
// Node takes a millisecond to load a module, so the command has its own code in a few files. Packages stay where they are.
// The files lie as deep as the sources that name package.json and the skill by a relative path.
for (const folder of ["dist/cli", "dist/mcp"]) rmSync(folder, { recursive: true });
const command = { bundle: true, platform: "node", format: "esm", packages: "external", outdir: "dist/cli" };
const entryPoints = { program: "src/cli/program.ts", daemon: "src/cli/shell/daemon.ts" };
await build({ ...command, entryPoints, splitting: true });
// A command that is only passed on to a session loads this file alone.
await build({ ...command, entryPoints: ["src/cli/main.ts"], external: ["./program.js"] });
chmodSync("dist/cli/main.js", 0o755);
