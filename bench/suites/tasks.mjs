// The tokens that a model reads in a scripted task, through each tool in each setting.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { gitea } from "../apps/gitea.mjs";
import { urlOf } from "../pages.mjs";
import { listed, mapValues } from "../results.mjs";
import { sum } from "../timing.mjs";
import { using } from "../tools/driver.mjs";
import { SETTINGS, TOKEN_SETTINGS } from "../tools/settings.mjs";
import { watching } from "../watcher.mjs";

/** Nothing is timed here, and a tool spends much of a task waiting. */
const AT_ONCE = 2;
const DESCRIPTION = "Sown in spring";

const ON_ONE_PAGE = [
  { role: "tab", label: "Activity" },
  { role: "tab", label: "Billing" },
  { role: "button", label: "Week" },
  { role: "tab", label: "Integrations" },
  { role: "button", label: "30 days" },
  { role: "button", label: "Next" },
  { role: "button", label: "Show toast" },
  { role: "button", label: "Open modal" },
];

/** Signs in, makes a repository, describes it and signs out. `loads` marks a step that leads to a new page. */
const inGitea = (name) => [
  { role: "textbox", label: /Username/, value: gitea.account.user },
  { role: "textbox", label: /Password/, value: gitea.account.password },
  { role: "button", label: "Sign In", loads: true },
  { role: "menu", label: /Create/ },
  { role: "menuitem", label: "New Repository", loads: true },
  { role: "textbox", label: /Repository Name/, value: name },
  { role: "button", label: "Create Repository", loads: true },
  { role: "link", label: "Settings", loads: true },
  { role: "textbox", label: "Description", value: DESCRIPTION },
  { role: "button", label: "Update Settings", loads: true },
  { role: "menu", label: /Profile and Settings/ },
  { role: "menuitem", label: "Sign Out", loads: true },
];

/** Takes the steps, then needs a reply that shows the control `last`, as a model must see that it is done. */
async function tokensOfSteps({ act, refOf, forget, replies }, steps, last) {
  for (const step of steps) {
    const ref = await refOf(step);
    if (step.loads) forget();
    await act(ref, step.value);
  }
  await refOf(last);
  return sum(replies.map((reply) => countTokens(reply)));
}

async function onOnePage(driver, pages) {
  let tokens;
  const { clicks, lines } = await watching(driver.open, urlOf(pages, "general_elements.html"), async () => {
    tokens = await tokensOfSteps(driver, ON_ONE_PAGE, { role: "button", label: "Cancel" });
  });
  // The "Next" button holds only an icon.
  const wanted = ON_ONE_PAGE.map(({ label }) => (label === "Next" ? "" : label));
  assert.equal(String(clicks.map(({ text }) => text)), String(wanted), "Other controls were clicked.");
  assert.ok(lines.includes("Confirm action"), "The dialog is not open.");
  return tokens;
}

async function acrossPages(driver) {
  const name = `seeds-${randomBytes(3).toString("hex")}`;
  const find = async () => (await gitea.api("GET", `repos/search?q=${name}`)).data[0];
  try {
    await driver.open(new URL("user/login", gitea.account.url).href);
    const tokens = await tokensOfSteps(driver, inGitea(name), { role: "link", label: "Sign In" });
    assert.equal((await find())?.description, DESCRIPTION, "The repository has no description.");
    return tokens;
  } finally {
    if (await find()) await gitea.api("DELETE", `repos/${gitea.account.user}/${name}`);
  }
}

/** For each setting, each task's `{ tokens }`, or the `{ error }` that shows it went wrong. */
async function runAll(chosen) {
  const waiting = Object.entries({ ...SETTINGS, ...TOKEN_SETTINGS });
  const results = {};
  const work = async () => {
    while (waiting.length > 0) {
      const [name, setting] = waiting.shift();
      results[name] = [];
      await using(setting, async (driver) => {
        for (const { run } of chosen)
          results[name].push(
            await run(driver).then(
              (tokens) => ({ tokens }),
              (error) => ({ error }),
            ),
          );
      });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return results;
}

/** A setting that gets the task wrong is named, with the reason, and is no candidate for the best. */
function figuresOf({ name, mostOfSnapshots }, results, log) {
  const [tokens, failures] = [{}, []];
  for (const [setting, result] of Object.entries(results)) {
    if (result.error) {
      failures.push(`${setting} failed (${result.error.message.split("\n")[0].slice(0, 100)})`);
      log(`${setting}: ${result.error.message.slice(0, 1000)}`);
    } else tokens[setting] = result.tokens;
  }
  const { pagedelta = Number.POSITIVE_INFINITY, ...peers } = tokens;
  const against = (settings) => {
    const [best] = settings.filter((setting) => setting in peers).sort((a, b) => peers[a] - peers[b]);
    return { values: [pagedelta / peers[best]], note: `against ${best ?? "none"}` };
  };
  const { values, note } = against(Object.keys(peers));
  return [
    {
      name: `tokens of ${name}, share of the best peer's that gets it right`,
      values,
      most: 1,
      note: [note, listed(tokens, ""), ...failures].join("; "),
      chart: `Tokens of ${name}`,
    },
    {
      name: "the same against the best that sends a snapshot at each step",
      most: mostOfSnapshots,
      ...against(Object.keys(SETTINGS).filter((setting) => SETTINGS[setting].tellsOutcome)),
    },
  ];
}

export async function tasks({ allPages, log }) {
  const chosen = [{ name: "a task on one page", mostOfSnapshots: 0.1, run: (driver) => onOnePage(driver, allPages) }];
  if (gitea.missing()) console.log(`Skipped the Gitea task: ${gitea.missing()}.`);
  else chosen.push({ name: "a task across pages", mostOfSnapshots: 0.3, run: acrossPages });
  const results = await runAll(chosen);
  return chosen.flatMap((task, at) =>
    figuresOf(
      task,
      mapValues(results, (own) => own[at]),
      log,
    ),
  );
}
