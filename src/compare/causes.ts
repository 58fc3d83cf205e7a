// One cause is one change. Differences are one cause if they are alike, or if they are of one kind and in one place.

import { isWrite } from "../effect/compare-requests.js";
import { withoutNumbers } from "../effect/marks.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import { stepsTo, taskText } from "../explore/protocol/task.js";
import { MASK } from "../model/element.js";
import { groupBy } from "../snapshot/group-by.js";
import { patternOf } from "./contrast/look.js";
import type { ChangePlace } from "./format.js";
import { samplesOf } from "./own-writes.js";
import { type ActionContrast, type Suspect, unsavedIn } from "./suspects.js";
import { Twins } from "./twins.js";

/** A difference on this many pages is in a part that they share, such as a footer. */
const SHARED_PAGES = 4;
/** `100 → 101` comes about by chance, and `0/2h → 2/2h` does not. */
const SHORTEST_SWAP = 11;
/** This many lines that go together are a `whole` part of a page. It explains a lost line only where `most` lines or more go. */
const PART_LINES = { whole: 8, most: 4 };

export interface ChangeCause<Evidence> {
  found: ActionContrast[];
  /** Those at its first place. */
  foundFirst: ActionContrast[];
  /** The first is where `evidence` was gathered. */
  places: Map<string, ChangePlace>;
  evidence: Evidence;
}

/** Where a suspect leaves the tab, if it only goes to another page. */
function pageOf({ action, from }: Suspect): string | undefined {
  const { looks, hasWritten, task } = action;
  const url = looks[0]?.effect.url;
  const isPlain = !hasWritten && !looks[0]?.withheld.some((route) => !route.startsWith("GET"));
  return url !== undefined && (isPlain || task.task.steps.length === 0) && task.task.steps.length <= 1
    ? from.local(url)
    : undefined;
}

export function placeOf(suspect: Suspect, found: ActionContrast[]): ChangePlace {
  const { action, from } = suspect;
  const page =
    found.some(({ isRefusal, subject }) => isRefusal || subject === "response") && action.isInput
      ? undefined
      : pageOf(suspect);
  if (page !== undefined) return { role: action.role, url: page };
  const { place, destination = place.page.url, task } = action.task;
  const [url, text] = task.steps.length > 0 ? [place.page.url, taskText(action.task)] : [destination];
  return { role: action.role, url: from.local(url as string), action: text };
}

/** The same for a form wherever it is opened from. */
export function siteOf(suspect: Suspect, found: ActionContrast[] = []): string {
  const { url, action = "" } = placeOf(suspect, found);
  const write =
    suspect.action.task.sendsForm &&
    suspect.action.hasWritten &&
    suspect.action.looks[0]?.effect.requests?.find(isWrite);
  return write && action ? `write ${patternOf(write.url)}` : `${patternOf(url)} ${withoutNumbers(action)}`;
}

/** A failure never hides behind a lesser change. */
export const mayExplain = (cause: ChangeCause<unknown>, { subject }: ActionContrast): boolean =>
  subject !== "failure" || cause.found.some(({ kind }) => kind === "broke");

/** The new version does not come to where the step has led the old one. Any failure but that of a write may be beside the point. */
export const endsWay = ({ subject, expected }: ActionContrast): boolean =>
  subject === "response" ||
  (subject === "failure" && expected?.requests?.some((one) => isWrite(one) || one.url.includes(MASK)) === true);

const isInView = ({ subject, look }: ActionContrast): boolean =>
  look === 0 && (subject === "page" || subject === "number");

const isUntypedField = ({ kind, subject, field, before }: ActionContrast): boolean =>
  kind === "went" && subject === "request" && field !== undefined && samplesOf(before).length === 0;

export class ChangeCauses<Evidence> {
  readonly all: ChangeCause<Evidence>[] = [];
  /** By the `cause` of a difference, by a group's key, and by each step and page that it has put out of use. */
  private readonly known = new Map<string, ChangeCause<Evidence>>();
  private readonly sites = new Map<string, Set<string>>();
  private readonly twins = new Twins();

  /** Notes where each difference was seen. Call it before any of these suspects is judged. */
  count(suspects: Suspect[]): void {
    for (const suspect of suspects)
      for (const { cause } of suspect.found)
        this.sites.set(cause, (this.sites.get(cause) ?? new Set()).add(siteOf(suspect)));
  }

  causeOf(suspect: Suspect, found: ActionContrast): ChangeCause<Evidence> | undefined {
    const inPart = (found.among ?? 0) >= PART_LINES.most ? [partKeyOf(found)] : [];
    const [alike] = [...causeKeysOf(suspect, found), ...inPart].flatMap((key) => this.known.get(key) ?? []);
    return alike ?? this.obstacleTo(suspect, found);
  }

  /** Adds a suspect to the places of the causes that it shows, and gives its other differences. */
  unexplained(suspect: Suspect, found: ActionContrast[]): ActionContrast[] {
    return found.filter((one) => {
      const cause = this.causeOf(suspect, one);
      if (cause) this.place(cause, suspect, [one]);
      return !cause;
    });
  }

  /** The cause that a write has shown by itself, if any. */
  ofWrite(write: ObservedAction, from: Suspect["from"]): ChangeCause<Evidence> | undefined {
    return this.known.get(`group ${siteOf({ action: write, from, found: [] })}`);
  }

