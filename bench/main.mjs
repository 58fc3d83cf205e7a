// Compares pagedelta with `page.ariaSnapshot({ mode: "ai" })`. Usage: npm run bench -- [--verbose] [NAME...]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { launch } from "../dist/index.js";
import { measure, median } from "./measure.mjs";
import { servePages } from "./pages.mjs";

const FIGURES = [
  { key: "first", name: "first read, times faster", least: 1.5 },
  { key: "atLoad", name: "the same, straight at the load event" },
  { key: "warm", name: "warm read, times faster", least: 1.5 },
  { key: "idle", name: "idle changes(), times faster", least: 4 },
  { key: "tokens", name: "tokens, share of the snapshot's", most: 0.45 },
  { key: "tokensWithUrls", name: "tokens with urls", most: 0.65 },
  { key: "words", name: "visible words kept", least: 0.97 },
  { key: "controls", name: "visible controls kept", least: 0.97 },
  { key: "listedWords", name: "words kept, closed folds counted" },
  { key: "listedControls", name: "controls kept, closed folds counted" },
  { key: "stable", name: "stable tokens, share of default" },
  { key: "estimate", name: "estimatedTokens over o200k" },
];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { verbose: { type: "boolean" } } });
const pages = (await servePages()).filter(
  ({ set, file }) => positionals.length === 0 || positionals.some((part) => `${set}/${file}`.includes(part)),
);
if (pages.length === 0) throw new Error(`No page matches ${positionals.join(" or ")}.`);
const browser = await launch();
console.log(
  `${pages.length} pages, Chromium ${browser.version()}, Node ${process.version}, ${availableParallelism()} cores`,
);

// The first run also compiles both sides' code in Node, so it is thrown away.
await measure(browser, pages[0].url, false);
const results = [];
for (const [index, page] of pages.entries()) {
  const result = await measure(browser, page.url, index % 2 === 1);
  results.push({ ...page, ...result });
  if (!values.verbose) continue;
  console.log(page.file, FIGURES.map(({ key }) => `${key}=${result[key].toFixed(2)}`).join(" "));
  for (const [kind, lost] of Object.entries(result.lost)) {
    if (lost.length > 0) console.log(`  lost ${kind}: ${lost.slice(0, 12).join(", ")}`);
  }
}
await browser.close();

const sets = [...new Set(results.map(({ set }) => set))];
const rows = FIGURES.map(({ key, name, least, most }) => {
  const of = (set) => results.filter((result) => !set || result.set === set).map((result) => result[key]);
  const overall = median(of());
  const met = overall >= (least ?? 0) && overall <= (most ?? Number.POSITIVE_INFINITY);
  const target = least ? `at least ${least}` : most ? `at most ${most}` : "";
  const range = `${Math.min(...of()).toFixed(2)} to ${Math.max(...of()).toFixed(2)}`;
  if (!met) process.exitCode = 1;
  return [
    name,
    overall.toFixed(2),
    ...sets.map((set) => median(of(set)).toFixed(2)),
    range,
    met ? target : `${target}: MISSED`,
  ];
});
const head = ["figure", "median", ...sets, "range", "target"];
for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
