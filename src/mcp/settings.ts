// What the command needs to know of the server before it has loaded the tools and the SDK.
import type { Advice, SessionSettings } from "../session/settings.js";

/** These are rarely used, and are listed only on request. */
export const EXTRA_TOOLS = ["cookies", "storage", "route", "compare", "pdf", "trace"];

export interface McpSettings extends SessionSettings {
  /** Those of the extra tools that are wanted. */
  extraTools: string[];
}

export const MCP_ADVICE: Advice = {
  open: "navigate",
  restarts: true,
  askForChanges: "Call observe",
  tabArgument: "tabId",
  closeTab: "close it with the tabs tool",
  acceptDialog: 'dialog: "accept", and promptText for a prompt',
};
