// A click through each MCP server, until the new state is known; and a server's start.
import { setTimeout as sleep } from "node:timers/promises";
import { betterPeer, listed, NO_WAIT, SERVERS, sidesOf, start, using } from "../servers.mjs";
import { inRound, inRounds, medianOf, sum, timed } from "../timing.mjs";

/** What a page does within this time after a reply, with no further action, came late. */
const LATE_MS = 1000;

const CLICKS = {
  "general_elements.html": ["tab Activity", "tab Billing", "button Week", "tab Integrations", "button Actions"],
  "faq.html": ["button Billing", "button Security", "button API", "button All", "button Account menu"],
  "calendar.html": ["button Next month", "button Previous month", "button Today", "button Week", "button New event"],
  "inbox.html": ["button Unstar", "button Star", "button Mark all read", "option .*GitHub.*", "button Compose"],
  "notifications.html": ["button Mentions", "button Reviews", "button All", "button Toggle theme", "button Messages"],
  "tables_dynamic.html": ["button Customer.*", "button Item.*", "button Qty.*", "button Total.*", "button Date.*"],
};

export const urlOf = (pages, file) => new URL(file, pages.find(({ set }) => set === "gentelella").url).href;

async function clickThrough(server, pages, file) {
  await server.open(urlOf(pages, file));
  const results = [];
  for (const control of CLICKS[file]) {
    const ref = server.refOf(new RegExp(`^${control}$`));
    const ms = await timed(() => server.act(ref));
    await sleep(LATE_MS);
    results.push({ control, ms, late: Number(await server.hasChanged()) });
  }
  // A page that animates would take the processor from the next server.
  await server.open(urlOf(pages, "page_404.html"));
  return results;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** For each click, each server's result. */
async function clickRounds(pages) {
  const running = await inRound(0, sidesOf({ ...SERVERS, ...NO_WAIT }, start));
  const rounds = [];
  try {
    for (const [round, file] of Object.keys(CLICKS).entries()) {
      const results = await inRound(
        round,
        sidesOf(running, (server) => clickThrough(server, pages, file)),
      );
      rounds.push(...CLICKS[file].map((_, index) => mapValues(results, (clicks) => clicks[index])));
    }
  } finally {
    await Promise.all(Object.values(running).map((server) => server.close()));
  }
  return rounds;
}

const mediansOf = (rounds) => mapValues(rounds[0], (_, name) => medianOf(rounds, name));

export async function clicks({ allPages, log }) {
  const rounds = await clickRounds(allPages);
  const times = rounds.map((round) => mapValues(round, ({ ms }) => ms));
  for (const [index, round] of rounds.entries())
    log(
      round.pagedelta.control,
      listed(times[index], " ms"),
      "late:",
      Object.keys(round).filter((name) => round[name].late),
    );
  const late = mapValues(rounds[0], (_, name) => sum(rounds.map((round) => round[name].late)));
  return [
    {
      name: "a click, times faster than the better peer",
      values: times.map((round) => betterPeer(round) / round.pagedelta),
      least: 2,
      note: listed(mediansOf(times), " ms"),
      chart: "Click, until the new state is known",
    },
    {
      name: `clicks of ${rounds.length} after which a change came late`,
      values: [late.pagedelta],
      most: 0,
      note: listed(late, ""),
    },
  ];
}

export async function startUp({ allPages }) {
  const untilReading = (server) => {
    const started = performance.now();
    return using(server, ({ open }) =>
      open(urlOf(allPages, "general_elements.html")).then(() => performance.now() - started),
    );
  };
  const rounds = await inRounds(9, sidesOf(SERVERS, untilReading));
  return [
    {
      name: "server start to first reading, times faster than the better peer",
      values: rounds.map((round) => betterPeer(round) / round.pagedelta),
      least: 1,
      note: listed(mediansOf(rounds), " ms"),
      chart: "Server start to first reading",
    },
  ];
}
