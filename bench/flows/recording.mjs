// Records each task's flow, and learns what varies in it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { FlowRecorder, readFlow, replay, writeFlow } from "../../dist/flow.js";
import { observe } from "../../dist/index.js";
import { perform } from "./tasks.mjs";
import { printFailures } from "./verdicts.mjs";

async function record(task, browser, path) {
  await task.site.reset();
  const page = await browser.newPage();
  try {
    const [observer, recorder] = [await observe(page), new FlowRecorder()];
    recorder.attach(page, observer);
    const { steps } = await recorder.save(path, { parameters: await perform(task, observer) });
    console.log(`${task.id}: recorded ${steps.length} steps`);
  } finally {
    await page.close();
  }
}

async function learn({ id, site, repeatable }, { browser, verbose }, path) {
  // Learning takes two runs, each in a new context. A task that uses up its record needs a reset before each.
  const resetting = { newContext: (options) => site.reset().then(() => browser.newContext(options)) };
  await site.reset();
  const { secrets, url: baseUrl } = site;
  const result = await replay(path, { mode: "learn", browser: repeatable ? browser : resetting, secrets, baseUrl });
  console.log(`${id}: learning ${result.passed ? "passed" : "FAILED"}, and accepted ${result.accepted.length}`);
  if (verbose)
    for (const { step, expected, actual } of result.accepted) console.log(`  step ${step}: ${expected} → ${actual}`);
  printFailures(result, verbose);
  if (!result.passed) process.exitCode = 1;
  return result.flow;
}

/** Returns the task with its `flow` and `file`. A file in the folder is reused, unless its part was asked for. */
export async function withFlow(task, run) {
  const [recorded, file] = [".recorded.json", ".json"].map((ending) => join(run.folder, `${task.id}${ending}`));
  const isNew = run.parts.includes("record") || !existsSync(recorded);
  if (isNew) await record(task, run.browser, recorded);
  if (isNew || run.parts.includes("learn") || !existsSync(file))
    await writeFlow(file, await learn(task, run, recorded));
  return { ...task, file, flow: await readFlow(file) };
}
