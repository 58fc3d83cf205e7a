// What the session, the explorer and the adapters share besides the library. It is no part of the package's interface.

export { urlOf } from "./browser/address.js";
export {
  blamingPermissions,
  type ContextOptions,
  contextOptions,
  playwrightOptionsOf,
  secretsIn,
} from "./browser/context-options.js";
export { bringToFront } from "./browser/foreground.js";
export { isGone, unlessGone } from "./browser/frames/gone.js";
export { within } from "./browser/frames/within.js";
export { StuckTabError } from "./browser/halt.js";
export { launchProfile } from "./browser/launch.js";
export { DownloadError } from "./browser/navigate.js";
export { type GuardedRequest, type GuardOptions, guardRequests, type RequestGuard } from "./browser/network/guard.js";
export { sendLogins } from "./browser/network/logins.js";
export { type LoggedRequest, RequestLog } from "./browser/network/request-log.js";
export { OVERVIEW_TOKENS } from "./browser/observer.js";
export { parse as parseInput } from "./browser/options.js";
export { OriginList } from "./browser/origins.js";
export { DESCRIBE, WATCH_INPUT } from "./browser/probe/bundles.generated.js";
export { blamingStorageState, readProfileState, readStorageState, type StorageState } from "./browser/storage-state.js";
export { readUserFile } from "./browser/user-file.js";
export { PASSWORD_MASK as MASK } from "./model/element.js";
export { TimeLimitError } from "./model/errors.js";
export { literal } from "./model/fit.js";
export { keyName } from "./model/keys.js";
export { type Entry, entriesOfBody, entriesOfQuery, jsonIn, PART } from "./model/payload.js";
export type { PersonInput, SeenElement } from "./model/person-input.js";
export { SerialQueue } from "./model/serial-queue.js";
export { shorten } from "./model/words.js";
export { parseEnvFormat } from "./secrets/env-format.js";
export { Masker } from "./secrets/masker.js";
export { withSecrets } from "./secrets/placeholders.js";
export { Replacer } from "./secrets/replacer.js";
export { isSensitive, maskFields } from "./secrets/sensitive.js";
export { SHORTEST_SECRET, spellingsOf } from "./secrets/spellings.js";
export { NOTICE, withOneNotice } from "./snapshot/line-text.js";
export { costOf, fitsIn, Pager } from "./snapshot/pager.js";
export { stepCode, variableCode } from "./snapshot/step-code.js";
export { count, quote } from "./snapshot/style.js";
