// Which paths a run may touch.

import { unescape as unescapePath } from "node:querystring";
import { PagedeltaError } from "../../index.js";
import { globPattern } from "../../model/glob.js";
import { quote } from "../../snapshot/style.js";

/** A glob as people type it, also as a whole URL or with no slash before it, in its one form. */
export function globOf(typed: string): string {
  const path = typed.trim().replace(/^https?:\/\/[^/]*/i, "");
  if (/[?#]/.test(path))
    throw new PagedeltaError(
      "bad-input",
      `${quote(typed)} is no glob of a path: it has a ? or a #. Write it like /billing/**.`,
    );
  return unescapePath(path.startsWith("/") ? path : `/${path}`).replace(/(?<=.)\/$/, "");
}

/** A glob with no star stands for a path and all below it. */
const patternOf = (glob: string, ignoreCase: boolean): RegExp =>
  globPattern(glob.includes("*") ? glob : `${glob.replace(/\/$/, "")}/**`, { path: true, ignoreCase });

export class PathScope {
  private readonly included: RegExp[];
  private readonly excluded: RegExp[];

  constructor(include: string[], exclude: string[]) {
    this.included = include.map((glob) => patternOf(glob, false));
    // Some servers ignore letter case.
    this.excluded = exclude.map((glob) => patternOf(glob, true));
  }

  excludes(url: string): boolean {
    return this.excluded.some((glob) => glob.test(pathIn(url)));
  }

  includes(url: string): boolean {
    return this.included.length === 0 || this.included.some((glob) => glob.test(pathIn(url)));
  }
}

/** As a server reads it: decoded, with single slashes, and without a `;jsessionid`. */
const pathIn = (url: string): string =>
  unescapePath(new URL(url).pathname)
    .replace(/\/{2,}/g, "/")
    .replace(/;[^/]*/g, "");

/** The folder that a run was started in, as in `/shop/` or `/shop/index.php`, unless signing in led out of it. */
export function startFolderOf(startUrl: string, homeUrl: string): string | undefined {
  const { origin, pathname } = new URL(startUrl);
  const path = /^(\/.+)\/(?:index\.\w+)?$/.exec(pathname)?.[1];
  return path && isInFolder(homeUrl, origin + path) ? origin + path : undefined;
}

export const isInFolder = (url: string, folder: string): boolean =>
  url.startsWith(folder) && /^(?:[/?#]|$)/.test(url.slice(folder.length));
