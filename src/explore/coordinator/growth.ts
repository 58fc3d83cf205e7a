// Links that lengthen their own address without end: a relative link on a page that any path gives, or a `?next=` that
// takes in the address before it. A file tree has ever longer addresses too, so the pages must show themselves copies.
import type { OutlineLine } from "../../index.js";
import { labelOf } from "../graph/labels.js";
import { destinationOf, PLAIN, pathOf, withoutAnchor } from "../graph/patterns.js";
import { digestOf, isFetch, type PageView, type QueuedTask } from "../protocol/task.js";
import type { Finding } from "./sampling.js";

/** A `near-copy` has the controls of an earlier page and other text, which may be a clock or a real difference. */
export type Copy = Extract<Finding, "copy" | "near-copy">;

const segmentsOf = (url: string): string[] => pathOf(PLAIN.page(url)).split("/").slice(3).filter(Boolean);

/** What an address adds to that of its page, in a form that is the same each time that the link is followed. */
export function growthOf(pageUrl: string, url: string): string | undefined {
  const [before, after] = [segmentsOf(pageUrl), segmentsOf(url)];
  if (after.length > before.length) {
    const added = after.slice(after.findIndex((segment, at) => segment !== before[at]));
    return [...new Set(added)].join("/");
  }
  const had = lengthsOfParameters(pageUrl);
  const grown = [...lengthsOfParameters(url)].filter(([name, length]) => length > (had.get(name) ?? length));
  return grown.length > 0 ? `${after.join("/")}?${grown.map(([name]) => name).sort()}` : undefined;
}

/** A parameter grows by a longer value, or by coming once more. */
function lengthsOfParameters(url: string): Map<string, number> {
  const lengths = new Map<string, number>();
  for (const [name, value] of new URLSearchParams(/\?(.*)/s.exec(withoutAnchor(url))?.[1]))
    lengths.set(name, (lengths.get(name) ?? 0) + 1 + value.length);
  return lengths;
}

/** The family of all links that add the same to their page's address. */
export function growthFamilyOf(queued: QueuedTask): string | undefined {
  const growth = growthOfTask(queued);
  return growth && (isFetch(queued) ? `fetch ${growth}` : growth);
}

function growthOfTask({ page, destination, task, place }: QueuedTask): string | undefined {
  const url = page && (destination ?? destinationOf(task.steps.at(-1)?.control?.href, place.page.url));
  return url && growthOf(place.page.url, url);
}

/** The path may have grown from a relative link. An id after a name does not count, as in `/projects/1/tasks/2`. */
export function repeatsSegment(url: string): boolean {
  const names = segmentsOf(url).filter((segment, at, all) => segment !== "{id}" || all[at - 1] === "{id}");
  return new Set(names).size < names.length;
}

/** A reply that is only fetched has no controls to compare. It may be a copy if its path repeats, and it leads on. */
export function copyInFetch({ destination = "" }: QueuedTask, mined: string[]): Copy | undefined {
  return repeatsSegment(destination) && mined.some((url) => growthOf(destination, url)) ? "near-copy" : undefined;
}

interface Visit {
  controls: string;
  text: string;
  /** The page that linked to it, and what that link added. */
  from?: Visit;
  growth?: string;
}

/** Remembers by which pages each page was come to. */
export class Ancestry {
  private readonly visits = new Map<string, Visit>();

  /**
   * Enters a page, which `link` led to. It is a copy if it has the controls of a page on the way to it, and again
   * lengthens its address as a link on that way did. `mined` are the addresses in it that no control offers.
   */
  enter(view: PageView, lines: OutlineLine[], mined: string[], link?: QueuedTask): Copy | undefined {
    const url = withoutAnchor(view.page.url);
    const visit: Visit = {
      // As a set, since a trail of breadcrumbs grows with the path.
      controls: digestOf(String([...new Set(view.controls.map(labelOf))].sort())),
      text: digestOf(String(lines.map(({ words }) => words))),
      from: link && this.visits.get(withoutAnchor(link.place.page.url)),
      growth: link && growthOfTask(link),
    };
    if (!this.visits.has(url)) this.visits.set(url, visit);
    if (!visit.growth) return undefined;

    const ancestors: Visit[] = [];
    for (let one = visit.from; one; one = one.from) ancestors.push(one);
    const originals = ancestors.filter(({ controls }) => controls === visit.controls);
    if (originals.length === 0) return undefined;
    const growths = new Set([visit, ...ancestors].flatMap(({ growth }) => growth ?? []));
    const onward = [...view.controls.flatMap(({ href }) => destinationOf(href, url) ?? []), ...mined];
    if (!onward.some((next) => growths.has(growthOf(url, next) ?? ""))) return undefined;
    return originals.some(({ text }) => text === visit.text) ? "copy" : "near-copy";
  }
}
