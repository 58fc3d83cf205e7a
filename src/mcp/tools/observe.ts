import { z } from "zod";
import { savingOf } from "../replies.js";
import { defineTool, planningProfile, tabId } from "../tool.js";

/** Clients give up on a call after a minute or so; a longer wait is several calls. */
const LONGEST_WAIT_MS = 300_000;

export const observe = defineTool({
  name: "observe",
  description: "Get what changed since the last reply. With waitFor, first wait until the page shows that text.",
  readOnly: true,
  input: z.strictObject({
    waitFor: z.string().optional(),
    timeout: z.number().min(0).max(LONGEST_WAIT_MS).optional().describe("For waitFor, in ms; 10000 by default"),
    planningProfile,
    tabId,
  }),
  run: ({ waitFor, timeout, planningProfile, tabId }, { workspace, signal }) =>
    workspace.on(tabId, signal, async (tab) => {
      const observer = await tab.observer();
      const options = { planningProfile, signal };
      const { text, settled } = await (waitFor
        ? observer.waitFor(waitFor, { ...options, timeout })
        : observer.changes(options));
      const failed = Boolean(waitFor) && !settled;
      const advice = failed ? "The text did not appear in time. Wait again, or go by what has changed:\n" : "";
      return { text: advice + text, failed, profile: planningProfile, saved: savingOf([text], observer) };
    }),
});
