// Only the explorer needs these packages. Installed they take over 30 MB, and bundled under 3.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const MODULES = ["explore/mining/parsers", "planners/ai-sdk", "queues/redis/clients"];
/** The bundled CommonJS modules need a `require` for Node's own. */
const REQUIRE = 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);';

/** The licence of each package that a bundle has code of, as a comment. */
function licencesOf({ outputs }) {
  const files = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`${name} ${version}, ${license}`, ...texts.map((file) => readFileSync(join(folder, file), "utf8"))].join(
      "\n\n",
    );
  });
  return `/*!\n${notices.join("\n\n").replaceAll("*/", "* /")}\n*/`;
}

export async function bundlePackages() {
  for (const module of MODULES) {
    const { outputFiles, metafile } = await build({
      entryPoints: [`src/${module}.ts`],
      external: ["zod"],
      banner: { js: REQUIRE },
      ...{ bundle: true, minify: true, keepNames: true, write: false, metafile: true },
      ...{ platform: "node", format: "esm", target: "node20", legalComments: "none" },
    });
    writeFileSync(`dist/${module}.js`, `${outputFiles[0].text}${licencesOf(metafile)}\n`);
  }
}
