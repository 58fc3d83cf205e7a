import { basename, join, relative } from "node:path";
import type { Download } from "playwright-core";
import { quote } from "../snapshot/style.js";
import type { Fence } from "./fence.js";
import { saveNew } from "./files.js";

const FOLDER = "downloads";

/** Saves a download under a name that no file has yet, and says how that went. */
export async function saveDownload(download: Download, fence: Fence): Promise<string> {
  // The browser has made the name safe; this drops any folder that is left in it.
  const name = basename(download.suggestedFilename());
  try {
    await download.path();
    const wanted = join(fence.path(FOLDER, fence.folder ?? "."), name);
    const path = await saveNew(wanted, { numbered: true }, (free) => download.saveAs(free));
    return `saved the download as ${quote(fence.folder ? relative(fence.folder, path) : path)}`;
  } catch (error) {
    // Nobody awaits a download, so whatever went wrong is told with a later reply.
    return `the download ${quote(name)} was not saved: ${quote(String((error as Error).message).replace(/\n.*/s, ""))}`;
  }
}
