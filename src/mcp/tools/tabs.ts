import { z } from "zod";
import { PagedeltaError } from "../../index.js";
import { withinTimeLimit } from "../time-limit.js";
import { defineTool, tabId } from "../tool.js";
import type { Workspace } from "../workspace.js";
import { placeOf, visit } from "./navigate.js";

export const tabs = defineTool({
  name: "tabs",
  description: "List, open, select or close tabs and pop-ups. Other tools use the current tab unless given a tabId.",
  input: z.strictObject({
    action: z.enum(["list", "new", "select", "close"]).optional(),
    url: z.string().optional().describe("For new"),
    tabId,
  }),
  async run({ url, action = url ? "new" : "list", tabId }, call) {
    const { workspace, signal } = call;
    const place = action === "new" && url ? placeOf(url, call) : undefined;
    const { current } = await workspace.choose(signal, async () => {
      const tab = tabId === undefined ? workspace.current : workspace.named(tabId);
      if (action === "new") await workspace.newTab(signal);
      else if (action === "select" && tabId !== undefined) workspace.current = tab;
      // Out of turn, since closing is the way out of a tab that is stuck.
      else if (action === "close" && tab) await withinTimeLimit("Closing the tab", tab.page.close(), signal);
      else if (action !== "list") throw new PagedeltaError("bad-input", `Pass the tabId of the tab to ${action}.`);
      return { current: workspace.current };
    });
    if (!place || !current) return { text: listOf(workspace) };
    const reply = await workspace.on(current.id, signal, (tab) => visit(tab, place, call));
    return { ...reply, text: `the current tab is ${current.id}\n${reply.text}` };
  },
});

function listOf(workspace: Workspace): string {
  const lines = [...workspace.tabs.values()].map((tab) => {
    const marks = [tab === workspace.current && "current", tab.borrowed && "the user's own"].filter(Boolean);
    return [tab.id, workspace.urlText(tab.page.url()), ...marks].join(" ");
  });
  return lines.join("\n") || "No tab is open. navigate opens one.";
}
