import { z } from "zod";
import type { Outcome } from "../../model/outcome.js";
import { type CommandData, defineCommand, tabId } from "../command.js";

export const expect = defineCommand({
  name: "expect",
  passive: true,
  input: z.strictObject({
    text: z.string(),
    absent: z.boolean().optional(),
    count: z.number().optional(),
    in: z.string().optional(),
    tabId,
  }),
  async run({ text, tabId, ...wanted }, call): Promise<{ outcomes: Outcome[] } & CommandData> {
    const { observer } = await call.observer(tabId);
    return { outcomes: [await observer.expect(text, { ...wanted, ...call.options })] };
  },
  text: ({ outcomes }) =>
    ["As expected.", ...outcomes.flatMap(({ change, text }) => (change.changed ? `Meanwhile: ${text}` : []))].join(
      "\n",
    ),
});
