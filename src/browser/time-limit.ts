import { PagedeltaError } from "../model/errors.js";
/** The result of `work`, or undefined if it takes longer than `ms`. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** The result of `work`, unless the signal is aborted first. The work itself goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Clients give up on a call after a minute or so. */
const TIME_LIMIT_MS = 30_000;

/** Stops waiting when the time is up or the call is cancelled, since a page that hangs would hold its tab's turn for ever. */
export async function withinTimeLimit<T>(what: string, job: Promise<T>, signal: AbortSignal): Promise<T> {
  const ending = untilAborted(job, signal).then((result) => ({ result }));
  const ended = await within(TIME_LIMIT_MS, ending);
  if (!ended) throw new PagedeltaError("unresponsive", `${what} did not end within ${TIME_LIMIT_MS / 1000} s.`);
  return ended.result;
}
