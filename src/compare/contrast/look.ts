// How two versions differ in what one action did. Where one difference explains all the others, only that one is told.
import { withoutNumbers } from "../../effect/marks.js";
import type { Noise } from "../../effect/noise.js";
import { effectLines } from "../../effect/text.js";
import { PLAIN } from "../../explore/graph/patterns.js";
import { type ActionLook, requestsOf } from "../../explore/protocol/observed.js";
import type { Effect } from "../../model/effect.js";
import { namesControl } from "../../model/target.js";
import { quote } from "../../snapshot/style.js";
import { type Contrast, contrastOf, nothingHappens } from "./contrast.js";
import { contrastPages } from "./page.js";
import { contrastRequests } from "./requests.js";
import { areAlike, keysOf, spansOf } from "./spans.js";

/** Of what an action no longer does, this many lines are told and expected. */
const LINES_TOLD = 5;

/** The same for the addresses of one page, whichever record it shows. */
export const patternOf = (path: string): string =>
  PLAIN.page(new URL(path, "http://app").href).replace(/^http:\/\/app/, "");

/** What does not `count` explains nothing either. */
export function contrastLooks(
  before: ActionLook,
  after: ActionLook,
  noise: Noise,
  counts: (contrast: Contrast) => boolean,
): Contrast[] {
  const sent = contrastRequests(before, after, noise);
  const requests = sent.filter(counts);
  const errors = contrastErrors(before.effect, after.effect).filter(counts);
  const failures = [...requests, ...errors].filter(({ kind }) => kind === "broke");
  // A script may fail beside the point, as on each load of a page, and a failed request may be only a picture's.
  const isPageLost = (after.status ?? 0) >= 400 && after.status !== before.status;
  if (failures.length > 0 && (isPageLost || after.effect.url === undefined)) return failures;
  if (
    ((isSilent(after) || onlyJumps(before, after)) && !isSilent(before)) ||
    (onlyClosesMenu(after) && before.effect.shows)
  )
    return [silenced(before)];
  if (String(answered(before)) !== String(answered(after))) {
    const held = contrastWithheld(before, after, sent);
    requests.push(...held.filter(counts));
    const isIgnored = requests.length === 0 && sent.length + held.length > 0;
    // What follows a request that only one side has sent cannot be compared, unless it is a page that both have come to.
    const isSamePage = after.effect.url !== undefined && after.effect.url === before.effect.url;
    if (!isIgnored && !isSamePage) return requests;
  }
  const address = contrastAddress(before, after.effect, noise);
  const told = [...requests, ...errors, ...address, ...contrastEvents(before.effect, after.effect, noise)];
  if (
    address.some(({ subject }) => subject === "response") ||
    (before.status ?? 0) >= 400 !== (after.status ?? 0) >= 400
  )
    return told;
  return [...told, ...contrastPages(before.effect, after.effect, noise)];
}

const answered = ({ withheld }: ActionLook): string[] => [...new Set(withheld.map(withoutNumbers))].sort();

const isSilent = ({ effect: { url, ...effect }, withheld }: ActionLook): boolean =>
  withheld.length + effectLines(effect).length === 0 && (url === undefined || url.endsWith("#"));

/** A link whose handler is gone leads to its own anchor. */
const onlyJumps = (before: ActionLook, { effect: { url, ...effect }, ...look }: ActionLook): boolean =>
  before.effect.url === undefined && url?.includes("#") === true && isSilent({ ...look, effect });

/** A menu closes on any click, also if its item is dead. */
const onlyClosesMenu = ({ effect: { hides = [], ...effect }, ...look }: ActionLook): boolean =>
  hides.length > 1 && hides.every(namesControl) && isSilent({ ...look, effect });

export const doesNothing = (look: ActionLook): boolean => isSilent(look) || onlyClosesMenu(look);

function silenced(before: ActionLook): Contrast {
  const { shows = [], hides = [], url, dialogs, tabs } = before.effect;
  const requests = requestsOf(before).map((request) => ({ ...request, sent: undefined }));
  const shown = shows.filter(({ kept }) => !kept).slice(0, LINES_TOLD);
  const expected = { url, dialogs, tabs, requests, shows: shown, hides: shows.length > 0 ? [] : hides.slice(0, 1) };
  const lines = [...effectLines({ ...before.effect, requests }), ...before.withheld].slice(0, LINES_TOLD);
  return nothingHappens(lines.join("\n"), expected);
}

