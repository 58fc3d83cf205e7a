import type { Causes } from "./causes.js";
import { patch, type Undo } from "./patch.js";

/** An `open` that another tab blocks ends only when that tab lets go, which is not the action's doing. */
const DATABASE_ENDS = ["success", "error", "blocked", "complete", "abort"];
const SLOW_CRYPTO = ["deriveBits", "deriveKey", "generateKey", "encrypt", "decrypt", "digest", "sign", "verify"];
const FILE_READS = ["readAsText", "readAsDataURL", "readAsArrayBuffer"];

/** Follows what the browser does for the page off its thread, with no timer and no request to show for it. */
export function followJobs(causes: Causes): Undo[] {
  function untilEvent(job: EventTarget, ends: string[], what: string): void {
    const cause = causes.current();
    causes.ofTarget.set(job, cause);
    causes.hold(cause, job, what);
    // The error of one request bubbles to its transaction, which may go on.
    const end = ({ target }: Event): void => void (target === job && causes.release(job));
    for (const type of ends) job.addEventListener(type, end);
  }

  const database = (owner: object, name: string): Undo =>
    patch(owner, name, (call) => {
      const job = call() as EventTarget;
      untilEvent(job, DATABASE_ENDS, "IndexedDB");
      return job;
    });

  const promised = (owner: object, name: string, what: string): Undo =>
    patch(owner, name, (call) => {
      const cause = causes.current();
      const job = call();
      causes.hold(cause, job, what);
      return causes.follow(job, cause);
    });

  return [
    database(IDBFactory.prototype, "open"),
    database(IDBDatabase.prototype, "transaction"),
    ...FILE_READS.map((name) =>
      patch(FileReader.prototype, name, (call, _, reader) => {
        const result = call();
        untilEvent(reader, ["load", "error", "abort"], "a file being read");
        return result;
      }),
    ),
    // Only a secure context has it.
    ...(isSecureContext ? SLOW_CRYPTO.map((name) => promised(SubtleCrypto.prototype, name, "cryptography")) : []),
  ];
}
