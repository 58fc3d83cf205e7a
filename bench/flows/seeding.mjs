// For whoever writes seeds: the apps to look at, and a check that a seed's rules fire. Neither uses a flow.
import { observe } from "../../dist/index.js";
import { perform } from "./tasks.mjs";

export async function serve(tasks) {
  for (const { app, name, description, path, site } of tasks) {
    const login = site.login ? `${site.login.user} / ${site.login.password}` : "no sign-in";
    console.log(`${app} ${name}: ${site.url}${path} (${login})\n  ${description}`);
  }
  console.log(`Press Ctrl-C to stop, or end process ${process.pid}.`);
  await new Promise(() => {});
}

async function checkOne(task, { name, rules: given }, { browser, text, verbose }) {
  await task.site.reset();
  const { rules, requests } = task.site.proxy.use(given);
  const page = await browser.newPage();
  try {
    console.log(`${task.app} ${task.name}: ${name}`);
    // A seed may well make the task impossible.
    await perform(task, await observe(page)).catch(({ step }) => console.log(`  the task ended at step ${step}`));
    for (const [index, { fired }] of rules.entries())
      console.log(`  rule ${index + 1}: ${fired > 0 ? `fired ${fired}×` : "NEVER FIRED"}`);
    if (rules.some(({ fired }) => fired === 0)) process.exitCode = 1;
    if (verbose) for (const request of requests) console.log(`  ${request}`);
    if (text) console.log(`--- ${page.url()}\n${await page.locator("body").innerText()}\n---`);
  } finally {
    await page.close();
  }
}

/** With no seeds, takes each task on the unchanged app. */
export async function check(tasks, run) {
  for (const task of tasks) {
    const own = run.seeds.filter((seed) => seed.app === task.app && seed.task === task.name);
    for (const seed of run.seeds.length > 0 ? own : [{ name: "unchanged", rules: [] }]) await checkOne(task, seed, run);
  }
}
