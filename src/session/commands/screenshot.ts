import { writeFile } from "node:fs/promises";
import { z } from "zod";
import type { Screenshot } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { defineCommand, tabId } from "../command.js";
import { saveNew, withExtension } from "../files/files.js";
import { withinTimeLimit } from "../time-limit.js";

/** It has the picture, or the path at which that was saved. */
export type Picture = Omit<Screenshot, "png"> & { url: string; png?: Buffer; path?: string };

const input = z.strictObject({
  ref: z.string().optional(),
  fullPage: z.boolean().optional(),
  marks: z.boolean().optional(),
  path: z.string().optional(),
  /** With a `path` that is taken, the file gets a number. */
  numbered: z.boolean().optional(),
  tabId,
});

export const screenshot = defineCommand({
  name: "screenshot",
  passive: true,
  input,
  async run({ path, numbered = false, tabId, ...options }, call): Promise<Picture> {
    const file = path && call.path(withExtension(path, ".png"));
    const { tab, observer } = await call.observer(tabId);
    const { png, ...facts } = await withinTimeLimit("The screenshot", observer.screenshot(options), call.signal);
    const url = call.session.tabs.shownUrl(tab.page.url());
    if (!file) return { ...facts, url, png };
    return { ...facts, url, path: await saveNew(file, { numbered }, (free) => writeFile(free, png)) };
  },
  text({ url, path, width, height, scale, cut }) {
    const scaled = scale < 1 ? `, scaled to ${Math.round(scale * 100)}%` : "";
    const size = `${width}x${height}${scaled}${cut > 0 ? `, without the last ${cut} px: scroll there to see them` : ""}`;
    return path ? `Saved ${quote(path)}, ${size}.` : `screenshot of ${quote(url)}, ${size}`;
  },
});
