// A click through each tool, until the new state is known.
import { setTimeout as sleep } from "node:timers/promises";
import { urlOf } from "../pages.mjs";
import { listed, mapValues, mediansOf, sidesOf } from "../results.mjs";
import { inRound, sum, timed } from "../timing.mjs";
import { bare } from "../tools/bare.mjs";
import { startDriver } from "../tools/driver.mjs";
import { SETTINGS } from "../tools/settings.mjs";
import { EMPTY_PAGE, watching } from "../watcher.mjs";

/** The page is left alone for this long from the start of a click, and for `REST_MS` after any reply. */
const WATCH_MS = 900;
const REST_MS = 250;

const named = (role, ...labels) => labels.map((label) => ({ role, label }));

const CLICKS = {
  "general_elements.html": [...named("tab", "Activity", "Integrations"), ...named("button", "Week", "Actions")],
  "calendar.html": named("button", "Next month", "Previous month", "Today", "New event"),
  "inbox.html": [
    ...named("button", "Unstar", "Mark all read"),
    ...named("option", /GitHub/),
    ...named("button", "Compose"),
  ],
  "notifications.html": named("button", "Mentions", "All", "Toggle theme", "Messages"),
  "tables_dynamic.html": named("button", /Customer/, /Item/, /Qty/, /Total/),
};

async function clickThrough(driver, pages, file) {
  const results = [];
  const report = await watching(driver.open, urlOf(pages, file), async () => {
    await sleep(REST_MS);
    for (const control of CLICKS[file]) {
      const ref = await driver.refOf(control);
      const began = Date.now();
      const ms = await timed(() => driver.clickAndLearn(ref, control));
      const replied = Date.now();
      await sleep(Math.max(WATCH_MS - ms, REST_MS));
      results.push({ control, ms, began, replied, ended: Date.now() });
    }
  });
  return results.map(({ control, ms, began, replied, ended }) => {
    if (!report.clicks.some(({ at }) => at >= began && at <= ended))
      throw new Error(`The click on ${control.label} did not reach ${file}.`);
    const later = report.changes.filter(({ at }) => at > replied && at < ended);
    return { control, ms, late: later[0], leastMs: later.length > 0 ? later.at(-1).at - began : ms };
  });
}

/** For each click, each setting's result. */
async function clickRounds(pages, files) {
  const drivers = {};
  const rounds = [];
  try {
    for (const [name, setting] of Object.entries({ ...SETTINGS, bare })) {
      drivers[name] = await startDriver(setting);
      // Some tools start their browser only now.
      await drivers[name].open(urlOf(pages, EMPTY_PAGE));
    }
    for (const [round, file] of files.entries()) {
      const sides = sidesOf(drivers, (driver) => clickThrough(driver, pages, file));
      const results = await inRound(round, sides);
      rounds.push(...CLICKS[file].map((_, index) => mapValues(results, (clicks) => clicks[index])));
    }
  } finally {
    await Promise.all(Object.values(drivers).map((driver) => driver.close()));
  }
  return rounds;
}

/** A click on which we are late counts as 0, and one on which only we are in time has no ratio. */
const gainOver = (round, peers) => (round.pagedelta.late ? 0 : gainOf(round.pagedelta.ms, round, peers));

function gainOf(ms, round, peers) {
  const times = peers.filter((name) => !round[name].late).map((name) => round[name].ms);
  return times.length > 0 ? Math.min(...times) / ms : [];
}

export async function clicks({ allPages, isChosen, log }) {
  const chosen = Object.keys(CLICKS).filter((file) => isChosen(`gentelella/${file}`));
  if (chosen.length === 0) return [];
  const rounds = await clickRounds(allPages, chosen);
  const times = rounds.map((round) => mapValues(round, ({ ms }) => ms));
  for (const [index, round] of rounds.entries()) {
    log(`${round.pagedelta.control.label}:`, listed(times[index], " ms"));
    for (const [name, { late }] of Object.entries(round)) if (late) log(`  ${name} was late for: ${late.line}`);
  }
  const late = mapValues(SETTINGS, (_, name) => sum(rounds.map((round) => (round[name].late ? 1 : 0))));
  const peers = Object.keys(SETTINGS).filter((name) => name !== "pagedelta");
  const { bare: bareMs, ...medians } = mediansOf(times);
  const [steadiest] = peers.toSorted((a, b) => late[a] - late[b] || medians[a] - medians[b]);
  return [
    {
      name: "a click, times faster than the fastest peer that is not late on it",
      values: rounds.flatMap((round) => gainOver(round, peers)),
      least: 1.5,
      note: listed(medians, " ms"),
      chart: "Click, until the new state is known",
    },
    {
      name: "the same for a server that sends only an observer's messages, and replies just in time",
      values: rounds.flatMap((round) => gainOf(round.bare.leastMs, round, peers)),
      note: `${Math.round(bareMs)} ms`,
    },
    {
      name: "ours against one setting, the fastest of those that are late least often",
      values: rounds.flatMap((round) => gainOver(round, [steadiest])),
      note: steadiest,
    },
    {
      name: `clicks of ${rounds.length} after whose reply the page changed`,
      values: [late.pagedelta],
      most: 0,
      note: listed(late, ""),
    },
  ];
}
