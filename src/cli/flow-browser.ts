// The browser of `replay` and `flow record`.
import type { Command } from "commander";
import type { SessionSettings } from "../session/settings.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { type BrowserFlags, withBrowserFlags } from "./flags/browser-flags.js";
import { type FenceFlags, settingsOf, withFenceFlags } from "./flags/session-flags.js";
import { SHELL_ADVICE } from "./shell/request.js";

export interface FlowBrowserFlags extends BrowserFlags, FenceFlags {
  secrets?: string;
}

export const withFlowBrowserFlags = (command: Command): Command =>
  withBrowserFlags(
    withFenceFlags(command.option("--secrets <file>", "NAME=value lines; a flow stores only the names")),
  );

/** `alone`: it may be the user's own context, in a browser that is attached to. */
export async function browserOf(
  flags: FlowBrowserFlags,
  alone: boolean,
): Promise<{ browser: SharedBrowser; settings: SessionSettings }> {
  const settings = await settingsOf(
    { ...flags, profile: "default", maxTokens: Number.POSITIVE_INFINITY, javascript: false },
    SHELL_ADVICE,
  );
  return { browser: new SharedBrowser(settings, alone), settings };
}
