import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { PagedeltaError, quote, type Screenshot } from "../../index.js";
import { withinTimeLimit } from "../time-limit.js";
import { defineTool, tabId } from "../tool.js";

export const screenshot = defineTool({
  name: "screenshot",
  description:
    "See the page, or one control, when its look matters. marks draws the refs on it. With path, save the PNG instead.",
  input: z.strictObject({
    ref: z.string().optional(),
    fullPage: z.boolean().optional(),
    marks: z.boolean().optional(),
    path: z.string().optional(),
    tabId,
  }),
  run({ ref, fullPage, marks, path, tabId }, { workspace, signal }) {
    const { fence } = workspace.settings;
    const file = path && fence.path(path.replace(/(?<!\.png)$/i, ".png"));
    return workspace.on(tabId, signal, async (tab) => {
      const observer = await tab.observer();
      const picture = await withinTimeLimit("The screenshot", observer.screenshot({ ref, fullPage, marks }), signal);
      const { png } = picture;
      if (!file) return { text: `screenshot of ${workspace.urlText(tab.page.url())}, ${sizeText(picture)}`, png };
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, png, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
        throw error.code === "EEXIST"
          ? new PagedeltaError("bad-input", `${quote(file)} exists. Pass another path.`)
          : error;
      });
      return { text: `Saved ${quote(file)}, ${sizeText(picture)}.` };
    });
  },
});

function sizeText({ width, height, scale, cut }: Screenshot): string {
  const scaled = scale < 1 ? `, scaled to ${Math.round(scale * 100)}%` : "";
  return `${width}x${height}${scaled}${cut > 0 ? `, without the last ${cut} px: scroll there to see them` : ""}`;
}
