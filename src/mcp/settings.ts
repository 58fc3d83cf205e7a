import type { ViewportSize } from "playwright-core";
import type { PlanningProfile, StorageState } from "../index.js";
import type { Fence } from "./fence.js";

/** What the user chose when starting the server. It is the same for every client. */
export interface Settings {
  profile: PlanningProfile;
  /** The most tokens in one reply. */
  maxTokens: number;
  javascript: boolean;
  /** Values by name. */
  secrets: Record<string, string>;
  fence: Fence;
  headed?: boolean;
  cdp?: string;
  login?: { path: string; state: StorageState };
  viewport?: ViewportSize;
  locale?: string;
}