function contrastErrors({ errors: old = [] }: Effect, { errors: now = [] }: Effect): Contrast[] {
  const without = (all: string[], others: string[]): string[] =>
    all.filter((error) => !others.map(withoutNumbers).includes(withoutNumbers(error))).map((error) => quote(error));
  return [
    ...without(now, old).map((error) =>
      contrastOf("broke", "failure", `a script fails with ${error}`, { after: `script error: ${error}` }),
    ),
    ...without(old, now).map((error) =>
      contrastOf("differs", "event", `a script no longer fails with ${error}`, { before: `script error: ${error}` }),
    ),
  ];
}

/** A link that acts is withheld before it is a request of the effect. */
function contrastWithheld(before: ActionLook, after: ActionLook, told: Contrast[]): Contrast[] {
  const onlyIn = (one: ActionLook, other: ActionLook): string[] =>
    one.withheld.filter(
      (route) =>
        !answered(other).includes(withoutNumbers(route)) &&
        !other.effect.requests?.some(({ method, url }) => `${method} ${url}`.startsWith(route)) &&
        !told.some(({ words }) => words.startsWith(route)),
    );
  return [
    ...onlyIn(before, after).map((route) =>
      contrastOf("went", "request", `${route} is no longer sent`, { before: `request: ${route}` }),
    ),
    ...onlyIn(after, before).map((route) =>
      contrastOf("came", "request", `${route} is now sent`, { after: `request: ${route}` }),
    ),
  ];
}

function contrastAddress({ way, effect: { url: old } }: ActionLook, { url: now }: Effect, noise: Noise): Contrast[] {
  if (old === now) return [];
  const [before, after] = [old, now].map((url) => (url === undefined ? "stays at its address" : `leads to ${url}`));
  const words = `it ${after}, where it ${old === undefined ? "stayed" : `led to ${old}`}`;
  // A replay that expects no address lets the query and the fragment change.
  const reached = way.flatMap(({ url, effect }) => effect?.url ?? url ?? []).at(-1);
  const details = { before, after, expected: { url: old ?? reached } };
  const [was, is] = [old, now].map((url) => url && patternOf(url));
  if (old === undefined || now === undefined || was !== is)
    return [contrastOf("differs", "response", words, details, `${was} → ${is}`)];
  if (haveLikeQueries(old, now, noise)) return [];
  const spans = spansOf(old, now, noise, "parameter");
  return spans.map((span) => contrastOf("differs", "page", words, { ...details, ...keysOf(span) }));
}

/** Whether two addresses differ only by noise in their parameters. A time is known as one only once it is decoded. */
function haveLikeQueries(old: string, now: string, noise: Noise): boolean {
  const [was, is] = [old, now].map((path) => new URL(path, "http://app")) as [URL, URL];
  const [before, after] = [[...was.searchParams], [...is.searchParams]];
  const isAlike = ([name, value]: [string, string], at: number): boolean =>
    name === after[at]?.[0] && areAlike(value, after[at][1], noise, "parameter");
  return was.pathname + was.hash === is.pathname + is.hash && before.length === after.length && before.every(isAlike);
}

function contrastEvents(before: Effect, after: Effect, noise: Noise): Contrast[] {
  const eventsOf = ({ dialogs = [], tabs = [], downloads = [] }: Effect): Effect[] => [
    ...dialogs.map((text) => ({ dialogs: [text] })),
    ...tabs.map((url) => ({ tabs: [url] })),
    ...downloads.map(({ name }) => ({ downloads: [{ name }] })),
  ];
  const textOf = (event: Effect): string => effectLines(event).join();
  const [old, now] = [eventsOf(before), eventsOf(after)];
  const isAlike = (was: Effect, is: Effect): boolean => areAlike(textOf(was), textOf(is), noise);
  const went = old.filter((was) => !now.some((is) => isAlike(was, is)));
  const came = now.filter((is) => !old.some((was) => isAlike(was, is)));
  const contrasts = [
    ...went.map((expected) =>
      contrastOf("went", "event", `${textOf(expected)} no longer comes`, { before: textOf(expected), expected }),
    ),
    ...came.map((event) => contrastOf("came", "event", `${textOf(event)} is new`, { after: textOf(event) })),
  ];
  // A dialog with another number each time has not come alike.
  return contrasts.map((contrast) => ({ ...contrast, key: contrast.words }));
}
