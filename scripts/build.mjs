// Bundles the code that runs in the page into string constants, then compiles the rest to dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

async function constant(name) {
  const { outputFiles } = await build({
    entryPoints: [`src/page/${name}.ts`],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    globalName: "bundle",
    target: "chrome121",
  });
  // An expression, so that evaluating it defines no global.
  const expression = `(()=>{${outputFiles[0].text}return bundle})()`;
  return `export const ${name.toUpperCase()}: string = ${JSON.stringify(expression)};\n`;
}

const constants = await Promise.all(["probe", "hook", "unhook"].map(constant));
writeFileSync("src/browser/probe/bundles.generated.ts", `// Written by scripts/build.mjs.\n${constants.join("")}`);

rmSync("dist", { recursive: true, force: true });
try {
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc")], { stdio: "inherit" });
} catch ({ status }) {
  // A half-built dist/ would pass for a finished one.
  rmSync("dist", { recursive: true, force: true });
  process.exit(status ?? 1);
}
chmodSync("dist/cli/main.js", 0o755);
