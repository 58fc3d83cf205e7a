// The tasks that open an address, with the families by which they are sampled.
import type { Control } from "../../index.js";
import { goesOn } from "../graph/labels.js";
import { differingSegment, type Patterns, pathOf } from "../graph/patterns.js";
import type { MinedAddress, Source } from "../mining/address.js";
import type { Task } from "../protocol/plan.js";
import type { Candidate } from "../protocol/task.js";
import { isNavigation, type Lists, SHORT_LIST } from "./sampling.js";

/** From this many alike links on, they may be a list of records. */
const LEAST_RECORDS = 3;
const STATIC_FILE = /\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|eot|mp[34]|webm|ogg|wav|map)$/i;

/** A string may be a part of an address, or one that a control is about to ask for in its own way. */
export const isGuess = (source: Source): boolean => source === "script" || source === "data" || source === "text";

/** Links that are built alike may still be several lists, each of which counts by its own length. */
export function withListLengths(candidates: Candidate[]): Candidate[] {
  const lengths = new Map<string, number>();
  for (const { families } of candidates) lengths.set(String(families), (lengths.get(String(families)) ?? 0) + 1);
  return candidates.map((one) =>
    one.listed === "long" ? { ...one, listed: listOf(lengths.get(String(one.families)) ?? 0) } : one,
  );
}

/** Makes the candidates of one page. */
export class LinkCandidates {
  private readonly ownPattern: string;

  constructor(
    private readonly patterns: Patterns,
    private readonly stateId: string,
    private readonly pageUrl: string,
  ) {
    this.ownPattern = patterns.page(pageUrl);
  }

  ofLink(task: Task, control: Control, url: string, lists: Lists): Candidate {
    // Loading a fragment's address is not what a click does: no `hashchange` is fired.
    const needsClick = control.scripted || (url.split("#")[0] === this.pageUrl.split("#")[0] && url.includes("#"));
    const candidate = this.candidateOf(url, control.shape);
    const length = isNavigation(control) ? 0 : lists.lengthOf(control);
    const isChained = this.isKin(candidate.page) && length < LEAST_RECORDS && (length > 0 || goesOn(control));
    return {
      ...candidate,
      key: needsClick ? `${control.ref} ${url}` : url,
      task,
      destination: needsClick ? undefined : url,
      kind: `link ${control.shape} ${control.hooks ?? ""} ${needsClick === true}`,
      listed: isChained || candidate.page === this.ownPattern ? "chain" : listOf(length),
    };
  }

  ofMined(addresses: MinedAddress[]): Candidate[] {
    const candidates = addresses.map(({ url, source, isPage = false }) => ({
      ...this.candidateOf(url, `${source} ${isPage}`),
      key: `${isPage ? "open" : "fetch"} ${url}`,
      task: { steps: [], late: isGuess(source) || STATIC_FILE.test(new URL(url).pathname) || undefined },
      destination: url,
      mined: { source, isPage },
    }));
    return withListLengths(
      candidates.map((candidate) => ({
        ...candidate,
        kin: candidate.mined.isPage ? candidate.kin : `fetch ${candidate.kin}`,
        listed: this.isKin(candidate.page) ? "chain" : "long",
      })),
    );
  }

  /** One fetch for each pattern. Its family is the paths of one folder, which may be the names of countless records. */
  ofSweep(addresses: MinedAddress[]): Candidate[] {
    return addresses.map(({ url, source }) => {
      const { page, kin } = this.candidateOf(url, "");
      const folder = page.replace(/(?<=\/)[^/?]*(?<!\.\w{2,4})(?=\?|$)/, "*");
      const mined = { source, isPage: false, sweeps: true };
      return { key: `sweep ${kin}`, task: { steps: [] }, families: [`sweep ${folder}`], destination: url, mined };
    });
  }

  /** Whether an address says that this page is more than one of a kind: it is not beside or below it, nor a record. */
  isElsewhere(url: string): boolean {
    const pattern = this.patterns.page(url);
    const isBelow = pattern.startsWith(`${pathOf(this.ownPattern)}/`);
    return !(isBelow || this.isKin(pattern) || this.patterns.isAmongRecords(url));
  }

  private isKin(pattern: string): boolean {
    return pattern === this.ownPattern || differingSegment(pattern, this.ownPattern) !== undefined;
  }

  /** A list is the links that are built alike and lead equally deep into one part of the app. */
  private candidateOf(url: string, shape: string): { page: string; families: string[]; kin: string } {
    const page = this.patterns.page(url);
    const segments = pathOf(page).split("/").slice(3);
    const keys = [...new Set(new URL(url).searchParams.keys())].sort();
    const part = `${segments.length} ${segments.length > 1 ? segments[0] : ""} ${keys}`;
    return { page, families: [`links ${this.stateId} ${shape} ${part}`], kin: `${page} ${keys}` };
  }
}

const listOf = (length: number): Candidate["listed"] =>
  length > SHORT_LIST ? "long" : length >= LEAST_RECORDS ? "short" : undefined;
