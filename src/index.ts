export { browserPath, launch } from "./browser/launch.js";
export type { LocatorResult } from "./browser/locator.js";
export { type Observer, observe } from "./browser/observer.js";
export type { DetectorOptions, LaunchOptions, ObserveOptions } from "./browser/options.js";
export { ChangeDetector, collectElements, ElementTracker, waitForSettled } from "./browser/parts.js";
export {
  ACTIONS,
  type Action,
  type ActionName,
  type DialogAnswer,
  type DialogPolicy,
  SCROLL_DIRECTIONS,
} from "./model/action.js";
export type { Constraints, PageElement } from "./model/element.js";
export { type ErrorCode, PagedeltaError } from "./model/errors.js";
export type * from "./model/outcome.js";
export type * from "./model/reading.js";
export type { FindOptions } from "./snapshot/find.js";
