// The flags that describe a session, for the MCP server and for `open`.
import type { Command } from "commander";
import { OVERVIEW_TOKENS } from "../browser/observer.js";
import { OriginList } from "../browser/origins.js";
import { readStorageState } from "../browser/storage-state.js";
import { PagedeltaError, type PlanningProfile } from "../index.js";
import { Fence } from "../session/fence.js";
import { readSecrets } from "../session/secrets-file.js";
import type { Advice, SessionSettings } from "../session/settings.js";
import { type BrowserFlags, contextOptionsOf, withBrowserFlags } from "./browser-flags.js";
import { collected, numberBetween, profileOption } from "./flag-values.js";

export interface SessionFlags extends BrowserFlags {
  profile: PlanningProfile;
  maxTokens: number;
  overviewTokens?: number;
  secrets?: string;
  allowOrigin?: string[];
  folder?: string;
  javascript: boolean;
}

/** Codex cuts a reply near here, Gemini CLI at 40,000 characters and Claude Code at 50,000. */
const REPLY_TOKENS = 10_000;

/** With no `defaultFolder`, any file may be used unless the user names a folder. */
export function withSessionFlags(command: Command, defaultFolder: string | undefined): Command {
  command
    .optionsGroup("Session options:")
    .addOption(profileOption())
    .option("--max-tokens <n>", "cut a reply at about this many tokens", numberBetween(200, 1_000_000), REPLY_TOKENS)
    .option(
      "--overview-tokens <n>",
      "shorten a new page or an outcome to about this many; 0 for never",
      numberBetween(0, 1_000_000),
      OVERVIEW_TOKENS,
    )
    .option("--secrets <file>", "NAME=value lines; the agent writes {{NAME}} and never sees the value")
    .option("--allow-origin <origin>", "open only pages of this origin; may be repeated", collected)
    .option("--folder <dir>", "the only folder for file: URLs, uploads and saved files", defaultFolder)
    .option("--no-javascript", "run no script of the agent's");
  return withBrowserFlags(command);
}

export async function settingsOf(flags: SessionFlags, advice: Advice): Promise<SessionSettings> {
  const { profile, maxTokens, javascript, headed, cdp, userDataDir, storageState: path, allowOrigin } = flags;
  if (userDataDir !== undefined && (cdp ?? path) !== undefined)
    throw new PagedeltaError(
      "bad-input",
      "--user-data-dir has logins of its own. Leave out --cdp and --storage-state.",
    );
  return {
    ...{ profile, maxTokens, javascript, headed, cdp, userDataDir, advice },
    overviewTokens: flags.overviewTokens || undefined,
    context: contextOptionsOf(flags),
    secrets: flags.secrets === undefined ? {} : await readSecrets(flags.secrets),
    fence: new Fence(flags.folder, allowOrigin && new OriginList(allowOrigin)),
    login: path === undefined ? undefined : { path, state: await readStorageState(path) },
  };
}
