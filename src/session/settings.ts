import type { StorageState } from "../browser/launch/storage-state.js";
import type { ContextOptions, ObserveOptions, PlanningProfile } from "../index.js";
import type { Fence } from "./files/fence.js";

export const LARGEST_VIEWPORT_PX = 10_000;

export type ObserverLimits = Pick<ObserveOptions, "dialogs" | "settle" | "maxWait" | "timeout">;

/** What the user chose at the start. Sessions that share a browser share these too. */
export interface SessionSettings {
  profile: PlanningProfile;
  /** The most tokens in one reply. */
  maxTokens: number;
  /** A longer reading of a new page, or a longer outcome, is an overview. Without it, all are whole. */
  overviewTokens?: number;
  javascript: boolean;
  /** Values by name, all of which are masked. Only those whose name fits in a placeholder can be filled in. */
  secrets: Record<string, string>;
  fence: Fence;
  headed?: boolean;
  cdp?: string;
  userDataDir?: string;
  login?: { path: string; state: StorageState };
  context: ContextOptions;
  observer?: ObserverLimits;
  advice: Advice;
}

/** How a reply tells its caller to do something, in the words of that caller's adapter. */
export interface Advice {
  open: string;
  /** The next call starts another browser, if this one has gone. */
  restarts: boolean;
  askForChanges: string;
  /** The name of the argument that picks a tab. */
  tabArgument: string;
  closeTab: string;
  acceptDialog: string;
}
