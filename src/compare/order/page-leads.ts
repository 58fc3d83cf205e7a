// What fetching a page from both versions tells: whether it differs, and whether a browser has anything to do there.
import { withoutNumbers } from "../../effect/marks.js";
import { agrees } from "../../explore/graph/labels.js";
import { idsIn, type Patterns } from "../../explore/graph/patterns.js";
import { digestOf, type QueuedTask } from "../../explore/protocol/task.js";
import { hasLetter } from "../../model/words.js";
import { type PageSurvey, surveyOf } from "./page-survey.js";
import { editsBetween, editsOfTags, type ScriptEdit } from "./script-edits.js";
import { hunksBetween, type SourceHunk } from "./source-diff.js";

/** A count may be wrong only for a record that has something to count, so more pages of a kind are fetched. */
const OF_A_KIND = { records: 6, others: 2 };
/** Of those pages and of scripts, together. */
const MOST_FETCHES = 300;
/** A word farther from an edit is as likely that of the next handler. */
const LEAST_WEIGHT = 0.3;
/** A page may have a control in its markup, and not show it. */
const PAGES_FOR_EDIT = 2;
/** An edit also leads to one page for each of this many names that hardly any other page has. */
const RARE_NAMES = 3;

interface SweptPage extends Omit<PageSurvey, "code"> {
  sweep: QueuedTask;
  hasNewForm: boolean;
  /** The patterns that no earlier page has linked to. */
  newLinks: string[];
  /** The first page that linked to it. */
  parent?: SweptPage;
}

export class PageLeads {
  /** By pattern, the first page that was fetched. */
  private readonly pages = new Map<string, SweptPage>();
  private readonly parents = new Map<string, SweptPage>();
  private readonly forms = new Set<string>();
  private readonly scripts = new Set<string>();
  private readonly confirmed = new Set<string>();
  /** The addresses that have been fetched, or have been passed over. */
  private readonly fetched = new Set<string>();
  /** By a pattern and the names in its query, how many pages have been fetched. */
  private readonly records = new Map<string, number>();
  private readonly fetches: QueuedTask[] = [];
  private fetchCount = 0;
  /** The pieces of markup that have differed so far. A footer that differs everywhere leads to one page. */
  private readonly differences = new Set<string>();
  /** By address, the hunks of a page that is being fetched again. What comes otherwise then, such as the time, is noise. */
  private readonly unconfirmed = new Map<string, string[]>();
  private readonly opened = new Set<string | undefined>();
  private readonly opens: QueuedTask[] = [];
  /** The patterns to come to by a link, and those whose link one version has lost and may lie in a closed menu. */
  private readonly wanted = new Set<string>();
  private readonly lost = new Set<string>();

  constructor(
    private readonly patterns: Patterns,
    private readonly mayFetch: (url: string) => boolean,
  ) {}

  /** A single-page app may have all its code in the start page. */
  noteHome(home: QueuedTask): void {
    this.opened.add(home.destination);
    this.fetch(home);
  }

  /** Takes what was fetched from each version, with the addresses of the old one. Gives the edits of the code in it. */
  note(sweep: QueuedTask, old: string, now: string): ScriptEdit[] {
    const url = sweep.destination as string;
    this.fetched.add(url);
    if (this.scripts.has(url)) return editsBetween(old, now);
    const { code, ...survey } = surveyOf(old, url);
    this.enter(sweep, survey);
    const earlier = this.unconfirmed.get(url);
    const hunks = hunksBetween(old, now).filter((hunk) => earlier?.includes(textOf(hunk)) ?? true);
    const fresh = hunks.flatMap(piecesOf).filter((piece) => !this.differences.has(piece));
    if (fresh.length === 0) return [];
    if (!earlier) {
      this.unconfirmed.set(url, hunks.map(textOf));
      this.fetch(sweep);
      return [];
    }
    for (const piece of fresh) this.differences.add(piece);
    this.open(sweep);
    const other = surveyOf(now, url);
    const kept = new Set(other.links.map((link) => this.patterns.page(link)));
    const lost = survey.links.map((link) => this.patterns.page(link)).filter((pattern) => !kept.has(pattern));
    if (other.isWhole === survey.isWhole && lost[0]) this.lost.add(lost[0]);
    return [...editsOfTags(hunks), ...editsBetween(code, other.code, (hunk) => earlier.includes(textOf(hunk)))];
  }

  /** Leads to pages that have what an edit names, or else to those that have its script, whose address may be unknown. */
  seek({ words }: ScriptEdit, script: string | undefined): void {
    const all = [...this.pages.values()];
    const users = all.filter(({ scripts }) => scripts.includes(script ?? ""));
    const pages = users.length > 0 ? [...users, ...all.filter(({ isWhole }) => !isWhole)] : all;
    const bearers = [...words]
      .map(([word, weight]) => ({ word, weight, named: pages.filter(({ names }) => names.has(word)) }))
      .filter(({ named }) => named.length > 0);
    const nearest = bearers.find(({ weight }) => weight >= LEAST_WEIGHT)?.named ?? users;
    // The name of the edited part stands at its start, however far that is.
    const rare = bearers.filter(({ word, named }) => word.includes("-") && named.length <= PAGES_FOR_EDIT);
    const farther = rare.slice(0, RARE_NAMES).flatMap(({ named }) => named.slice(0, 1));
    for (const { isWhole, sweep, parent } of [...nearest.slice(0, PAGES_FOR_EDIT), ...farther]) {
      this.open(isWhole || !parent ? sweep : parent.sweep);
      if (!isWhole) this.wanted.add(this.patterns.page(sweep.destination as string));
    }
  }

