import type { Causes } from "./causes.js";
import { patch, type Undo } from "./patch.js";

/** A longer timer is a time-out or a later event, not the rest of what the action does. */
const LONGEST_TIMER_MS = 1000;

const SCHEDULERS = [
  { set: "setTimeout", clear: "clearTimeout", pool: "timer", repeats: false },
  { set: "setInterval", clear: "clearInterval", pool: "timer", repeats: true },
  { set: "requestAnimationFrame", clear: "cancelAnimationFrame", pool: "animation frame", repeats: false },
  { set: "requestIdleCallback", clear: "cancelIdleCallback", pool: "idle callback", repeats: false },
];

/** `frameRequests` is kept up to date with the pending callbacks for an animation frame. */
export function followTimers(causes: Causes, frameRequests: Set<string>): Undo[] {
  /** The delay of the timer that is running. */
  let firing: number | undefined;
  const release = (key: string): void => {
    causes.release(key);
    frameRequests.delete(key);
  };
  return SCHEDULERS.flatMap(({ set, clear, pool, repeats }) => {
    const schedule = patch(window, set, (call, args) => {
      const callback = args[0];
      if (typeof callback !== "function") return call();
      const ms = (pool === "timer" && Number(args[1])) || 0;
      const cause = causes.afterDelay(ms, repeats);
      const followed = function (this: unknown, ...given: unknown[]): unknown {
        if (!repeats) release(key);
        causes.resume(cause);
        firing = ms;
        try {
          return Reflect.apply(callback, this, given);
        } finally {
          firing = undefined;
        }
      };
      const id = call([followed, ...args.slice(1)]);
      const key = `${pool} ${Number(id)}`;
      if (pool === "animation frame") frameRequests.add(key);
      const what = pool === "timer" ? `a ${repeats ? "repeating " : ""}timer of ${Math.round(ms)} ms` : `an ${pool}`;
      const loopMs = ms > 0 && (repeats || ms === firing) ? ms : undefined;
      if (ms <= LONGEST_TIMER_MS) causes.hold(cause, key, what, Number.POSITIVE_INFINITY, loopMs);
      else if (causes.current().period === causes.period) causes.period.later.set(key, ms);
      return id;
    });
    const cancel = patch(window, clear, (call, args) => {
      release(`${pool} ${Number(args[0])}`);
      return call();
    });
    return [schedule, cancel];
  });
}

/** `scheduler.postTask` is a timer with a promise. https://wicg.github.io/scheduling-apis/#sec-scheduler */
export function followTasks(causes: Causes): Undo {
  const { Scheduler } = window as { Scheduler?: { prototype: object } };
  return patch(Scheduler?.prototype ?? {}, "postTask", (call, [callback, ...rest]) => {
    if (typeof callback !== "function") return call();
    const ms = Number((rest[0] as { delay?: number } | undefined)?.delay) || 0;
    const cause = causes.afterDelay(ms, false);
    const followed = (): unknown => {
      causes.release(task);
      causes.resume(cause);
      return callback();
    };
    const task = call([followed, ...rest]);
    if (ms <= LONGEST_TIMER_MS) causes.hold(cause, task, `a task scheduled in ${Math.round(ms)} ms`);
    return causes.follow(task, cause);
  });
}
