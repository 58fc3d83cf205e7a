import type { HoldReason, StopReason } from "../protocol/result.js";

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
  "sign-out": "may end the login, set a password or guess a code",
  destructive: "destructive",
  write: "may change what the app has stored",
  "other-origin": "another origin",
  "other-role": "may change another role's account",
  language: "changes the language",
  "out-of-scope": "outside the paths to explore",
  overwrite: "would overwrite stored text",
};
