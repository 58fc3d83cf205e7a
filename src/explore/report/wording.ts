// How the parts of a result are named, in Node and in the report's application.
import type { Endpoint, HoldReason, StateRecord, StopReason } from "../protocol/result.js";

export const ENDINGS: Record<StopReason, string> = {
  complete: "nothing was left to try",
  "max-time": "its time was up",
  "max-states": "it reached the limit on states",
  "max-actions": "it reached the limit on actions",
  "max-depth": "all that was left lay beyond the limit on depth",
  "login-lost": "the login was lost and could not be renewed",
  interrupted: "it was interrupted",
};

export const HOLDS: Record<HoldReason, string> = {
  "sign-out": "may end the login",
  credential: "may set a password or guess a code",
  destructive: "destructive",
  write: "may change what the app has stored",
  "other-origin": "another origin",
  "other-role": "may change another role's account",
  language: "changes the language",
  "out-of-scope": "outside the paths to explore",
  overwrite: "would overwrite stored text",
};

export const stateName = ({ pattern, dialog }: StateRecord): string =>
  dialog === undefined ? pattern : `${pattern} dialog ${JSON.stringify(dialog)}`;

export const endpointName = ({
  method,
  pattern,
  operation,
}: Pick<Endpoint, "method" | "pattern" | "operation">): string =>
  `${method} ${pattern}${operation ? ` ${operation}` : ""}`;

/** A redirect may be a polite refusal, so a page counts only by a reply of its own. A write that redirects has worked. */
export const isSuccess = (method: string, status: number): boolean =>
  status < 300 || status === 304 || (status < 400 && method !== "GET");
