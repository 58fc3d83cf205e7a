// Records tasks on real apps, then replays them unchanged, under seeded changes, and as exported tests.
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { program } from "commander";
import { launch } from "../dist/index.js";
import { scratchFolder } from "./apps/programs.mjs";
import { exported, time } from "./flows/exported.mjs";
import { withFlow } from "./flows/recording.mjs";
import { readSeeds } from "./flows/seed-file.mjs";
import { check, serve } from "./flows/seeding.mjs";
import { withSites } from "./flows/sites.mjs";
import { TASKS } from "./flows/tasks.mjs";
import { seeds, steady } from "./flows/verdicts.mjs";

const MEASURES = { seeds, steady, exports: exported, time };
const PARTS = ["record", "learn", ...Object.keys(MEASURES), "check", "serve"];
const DEFAULT_REPLAYS = 100;

program
  .argument("[parts...]", `${PARTS.join(", ")}; a number after steady counts its replays`)
  .option("--app <name>", "only this app")
  .option("--task <name>", "only this task of each app")
  .option("--only <name>", "only the seeds whose name has this text")
  .option("--seeds <file>", "these seeds in place of those in bench/flows/seeds")
  .option("--keep <folder>", "write the flows and exports there, and reuse the flows that are there")
  .option("--text", "with check, print the text of the last page")
  .option("--verbose", "print every verdict and difference; with check, every request")
  .parse();

const options = program.opts();
const count = program.args.find((word, index) => program.args[index - 1] === "steady" && /^\d+$/.test(word));
const asked = program.args.filter((word) => word !== count);
const parts = asked.length > 0 ? asked : options.only ? ["seeds"] : Object.keys(MEASURES);
for (const part of parts) if (!PARTS.includes(part)) program.error(`error: there is no part "${part}"`);

const allSeeds = parts.includes("seeds") || parts.includes("check") ? readSeeds(options.seeds) : [];
const chosenSeeds = allSeeds.filter(({ name }) => name.includes(options.only ?? ""));
const hasSeed = ({ app, name }) => chosenSeeds.some((seed) => seed.app === app && seed.task === name);
const chosenTasks = TASKS.filter(({ app, name }) => (options.app ?? app) === app && (options.task ?? name) === name)
  // An app takes a while to start, so one that no chosen seed needs is left out.
  .filter((task) => !(options.only || (options.seeds && allSeeds.length > 0)) || hasSeed(task));
if (chosenTasks.length === 0) program.error("error: no task fits these flags");

await withSites(chosenTasks, async (tasks) => {
  if (parts.includes("serve")) return serve(tasks);
  const folder = options.keep ? resolve(options.keep) : scratchFolder();
  mkdirSync(folder, { recursive: true });
  const browser = await launch();
  const run = { ...options, parts, folder, browser, seeds: chosenSeeds, replays: Number(count ?? DEFAULT_REPLAYS) };
  try {
    if (parts.includes("check")) return await check(tasks, run);
    const recorded = [];
    for (const task of tasks) recorded.push(await withFlow(task, run));
    for (const part of parts) await MEASURES[part]?.(recorded, run);
  } finally {
    await browser.close();
  }
});
