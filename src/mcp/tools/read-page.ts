import { z } from "zod";
import { Pager } from "../pager.js";
import { readingReply } from "../replies.js";
import { defineTool, planningProfile, tabId } from "../tool.js";

/** As JSON, a reading has its controls a second time, and is up to this many times as long. */
const JSON_GROWTH = 4;

export const readPage = defineTool({
  name: "read_page",
  description:
    "Read the whole page again, or a part of it, or continue a cut reply. Not needed after navigate or interact.",
  readOnly: true,
  input: z.strictObject({
    mode: z.literal("dom").optional(),
    planningProfile: planningProfile.describe("stable drops adverts, unnamed pictures and generated ids"),
    filter: z.enum(["all", "interactive"]).optional(),
    scope: z.string().optional().describe("A ref or a CSS selector"),
    urls: z.boolean().optional().describe("Show link targets"),
    maxTokens: z.number().optional(),
    cursor: z.string().optional(),
    format: z.enum(["text", "json"]).optional(),
    tabId,
  }),
  async run({ format, tabId, ...options }, { workspace, signal }) {
    const cursor = options.cursor?.trim() || undefined;
    if (cursor && Pager.owns(cursor)) return { text: workspace.pager.rest(cursor) };
    const json = format === "json";
    const budget = Math.ceil(workspace.settings.maxTokens / (json ? JSON_GROWTH : 1));
    const maxTokens = Math.min(options.maxTokens ?? budget, budget);
    return workspace.on(tabId, signal, async (tab) => {
      const reading = await (await tab.observer()).read({ ...options, cursor, maxTokens });
      return { ...readingReply(reading), ...(json && { json, text: JSON.stringify(reading) }) };
    });
  },
});
