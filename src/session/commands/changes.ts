import { z } from "zod";
import type { Outcome } from "../../index.js";
import { type CommandData, defineCommand, planningProfile, tabId } from "../command.js";
import { savingOf } from "../metrics.js";

/** Clients give up on a call after a minute or so; a longer wait is several calls. */
const LONGEST_WAIT_MS = 300_000;

export const changes = defineCommand({
  name: "observe",
  passive: true,
  input: z.strictObject({
    waitFor: z.string().optional(),
    timeout: z.number().min(0).max(LONGEST_WAIT_MS).optional().describe("For waitFor, in ms; 10000 by default"),
    planningProfile,
    tabId,
  }),
  async run({ waitFor, timeout, planningProfile, tabId }, call): Promise<{ outcomes: Outcome[] } & CommandData> {
    const { observer } = await call.observer(tabId);
    const options = { planningProfile, ...call.options };
    const outcome = await (waitFor ? observer.waitFor(waitFor, { ...options, timeout }) : observer.changes(options));
    call.usage = { profile: planningProfile, saved: () => savingOf([outcome.text], observer) };
    if (!waitFor || outcome.settled) return { outcomes: [outcome] };
    const message = "The text did not appear in time. Wait again, or go by what has changed.";
    return { outcomes: [], error: { code: "not-found", message }, meanwhile: outcome };
  },
  text: ({ outcomes }) => outcomes.map(({ text }) => text).join("\n"),
});