  /** The differences of one action, by their likely causes. Those in what a write has made have that `write` as theirs. */
  groupsOf(suspect: Suspect, found: ActionContrast[], write?: ObservedAction): Map<string, ActionContrast[]> {
    const site = siteOf(write ? { ...suspect, action: write } : suspect, found);
    const onlyShows = !suspect.action.task.sendsForm && found.every(isInView);
    const isPage = !write && (placeOf(suspect, found).action === undefined || onlyShows);
    const twins = this.twins.of(suspect, found);
    const ownPage = `group ${patternOf(suspect.from.local(suspect.action.task.place.page.url))}  page`;
    const groupOf = (one: ActionContrast): string => {
      const twin = twins.get(one);
      if (twin) return twin;
      const sites = this.sites.get(one.cause) ?? new Set();
      if (one.subject === "failure") return `group ${site} failure`;
      if (unsavedIn(suspect.action, one)) return `group ${site}`;
      // A lost line and a new one in a shared part are as likely one line that was reworded.
      if (sites.size >= SHARED_PAGES && one.subject !== "response" && !one.isRefusal)
        return `group ${[...sites][0]} ${Math.round(Math.log2(sites.size))} ${one.subject}`;
      if (one.isRefusal && suspect.action.task.route.steps.length === 0) return ownPage;
      // A hidden field goes with the part of the form that held it.
      if (isUntypedField(one) && this.known.get(ownPage)?.found.some(({ kind }) => kind === "went")) return ownPage;
      return isPage ? `group ${site} ${one.subject}` : `group ${site}`;
    };
    // A count and the word after it change together, as in "1 comment" and "2 comments".
    const lineOf = ({ look, run, before, key }: ActionContrast): string => `${look} ${run ?? before ?? key}`;
    const lines = groupBy(found, lineOf);
    // So do a field and its button, which are then missed on mostly the same pages.
    const leaders: ActionContrast[] = [];
    const leaderOf = (one: ActionContrast): ActionContrast => {
      const leader = leaders.find((other) => this.goesWith(one, other));
      if (!leader) leaders.push(one);
      return leader ?? one;
    };
    return groupBy(found, (one) => groupOf(leaderOf(lines.get(lineOf(one))?.[0] as ActionContrast)));
  }

  has(group: string): boolean {
    return this.known.has(group);
  }

  /** `evidence` is needed only for a group that it does not have yet. */
  add(group: string, suspect: Suspect, found: ActionContrast[], evidence?: Evidence): void {
    const cause = this.known.get(group) ?? {
      found: [] as ActionContrast[],
      foundFirst: found,
      places: new Map(),
      evidence: evidence as Evidence,
    };
    if (!this.known.has(group)) this.all.push(cause);
    cause.found.push(...found);
    const keys = found.flatMap((one) =>
      (one.among ?? 0) >= PART_LINES.whole ? partKeyOf(one) : causeKeysOf(suspect, one),
    );
    for (const key of [group, ...keys]) this.known.set(key, cause);
    this.place(cause, suspect, found);
    this.twins.add(suspect, found, group);
  }

  place(cause: ChangeCause<Evidence>, suspect: Suspect, found: ActionContrast[]): void {
    const place = placeOf(suspect, found);
    cause.places.set(JSON.stringify(place), place);
    const step = suspect.action.task.task.steps.at(-1)?.id;
    const isDead = found.some((one) => one.kind === "broke" && endsWay(one));
    const isOwnWrite = suspect.action.task.sendsForm && this.ofWrite(suspect.action, suspect.from) === cause;
    if (step && (isDead || isOwnWrite)) this.known.set(`behind ${step}`, cause);
    if (step && found.some((one) => one.kind === "broke" || one.kind === "went" || endsWay(one)))
      this.known.set(`step ${step}`, cause);
    if (place.action === undefined && found.some(({ kind }) => kind === "broke"))
      this.known.set(`page ${patternOf(place.url)}`, cause);
  }

  /** A script or a request that fails leaves a part of its page undrawn. One that fails on many pages may be beside the point. */
  private goesWith(one: ActionContrast, leader: ActionContrast): boolean {
    const [own = new Set<string>(), others = new Set<string>()] = [one, leader].map(({ cause }) =>
      this.sites.get(cause),
    );
    const isUndrawn = leader.subject === "failure" && one.subject === "page" && others.size < SHARED_PAGES;
    const shared = [...own].filter((site) => others.has(site));
    return (isUndrawn || one.subject === leader.subject) && 2 * shared.length >= Math.max(own.size, others.size);
  }

  /** All that lies behind a dead step, or a form that saves otherwise, differs. An action cannot be taken if its page has broken, or a step on the way to it. */
  private obstacleTo({ action: { task }, from }: Suspect, found: ActionContrast): ChangeCause<Evidence> | undefined {
    const steps = stepsTo(task.route);
    const keys = found.isRefusal
      ? [...steps.map((id) => `step ${id}`), `page ${patternOf(from.local(task.route.url))}`]
      : steps.map((id) => `behind ${id}`);
    return keys.map((key) => this.known.get(key)).find((cause) => cause && mayExplain(cause, found));
  }
}

/** One figure that is wrong in the same way has one cause, whatever stands around it: a short one, on one page. */
function causeKeysOf(suspect: Suspect, found: ActionContrast): string[] {
  const { subject, swap = "" } = found;
  if (subject !== "number" || swap === "") return [keyOf(suspect, found)];
  const { looks, task } = suspect.action;
  const page = patternOf(suspect.from.local(looks[found.look]?.effect.url ?? task.place.page.url));
  return [keyOf(suspect, found), `swap ${swap.length < SHORTEST_SWAP ? page : ""} ${swap}`];
}

const partKeyOf = ({ cause }: ActionContrast): string => `part ${cause}`;

/** That nothing happens says nothing of why, so it is one cause only for one control. */
export const keyOf = ({ action }: Suspect, { cause, subject }: ActionContrast): string =>
  subject === "response" ? `${cause} ${withoutNumbers(taskText(action.task))}` : cause;
