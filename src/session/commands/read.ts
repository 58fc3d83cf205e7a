import { z } from "zod";
import type { Reading } from "../../index.js";
import { defineCommand, planningProfile, tabId } from "../command.js";
import { fitReading } from "../fit-reading.js";

/** The rest of a cut reply leaves room for the news, and as JSON for its escapes. */
const SHARE_USED = { text: 0.97, json: 0.5 };

/** A reading, or the next part of another reply that was cut. */
export type ReadData = { reading: Reading } | { text: string; nextCursor?: string };

export const read = defineCommand({
  name: "read_page",
  passive: true,
  input: z.strictObject({
    mode: z.literal("dom").optional(),
    planningProfile: planningProfile.describe("stable drops adverts and noise"),
    filter: z.enum(["all", "interactive"]).optional(),
    scope: z.string().optional().describe("A ref, a gap such as @3, or a CSS selector"),
    urls: z.boolean().optional().describe("Show link targets"),
    maxTokens: z.number().optional(),
    cursor: z.string().optional(),
    tabId,
  }),
  async run({ tabId, maxTokens: asked, ...options }, call): Promise<ReadData> {
    const { budget } = call.session;
    const cursor = options.cursor?.trim() || undefined;
    const rest = cursor && budget.rest(cursor, budget.tokens * SHARE_USED[call.format]);
    if (rest) return rest;
    const { observer } = await call.observer(tabId);
    const reading = await fitReading(call, asked, (maxTokens) => {
      // A longer part that did not fit has not been told.
      call.retract();
      return observer.read({ ...options, cursor, maxTokens });
    });
    return { reading };
  },
  text: (data) => ("reading" in data ? data.reading.text : data.text),
});
