export type ErrorCode =
  // The caller's input
  | "bad-input"
  | "unknown-ref"
  | "stale-ref"
  | "ambiguous"
  | "not-found"
  | "not-allowed"
  // A refused action
  | "disabled"
  | "read-only"
  | "covered"
  | "out-of-reach"
  | "wrong-control"
  | "bad-value"
  | "not-kept"
  // The page and the browser
  | "unreachable"
  | "not-signed-in"
  | "too-large"
  | "unresponsive"
  | "crashed"
  | "closed"
  | "no-browser"
  | "unsupported-browser";

/** Every failure that pagedelta expects. The message names the cause and, where it can, the way out. */
export class PagedeltaError extends Error {
  override readonly name = "PagedeltaError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The page or its server was slow, and more time might have helped. */
export class TimeLimitError extends PagedeltaError {}

/** The target was clear, but the pointer has brought a tooltip or a submenu over it. */
export class HoverCoverError extends PagedeltaError {
  constructor(refusal: string) {
    super("covered", `${refusal} That came with the pointer, so a hover may be all it takes.`);
  }
}
