// The flags that describe a session, and the settings that they make.

import type { Command } from "commander";
import { namedSecretsIn } from "../../browser/launch/context-options.js";
import { readStorageState } from "../../browser/launch/storage-state.js";
import { OriginList } from "../../browser/navigation/origins.js";
import { PagedeltaError } from "../../model/errors.js";
import type { PlanningProfile } from "../../model/reading.js";
import { OVERVIEW_TOKENS } from "../../model/reading.js";
import { Fence } from "../../session/files/fence.js";
import { readSecrets } from "../../session/files/secrets-file.js";
import type { Advice, SessionSettings } from "../../session/settings.js";
import { type BrowserFlags, cdpUrlOf, contextOptionsOf, withBrowserFlags } from "./browser-flags.js";
import { collected, numberBetween, profileOption } from "./flag-values.js";

export interface SessionFlags extends BrowserFlags {
  allowOrigin?: string[];
  folder?: string;
  secrets?: string;
  profile?: PlanningProfile;
  maxTokens?: number;
  overviewTokens?: number;
  javascript?: boolean;
}

/** Codex cuts a reply near here, Gemini CLI at 40,000 characters and Claude Code at 50,000. */
const REPLY_TOKENS = 10_000;

export const withFenceFlags = (command: Command): Command =>
  command
    .option(
      "--allow-origin <origin>",
      "open only pages of this origin, and send it the headers; may be repeated",
      collected,
    )
    .option("--folder <dir>", "the only folder for file: URLs, uploads and saved files (default: the working folder)");

/** For `replay` and `flow record`. */
export const withFlowBrowserFlags = (command: Command): Command =>
  withBrowserFlags(
    withFenceFlags(command.option("--secrets <file>", "NAME=value lines; a flow stores only the names")),
  );

export function withSessionFlags(command: Command): Command {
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
    .option("--secrets <file>", "NAME=value lines; the agent writes {{NAME}} and never sees the value");
  withFenceFlags(command).option("--no-javascript", "run no script of the agent's");
  return withBrowserFlags(command);
}

export async function settingsOf(flags: SessionFlags, advice: Advice): Promise<SessionSettings> {
  const { profile = "default", maxTokens = Number.POSITIVE_INFINITY, javascript = false } = flags;
  const { headed, userDataDir, storageState: path, allowOrigin, folder, secrets: secretsFile } = flags;
  const cdp = cdpUrlOf(flags);
  if (userDataDir !== undefined && (cdp ?? path) !== undefined)
    throw new PagedeltaError(
      "bad-input",
      "--user-data-dir has logins of its own. Leave out --attach, --cdp and --storage-state.",
    );
  const context = contextOptionsOf(flags);
  return {
    ...{ profile, maxTokens, javascript, headed, cdp, userDataDir, context, advice },
    overviewTokens: flags.overviewTokens || undefined,
    secrets: { ...namedSecretsIn(context), ...(secretsFile !== undefined && (await readSecrets(secretsFile))) },
    fence: new Fence({ folder, secretsFile, origins: allowOrigin && new OriginList(allowOrigin) }),
    login: path === undefined ? undefined : { path, state: await readStorageState(path) },
  };
}
