import { z } from "zod";
import { defineCommand, tabId } from "../command.js";
import { savingOf } from "../metrics.js";

export const find = defineCommand({
  name: "find",
  input: z.strictObject({ text: z.string(), tabId }),
  async run({ text, tabId }, call) {
    const { observer } = await call.observer(tabId);
    const found = await observer.find({ text });
    call.usage.saved = () => savingOf([found.text], observer);
    return found;
  },
  text: ({ text }) => text,
});
