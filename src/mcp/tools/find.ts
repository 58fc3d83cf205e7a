import { z } from "zod";
import { savingOf } from "../replies.js";
import { defineTool, tabId } from "../tool.js";

export const find = defineTool({
  name: "find",
  description:
    "Search the page for words or a /pattern/. Gives the matching lines with their row or section, and refs.",
  readOnly: true,
  input: z.strictObject({ text: z.string(), tabId }),
  run: ({ text, tabId }, { workspace, signal }) =>
    workspace.on(tabId, signal, async (tab) => {
      const observer = await tab.observer();
      const found = await observer.find({ text });
      return { text: found.text, saved: savingOf([found.text], observer) };
    }),
});
