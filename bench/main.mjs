// Usage: npm run bench -- [--only SUITE]... [--chart FILE] [--all-pages] [--verbose] [PAGE...]
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { launch } from "../dist/index.js";
import { chartOf } from "./chart.mjs";
import { servePages } from "./pages.mjs";
import { actions } from "./suites/actions.mjs";
import { changes } from "./suites/changes.mjs";
import { clicks } from "./suites/clicks.mjs";
import { commands } from "./suites/commands.mjs";
import { floors } from "./suites/floors.mjs";
import { limits } from "./suites/limits.mjs";
import { longTable } from "./suites/long-table.mjs";
import { pageCost } from "./suites/page-cost.mjs";
import { reads } from "./suites/reads.mjs";
import { start } from "./suites/start.mjs";
import { tasks } from "./suites/tasks.mjs";
import { median, quantile } from "./timing.mjs";

const SUITES = {
  reads,
  floors,
  changes,
  actions,
  "long-table": longTable,
  clicks,
  tasks,
  start,
  commands,
  "page-cost": pageCost,
  limits,
};

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", multiple: true, default: Object.keys(SUITES) },
    chart: { type: "string" },
    "all-pages": { type: "boolean" },
    verbose: { type: "boolean" },
  },
});
const unknown = flags.only.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite ${unknown}. There are: ${Object.keys(SUITES).join(", ")}.`);
const allPages = await servePages();
/** Whether the names on the command line choose a page, which is named as `set/file`. */
const isChosen = (page) => positionals.length === 0 || positionals.some((part) => page.includes(part));
const takesAll = flags["all-pages"] || positionals.length > 0;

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
console.log(`Chromium ${browser.version()}, Node ${process.version}, ${availableParallelism()} cores`);
printRow("figure", "median", "middle half", "target", "detail");
printRow(...Array(5).fill("---"));
const figures = [];
for (const name of flags.only) {
  const found = await SUITES[name]({
    browser,
    allPages,
    isChosen,
    takesAll,
    log: flags.verbose ? console.log : () => {},
  });
  if (found.length === 0) {
    console.log(`Skipped ${name}: none of its pages matches ${positionals.join(" or ")}.`);
    process.exitCode = 1;
  }
  found.forEach(print);
  figures.push(...found);
}
await browser.close();
if (flags.chart) writeFileSync(flags.chart, chartOf(figures));
