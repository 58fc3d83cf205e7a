import type { Failure } from "../session/command.js";

export const EXIT = { failed: 1, misused: 2, interrupted: 130, terminated: 143 };

export const statusOf = ({ code }: Failure): number => (code === "bad-input" ? EXIT.misused : EXIT.failed);

/** Ends a command that has printed all that it has to say. */
export class ExitWith extends Error {
  constructor(readonly status: number) {
    super(`status ${status}`);
  }
}
