// What is left of a page when its data is taken out, by which records are told from pages of their own.
import { isNavigation } from "../coordinator/sampling.js";
import { digestOf, type PageView } from "../protocol/task.js";
import type { StateFact } from "../store/facts.js";
import { signatureOf } from "./labels.js";
import { destinationOf, PLAIN, pathOf } from "./patterns.js";

/** Pages that each have this many of the same pages below them are records, such as repositories. */
const TELLING_BRANCHES = 5;

export type Likeness = Pick<StateFact, "form" | "own" | "tree"> & { kinds: number };

/** A page counts by its buttons and fields, the kinds of its links, and the names of the pages below it. */
export function likenessOf({ controls, page }: PageView): Likeness {
  const folder = `${pathOf(PLAIN.page(page.url)).replace(/\/$/, "")}/`;
  const [parts, ownParts, branches] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const control of controls) {
    const destination = destinationOf(control.href, page.url);
    const pattern = destination && pathOf(PLAIN.page(destination));
    const branch = pattern?.startsWith(folder) ? pattern.slice(folder.length).split("/")[0] : undefined;
    if (branch) branches.add(branch);
    const part = destination ? `${control.shape} ${branch ?? ""}` : signatureOf(control);
    parts.add(part);
    if (!isNavigation(control)) ownParts.add(part);
  }
  const digest = (all: Set<string>): string => digestOf(String([...all].sort()));
  const signatures = new Set(controls.filter((control) => !isNavigation(control)).map(signatureOf));
  return {
    form: digest(parts),
    own: [...signatures].map(digestOf),
    kinds: ownParts.size,
    tree: branches.size >= TELLING_BRANCHES ? digest(branches) : undefined,
  };
}
