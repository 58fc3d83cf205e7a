import type { Failure } from "../session/command.js";

export const EXIT = { failed: 1, misused: 2, interrupted: 130, terminated: 143 };

export const statusOf = ({ code }: Failure): number => (code === "bad-input" ? EXIT.misused : EXIT.failed);

/** Ends a command that has printed all that it has to say. */
export class ExitWith extends Error {
  constructor(readonly status: number) {
    super(`status ${status}`);
  }
}

/** Aborted by the first Ctrl-C or SIGTERM. The second ends the process as usual. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());
  return stop.signal;
}
