// TiddlyWiki from npm: a single-page app that saves to its own server. It has 36 notes, and no sign-in form.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { freePort, scratchFolder, startProgram, writeFiles } from "./programs.mjs";
import { codeOf, cycle, range, SUPPLIERS, variety } from "./shop.mjs";

const PROGRAM = fileURLToPath(new URL("../node_modules/tiddlywiki/tiddlywiki.js", import.meta.url));

const stampOf = (n) => new Date(Date.UTC(2024, 0, 8 + n * 9, 9, 30)).toISOString().replace(/\D/g, "");

const NOTES = [
  { title: "Start", text: "The notes of the seed shop.\n\n<<list-links '[tag[Reorder]]'>>" },
  ...range(36).map((n) => ({
    title: variety(n),
    tags: n % 6 === 1 ? "Stock Reorder" : "Stock",
    text: `Supplied by ${cycle(SUPPLIERS, n)}.\n\n|!Lot|!Packets|!Value|\n|${codeOf(n)}|${codeOf(n) % 400}|${codeOf(n) * 120}|`,
  })),
].map((note, n) => ({ ...note, type: "text/vnd.tiddlywiki", created: stampOf(n), modified: stampOf(n) }));

const SETTINGS = { "$:/SiteTitle": "Seed shop", "$:/SiteSubtitle": "stock notes", "$:/DefaultTiddlers": "Start" };

const INFO = {
  plugins: ["tiddlywiki/tiddlyweb", "tiddlywiki/filesystem"],
  themes: ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"],
};

async function reset(port) {
  const api = async (method, path, body) => {
    const headers = { "x-requested-with": "TiddlyWiki" };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`TiddlyWiki refused ${method} ${path}: ${response.status}`);
    return response;
  };
  const stored = await (await api("GET", "recipes/default/tiddlers.json?exclude=bag")).json();
  const isSame = (note, other) => Object.keys(note).every((field) => note[field] === other[field]);
  const added = stored.filter((one) => !NOTES.some((note) => isSame(note, one)));
  for (const title of ["$:/StoryList", ...added.map((one) => one.title)])
    await api("DELETE", `bags/default/tiddlers/${encodeURIComponent(title)}`);
  for (const note of NOTES.filter((note) => !stored.some((one) => isSame(note, one))))
    await api("PUT", `recipes/default/tiddlers/${encodeURIComponent(note.title)}`, JSON.stringify(note));
}

export const tiddlywiki = {
  name: "tiddlywiki",
  missing: () => !existsSync(PROGRAM) && "run npm ci --prefix bench",
  install: ({ installPackages }) => installPackages("bench", ["--ignore-scripts"]),
  async start() {
    const [folder, port] = [scratchFolder(), await freePort()];
    const tiddlers = [...NOTES, ...Object.entries(SETTINGS).map(([title, text]) => ({ title, text }))];
    writeFiles(folder, {
      "tiddlywiki.info": JSON.stringify(INFO),
      ...Object.fromEntries(tiddlers.map((tiddler, n) => [`tiddlers/${n}.json`, JSON.stringify([tiddler])])),
    });
    const close = await startProgram(
      [process.execPath, PROGRAM, folder, "--listen", "host=127.0.0.1", `port=${port}`],
      port,
    );
    return { port, reset: () => reset(port), close };
  },
};
