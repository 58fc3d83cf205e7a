import { lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { OriginList } from "../browser/origins.js";
import { PagedeltaError } from "../index.js";
import { quote } from "../snapshot/style.js";

/** Where an agent may go, and which files it may touch. */
export class Fence {
  readonly folder: string | undefined;

  /** With no `folder` every file is allowed, and with no `origins` every site. */
  constructor(
    folder: string | undefined,
    readonly origins: OriginList | undefined,
  ) {
    if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new PagedeltaError("bad-input", `There is no folder ${quote(folder)}.`);
    this.folder = folder && realpathSync(folder);
  }

  /** Why a page may not be opened, or undefined if it may. */
  objection(url: string): string | undefined {
    if (url === "about:blank") return undefined;
    if (this.origins && !this.origins.has(url))
      return `its origin is not allowed. Stay on ${this.origins}, or ask the user to add it with --allow-origin`;
    if (!url.startsWith("file:") || !this.folder) return undefined;
    const { host, pathname } = new URL(url);
    // These have no path on this machine.
    const isLocal = host === "" && !/%2f|%5c|%00|%(?![\da-f]{2})/i.test(pathname);
    return isLocal && this.holds(fileURLToPath(url)) ? undefined : this.outside;
  }

  /** The whole path of a file that may be used. A relative one starts at `base`. */
  path(given: string, base: string): string {
    const path = resolve(base, given);
    if (this.holds(path)) return path;
    throw new PagedeltaError("not-allowed", `Cannot use ${quote(given)}: ${this.outside}.`);
  }

  private get outside(): string {
    return `it is outside the folder ${quote(this.folder ?? "")}. Use a file in there, or ask the user for another --folder`;
  }

  private holds(path: string): boolean {
    if (!this.folder) return true;
    const real = realPathOf(path);
    const way = real && relative(this.folder, real);
    return way !== undefined && !isAbsolute(way) && way.split(sep)[0] !== "..";
  }
}

/** Follows the links in a path whose end may not exist yet. A link to nowhere has no real path. */
function realPathOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || lstatSync(path, { throwIfNoEntry: false }))
      return undefined;
    const parent = dirname(path) === path ? undefined : realPathOf(dirname(path));
    return parent && join(parent, basename(path));
  }
}