  /** Whether a page may have one of some scripts. Any other address among them is that of a page with code of its own. */
  mayRun(url: string, sources: string[]): boolean {
    const page = this.pages.get(this.patterns.page(url));
    if (!page?.isWhole || sources.length === 0 || !sources.every((one) => this.scripts.has(one))) return true;
    return page.scripts.some((script) => sources.includes(script) || !this.fetched.has(script));
  }

  /** Whether a browser may find more on a page than its markup has shown, which is the same in both versions. */
  isPromising(pattern: string): boolean {
    const page = this.pages.get(pattern);
    // A page without links is drawn by a script.
    return !page?.isWhole || page.links.length === 0 || this.hasWork(pattern);
  }

  /** Whether a page is known to have a form that no earlier one has, or a link to a dialog that may have one. */
  hasWork(pattern: string): boolean {
    const page = this.pages.get(pattern);
    return page?.isWhole === true && (page.hasNewForm || page.newLinks.some((link) => !this.pages.get(link)?.isWhole));
  }

  /** `waiting` are tasks that the safety rules have passed, so only their addresses are fetched. */
  nextFetch(waiting: QueuedTask[]): QueuedTask | undefined {
    const isBusy = this.fetches.length > 0 || waiting.some(({ mined }) => mined?.sweeps);
    for (const queued of isBusy ? [] : waiting) {
      const { destination: url, page = "", task } = queued;
      if (!url || this.fetched.has(url) || this.fetchCount >= MOST_FETCHES) continue;
      // The sweep has left an address out if a script takes over any link to it. No script knows a link without hooks.
      const control = task.steps.at(-1)?.control;
      const isPage = this.pages.get(page)?.isWhole ?? (control !== undefined && control.hooks === undefined);
      if ((!isPage && !this.scripts.has(url)) || this.confirmed.has(url) || (control && agrees(control))) continue;
      this.fetched.add(url);
      if (this.mayFetch(url) && (this.scripts.has(url) || this.countsIn(url))) this.fetch(queued);
    }
    return this.fetches.shift();
  }

  next(waiting: QueuedTask[]): QueuedTask | undefined {
    const { wanted, lost, fetches } = this;
    if (fetches.length > 0 || wanted.size + lost.size === 0) return fetches.shift() ?? this.opens.shift();
    // A pattern leads to one task, so the test that finds it takes it out.
    const link = waiting.find(({ page = "", task }) => task.steps.length > 0 && wanted.delete(page));
    const offers = (pattern: string): boolean => lost.delete(pattern);
    return link ?? waiting.find(({ menu }) => menu?.some(offers)) ?? this.opens.shift();
  }

  private enter(sweep: QueuedTask, survey: Omit<PageSurvey, "code">): void {
    const url = sweep.destination as string;
    const pattern = this.patterns.page(url);
    for (const script of survey.scripts) this.scripts.add(script);
    for (const link of survey.confirmed) this.confirmed.add(link);
    if (!sweep.mined?.onlyCompares) this.countsIn(url);
    if (this.pages.has(pattern)) return;
    const linked = new Set(survey.links.map((link) => this.patterns.page(link)));
    const newLinks = [...linked].filter((link) => !this.parents.has(link));
    const hasNewForm = survey.forms.some((form) => !this.forms.has(form));
    const page = { ...survey, sweep, hasNewForm, newLinks, parent: this.parents.get(pattern) };
    this.pages.set(pattern, page);
    for (const form of survey.forms) this.forms.add(form);
    for (const link of survey.isWhole ? newLinks : []) this.parents.set(link, page);
  }

  /** Counts a page among those of its kind, and tells whether it is one of the first. */
  private countsIn(url: string): boolean {
    const kind = `${this.patterns.page(url)} ${[...new URL(url).searchParams.keys()].sort()}`;
    const count = (this.records.get(kind) ?? 0) + 1;
    this.records.set(kind, count);
    return count <= OF_A_KIND[idsIn(url).length > 0 ? "records" : "others"];
  }

  private fetch(queued: QueuedTask): void {
    const mined = { source: "markup", isPage: false, sweeps: true, onlyCompares: true } as const;
    this.fetches.push(taskAt(queued, mined));
    this.fetchCount++;
  }

  private open(sweep: QueuedTask): void {
    if (!this.opened.has(sweep.destination)) this.opens.push(taskAt(sweep, { source: "markup", isPage: true }));
    this.opened.add(sweep.destination);
  }
}

const textOf = ({ went, came }: SourceHunk): string => String([went, came]);

/** Without their numbers, which differ from record to record. A bare number is known by the pieces before it. */
function piecesOf({ before, went, came }: SourceHunk): string[] {
  const pieces = [...went, ...came];
  const isBare = pieces.every((piece) => !hasLetter(piece.replace(/^\/?\w*>/, "")));
  return (isBare ? [String([...before.slice(-2), ...pieces])] : pieces).map(withoutNumbers);
}

function taskAt({ key, destination, state, route, depth, place }: QueuedTask, mined: QueuedTask["mined"]): QueuedTask {
  return {
    key: digestOf(`lead ${mined?.isPage} ${key}`),
    task: { steps: [] },
    families: [],
    destination,
    mined,
    state,
    route,
    depth,
    place,
  };
}
