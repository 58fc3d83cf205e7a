// The lock on a run's folder. Node has no flock, and a lock that is judged by its age alone, as in proper-lockfile,
// would make --resume wait after a kill.
import { readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";

/** A process on another machine, or in another container, shows that it lives by touching its lock. */
const TOUCH_MS = 5000;
const ABANDONED_MS = 20_000;

/** A process that starts in a container often gets the id of the one that was killed there. */
const heldHere = new Set<string>();

/** Who holds a lock, if they are still alive. */
export function holderOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const [, pid, host] = /^(\d+) (.*)\n/.exec(readFileSync(path, "utf8")) ?? [];
  if (host !== hostname())
    return Date.now() - stats.mtimeMs < ABANDONED_MS ? `a process on ${host ?? "some machine"}` : undefined;
  const isAlive = Number(pid) === process.pid ? heldHere.has(path) : isRunning(Number(pid));
  return isAlive ? `process ${pid}` : undefined;
}

/** Takes a lock that nobody holds, and gives the function that frees it. It throws EEXIST if another came first. */
export function lock(path: string): () => void {
  if (!holderOf(path)) rmSync(path, { force: true });
  try {
    writeFileSync(path, `${process.pid} ${hostname()}\n`, { flag: "wx" });
  } catch (error) {
    // A full disk leaves the file there, and empty.
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") rmSync(path, { force: true });
    throw error;
  }
  heldHere.add(path);
  // If the folder has gone, the next write to the journal says so.
  const touch = setInterval(() => utimes(path, new Date(), new Date(), () => {}), TOUCH_MS).unref();
  return () => {
    clearInterval(touch);
    heldHere.delete(path);
    rmSync(path, { force: true });
  };
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  // A killed process answers until its parent has collected it, which in a container may be never.
  const status = `/proc/${pid}/stat`;
  return !(statSync(status, { throwIfNoEntry: false }) && /\) Z /.test(readFileSync(status, "utf8")));
}
