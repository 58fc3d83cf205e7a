// Shares a run's budgets among its roles, and sums up what they found.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { PagedeltaError, quote } from "../index.js";
import { endpointsOf } from "./endpoints.js";
import { Explorer } from "./explorer.js";
import type { State } from "./graph.js";
import { type ExploreResult, RESULT_VERSION, type StopReason } from "./result.js";
import { compareRole } from "./roles.js";
import type { Run } from "./run.js";

/** With several roles, this share of the time is kept for trying each role on the others' pages. */
const CROSS_CHECK_SHARE = 0.15;
const GRACE_MS = 5000;
/** Fields of the result that hold no words of the app. */
const OWN_FIELDS = /^(?:id|from|to|parent|state|action|role|reason|stopReason|verdict|method|startedAt)$/;

/** `onStarted` is called once every role has got in, and before anything in the app is changed. */
export async function conduct(run: Run, onStarted: () => Promise<void>): Promise<ExploreResult> {
  const { roles, maxTime, maxStates, maxActions, signal = new AbortController().signal } = run.settings;
  const explorers = roles.map((role) => new Explorer(run, role, signal));
  const reasons = new Map<Explorer, StopReason>();
  const deadline = run.startedAt + maxTime * 1000;

  /** Gives each explorer in turn an equal share of the time that is left until `end`. */
  async function inShares(end: number, work: (explorer: Explorer, waiting: number) => Promise<unknown>): Promise<void> {
    for (const [index, explorer] of explorers.entries()) {
      const waiting = explorers.length - index;
      const share = new AbortController();
      const timer = setTimeout(() => share.abort(), Math.max(0, (end - Date.now()) / waiting));
      explorer.driver.signal = AbortSignal.any([signal, share.signal]);
      run.role = explorer.role.name;
      try {
        await Promise.race([work(explorer, waiting), overdue(explorer.driver.signal)]);
      } catch (error) {
        if (!explorer.driver.signal.aborted) throw error;
        if (!reasons.has(explorer)) reasons.set(explorer, signal.aborted ? "interrupted" : "max-time");
      } finally {
        clearTimeout(timer);
        await explorer.driver.discard();
      }
    }
  }

  try {
    for (const explorer of explorers) await begin(run, explorer);
    await onStarted();
    const reserve = roles.length > 1 ? maxTime * 1000 * CROSS_CHECK_SHARE : 0;
    await inShares(deadline - reserve, async (explorer, waiting) => {
      const budget = {
        states: (maxStates - run.graph.states.length) / waiting,
        actions: (maxActions - run.actions.length) / waiting,
      };
      reasons.set(explorer, await explorer.explore(budget));
    });
    await inShares(deadline, async (explorer) => {
      const { name } = explorer.role;
      const note = `Time ran out before ${name} had tried every page of the other roles.`;
      const others = run.graph.states.filter(({ roles, sight }) => roles.size > 0 && !roles.has(name) && !sight.dialog);
      if (others.length === 0 || reasons.get(explorer) === "login-lost") return;
      run.notes.add(note);
      // Routes within a page come last, as the server has no say in them.
      const isRoute = ({ sight }: State): number => Number(sight.page.url.includes("#"));
      for (const state of others.toSorted((a, b) => isRoute(a) - isRoute(b))) await explorer.crossCheck(state);
      run.notes.delete(note);
    });
    for (const { driver } of explorers) await driver.discard(true);
  } finally {
    run.files.remove();
    await run.browser.close();
  }
  return run.redactor.deep(summary(run, reasons), OWN_FIELDS);
}

/** Not every call into the browser heeds a signal, and none may hold up the result. */
async function overdue(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  await sleep(GRACE_MS, undefined, { ref: false });
  throw signal.reason;
}

async function begin(run: Run, { login, role }: Explorer): Promise<void> {
  run.role = role.name;
  try {
    await login.begin();
  } catch (error) {
    const held = [...run.held.values()].find(({ what }) => what.startsWith("GET "));
    if (!held || !(error instanceof PagedeltaError) || error.code !== "unreachable") throw error;
    const advice = held.reason === "other-origin" ? "Start there, or pass --allow-origin" : "Start at another page";
    const place = quote(run.redactor.text(held.what.slice("GET ".length)));
    throw new PagedeltaError(
      "not-allowed",
      `The start leads to ${place}, which is held back (${held.reason}). ${advice}.`,
    );
  }
}

function summary(run: Run, reasons: Map<Explorer, StopReason>): ExploreResult {
  const states = run.graph.records();
  const endpoints = endpointsOf(run.traffic.exchanges, run.graph.patterns);
  const names = run.settings.roles.map(({ name }) => name);
  const sum = (count: (explorer: Explorer) => number): number =>
    [...reasons.keys()].reduce((all, one) => all + count(one), 0);
  return {
    version: RESULT_VERSION,
    startUrl: run.startUrl,
    startedAt: new Date(run.startedAt).toISOString(),
    seconds: Math.round((Date.now() - run.startedAt) / 100) / 10,
    stopReason: [...reasons.values()].findLast((reason) => reason !== "complete") ?? "complete",
    notes: [...run.notes],
    states,
    actions: run.actions,
    endpoints,
    heldBack: [...run.held.values()],
    roles: [...reasons].map(([{ role, login }, stopReason]) => ({
      name: role.name,
      stopReason,
      loginsRenewed: login.renewals,
      ...compareRole(role.name, names, states, endpoints),
    })),
    stats: {
      ...run.stats,
      tasksSampledOut: sum(({ frontier }) => frontier.sampledOut),
      tasksLeft: sum(({ frontier }) => frontier.size),
    },
  };
}
