import type { SessionCommand } from "../../session/command.js";
import type { Advice } from "../../session/settings.js";
import type { SessionFlags } from "../flags/session-flags.js";
import type { ReadFlags } from "../read.js";

export interface OpenFlags extends SessionFlags {
  idleTimeout: number;
}

/** What a command line asks for. */
export type ShellRequest = { json: boolean } & (RunRequest | OtherRequest);

export type OtherRequest = { kind: "close" } | { kind: "read-once"; url: string; flags: ReadFlags };

export interface RunRequest {
  kind: "run";
  command: SessionCommand;
  /** Not checked yet. */
  input: object;
  /** As the user typed the command. */
  name: string;
  /** For `open`: how to start a browser, and which of those flags were typed. */
  start?: { flags: OpenFlags; typed: (keyof OpenFlags)[] };
}

export const SHELL_ADVICE: Advice = {
  open: "run `pagedelta open URL`",
  restarts: false,
  askForChanges: "Run `pagedelta changes`",
  tabArgument: "--tab",
  closeTab: "close it with `pagedelta tabs close`",
  acceptDialog: "--dialog accept, and --prompt-text for a prompt",
};
