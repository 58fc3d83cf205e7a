// Usage: npm run bench -- [--only SUITE]... [--chart FILE] [--verbose] [PAGE...]
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { launch } from "../dist/index.js";
import { chartOf } from "./chart.mjs";
import { servePages } from "./pages.mjs";
import { changes } from "./suites/changes.mjs";
import { clicks, startUp } from "./suites/clicks.mjs";
import { commands } from "./suites/commands.mjs";
import { limits } from "./suites/limits.mjs";
import { pageCost } from "./suites/page-cost.mjs";
import { reads } from "./suites/reads.mjs";
import { tasks } from "./suites/tasks.mjs";
import { median, quantile } from "./timing.mjs";

const SUITES = { reads, changes, clicks, tasks, start: startUp, commands, "page-cost": pageCost, limits };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", multiple: true, default: Object.keys(SUITES) },
    chart: { type: "string" },
    verbose: { type: "boolean" },
  },
});
const unknown = flags.only.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite ${unknown}. There are: ${Object.keys(SUITES).join(", ")}.`);
const allPages = await servePages();
const pages = allPages.filter(
  ({ set, file }) => positionals.length === 0 || positionals.some((part) => `${set}/${file}`.includes(part)),
);
if (pages.length === 0) throw new Error(`No page matches ${positionals.join(" or ")}.`);

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const number = (value) => (Number.isInteger(value) ? String(value) : value.toFixed(2));

function print({ name, values, least, most, note = "" }) {
  const met =
    median(values) >= (least ?? Number.NEGATIVE_INFINITY) && median(values) <= (most ?? Number.POSITIVE_INFINITY);
  const target = least !== undefined ? `at least ${least}` : most !== undefined ? `at most ${most}` : "";
  const spread = values.length > 1 ? `${number(quantile(values, 0.25))} to ${number(quantile(values, 0.75))}` : "";
  if (!met) process.exitCode = 1;
  printRow(name, number(median(values)), spread, met ? target : `${target}: **missed**`, note);
}

const browser = await launch();
console.log(
  `${pages.length} pages, Chromium ${browser.version()}, Node ${process.version}, ${availableParallelism()} cores`,
);
printRow("figure", "median", "middle half", "target", "detail");
printRow(...Array(5).fill("---"));
const figures = [];
for (const name of flags.only) {
  const found = await SUITES[name]({ browser, pages, allPages, log: flags.verbose ? console.log : () => {} });
  found.forEach(print);
  figures.push(...found);
}
await browser.close();
if (flags.chart) writeFileSync(flags.chart, chartOf(figures));
