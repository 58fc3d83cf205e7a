import { mkdir, open } from "node:fs/promises";
import { join, parse, relative } from "node:path";
import type { Download } from "playwright-core";
import { quote } from "../index.js";
import type { Fence } from "./fence.js";

const FOLDER = "downloads";

/** Saves a download under a name that no file has yet, and says how that went. */
export async function saveDownload(download: Download, fence: Fence): Promise<string> {
  // The browser has made the name safe; `parse` drops any folder that is left in it.
  const { name, ext } = parse(download.suggestedFilename());
  try {
    await download.path();
    await mkdir(fence.path(FOLDER), { recursive: true });
    const path = await reserve(fence.path(FOLDER), name, ext);
    await download.saveAs(path);
    return `saved the download as ${quote(relative(fence.folder, path))}`;
  } catch (error) {
    // Nobody awaits a download, so whatever went wrong is told with a later reply.
    return `the download ${quote(name + ext)} was not saved: ${quote(String((error as Error).message).replace(/\n.*/s, ""))}`;
  }
}

async function reserve(folder: string, name: string, extension: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${name}${copy > 1 ? `-${copy}` : ""}${extension}`);
    try {
      await (await open(path, "wx")).close();
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}
