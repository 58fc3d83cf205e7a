// The entry of the hook's bundle: the one piece of code that runs in the page's own world. It leaves no
// global behind, and is reached through events whose name the page cannot know.
import type { HookCommand, HookReport } from "../model/probe.js";
import { Causes } from "./hook/causes.js";
import { followEdits } from "./hook/edits.js";
import { followJobs, followMessages } from "./hook/jobs.js";
import { followRequests } from "./hook/requests.js";
import { followTasks, followTimers } from "./hook/timers.js";

export function start(key: string): void {
  // Taken now, before an old library replaces them. Listeners on `performance` outlast `document.open()`.
  const { CustomEvent, performance } = window;
  const causes = new Causes();
  const frameRequests = new Set<string>();
  const isBeforeScripts = !(document.head?.hasChildNodes() || document.body?.hasChildNodes());
  const { edits, undos: editUndos } = isBeforeScripts ? followEdits(key) : { edits: {}, undos: [] };
  const undos = [
    ...editUndos,
    ...followTimers(causes, frameRequests),
    ...followRequests(causes),
    ...followMessages(causes),
    ...followJobs(causes),
    followTasks(causes),
  ];

  function report(): HookReport {
    const now = performance.now();
    const open = [...causes.period.pending.values()].filter(({ until }) => now < until);
    const requests = causes.period.requests.map(({ url, cause, response }) => ({
      url,
      cause,
      unread: response && !response.bodyUsed,
    }));
    return {
      pending: [...new Set(open.flatMap(({ what, loopMs }) => (loopMs ? [] : what)))],
      loops: open.flatMap(({ what, loopMs }) => (loopMs ? { what, ms: loopMs } : [])),
      later: [...new Set(causes.period.later.values())],
      requests,
      prompted: causes.isPrompted,
      // A script that ran before the hook may have kept the browser's own `requestAnimationFrame`.
      mayAwaitFrame: frameRequests.size > 0 || !isBeforeScripts,
    };
  }

  function obey(event: Event): void {
    const command = (event as CustomEvent<HookCommand>).detail;
    if (command === "remove") {
      for (const undo of undos) undo();
      performance.removeEventListener(key, obey);
      return;
    }
    performance.dispatchEvent(new CustomEvent(`${key}:answer`, { detail: command === "edits" ? edits : report() }));
    if (command === "begin") causes.begin();
  }

  performance.addEventListener(key, obey);
}
