// How the parts of a result are named, in Node and in the report's application.
import type { Endpoint, FindingKind, FindingPlace, HoldReason, StateRecord, StopReason } from "../protocol/result.js";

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

export const FINDING_MEANINGS: Record<FindingKind, string> = {
  "server-error": "The server failed to answer a request.",
  "script-error": "A script of the page threw an error that nothing caught.",
  "not-saved": "The app accepted a form, and does not show what was typed after a reload.",
  "error-message": "The page says that something has gone wrong.",
  "broken-link": "A link leads to a page that is not there.",
  "dead-control": "A real click did nothing at all.",
};

/** From the run's folder. */
export const findingFileOf = (id: string): string => `findings/${id}.json`;

export const placeText = ({ description, url, role }: FindingPlace): string => `${description}, at ${url}, as ${role}`;
