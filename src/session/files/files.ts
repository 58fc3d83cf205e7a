// The files that a session writes. None takes the place of one that is there.

import { mkdir, open, rm } from "node:fs/promises";
import { basename, dirname, join, parse, relative } from "node:path";
import type { BrowserContext, Download, Page } from "playwright-core";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import type { Fence } from "./fence.js";
import { holds } from "./folder.js";

/** Has `write` fill a new file. If the name is taken it is refused, or with `numbered` gets a number. Gives the path. */
export async function saveNew(
  wanted: string,
  { numbered, mode }: { numbered: boolean; mode?: number },
  write: (path: string) => Promise<unknown>,
): Promise<string> {
  const path = await reserve(wanted, numbered, mode).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EEXIST" ? "exists" : `cannot be written (${error.code})`;
    throw new PagedeltaError("bad-input", `${quote(wanted)} ${cause}. Pass another path.`);
  });
  try {
    await write(path);
    return path;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

async function reserve(wanted: string, numbered: boolean, mode: number | undefined): Promise<string> {
  const { dir, name, ext } = parse(wanted);
  await mkdir(dirname(wanted), { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(dir, `${name}${copy > 1 ? `-${copy}` : ""}${ext}`);
    try {
      await (await open(path, "wx", mode)).close();
      return path;
    } catch (error) {
      if (!numbered || (error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

const FOLDER = "downloads";

/** The working folder of the latest command that acted on a tab, or on any tab of a context. */
const actedFrom = new WeakMap<Page | BrowserContext, string>();

/** From now on, the downloads of this tab and of new pop-ups are put down to a command that runs in `cwd`. */
export function expectDownloads(page: Page, cwd: string): void {
  actedFrom.set(page, cwd).set(page.context(), cwd);
}

/** Saves a download under a name that no file has yet, and says how that went. */
export async function saveDownload(download: Download, fence: Fence): Promise<string> {
  // The browser has made the name safe; this drops any folder that is left in it.
  const name = basename(download.suggestedFilename());
  const cwd = actedFrom.get(download.page()) ?? actedFrom.get(download.page().context());
  try {
    // The copy of a private file would be an ordinary one.
    const objection = download.url().startsWith("file:") && fence.objection(download.url());
    if (objection) throw new PagedeltaError("not-allowed", objection);
    const folder = fence.folderAt(cwd ?? fence.folder).path;
    const wanted = fence.path(join(FOLDER, name), cwd !== undefined && holds(folder, cwd) ? cwd : folder);
    await download.path();
    const path = await saveNew(wanted, { numbered: true }, (free) => download.saveAs(free));
    // The command that is told of it may run in another folder.
    return `saved the download as ${quote(cwd === undefined ? relative(folder, path) : path)}`;
  } catch (error) {
    // Nobody awaits a download, so whatever went wrong is told with a later reply.
    return `the download ${quote(name)} was not saved: ${quote(String((error as Error).message).replace(/\n.*/s, ""))}`;
  }
}
