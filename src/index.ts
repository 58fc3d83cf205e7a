// For tools built on the observer, as the command line, the MCP server and the explorer are.

export { urlOf } from "./browser/address.js";
export { within } from "./browser/frames/within.js";
export { browserPath, launch } from "./browser/launch.js";
export type { LocatorResult } from "./browser/locator.js";
export { type GuardedRequest, type GuardOptions, guardRequests, type RequestGuard } from "./browser/network/guard.js";
export { type Observer, observe } from "./browser/observer.js";
export type { CallOptions, DetectorOptions, LaunchOptions, ObserveOptions, WaitOptions } from "./browser/options.js";
export { parse as parseInput } from "./browser/options.js";
export { OriginList } from "./browser/origins.js";
export { ChangeDetector, collectElements, ElementTracker, waitForSettled } from "./browser/parts.js";
export type { Screenshot, ScreenshotOptions } from "./browser/screenshot.js";
export { blamingStorageState, readStorageState, type StorageState } from "./browser/storage-state.js";
export { readUserFile } from "./browser/user-file.js";
export { VERSION } from "./browser/version.js";
export type { Constraints, PageElement } from "./model/element.js";
export { type ErrorCode, PagedeltaError } from "./model/errors.js";
export type * from "./model/outcome.js";
export type * from "./model/outline.js";
export type * from "./model/reading.js";
export {
  ACTIONS,
  type Action,
  type ActionName,
  type Destination,
  type DialogAnswer,
  type DialogPolicy,
  MODIFIERS,
  type Modifier,
  type Point,
  SCROLL_DIRECTIONS,
  type Step,
} from "./model/step.js";
export { Turns } from "./model/turns.js";
export type { Subject, ViewEvent } from "./model/view.js";
export { shorten } from "./model/words.js";
export type { FindOptions } from "./snapshot/find.js";
export { NOTICE } from "./snapshot/line-text.js";
export { Secrets } from "./snapshot/secrets.js";
export { count, quote } from "./snapshot/style.js";
export { estimateTokens } from "./snapshot/tokens.js";
