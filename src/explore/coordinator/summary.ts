// The result of a run: what it found, what it changed, and what it left out.

import type { StoredStep } from "../../model/step.js";
import { groupBy } from "../../snapshot/group-by.js";
import { stepText } from "../../snapshot/targets/text.js";
import { findingsOf } from "../findings/findings.js";
import { isDenial } from "../graph/access.js";
import { endpointsOf, namesOf } from "../graph/endpoints.js";
import { redirectEndsIn } from "../graph/redirects.js";
import { compareRole } from "../graph/roles.js";
import { described, flowOfWay, pathsOf } from "../graph/way.js";
import { type Exchange, mayHaveChanged } from "../protocol/queue.js";
import { type ExploreResult, type FailureRecord, RESULT_VERSION } from "../protocol/result.js";
import { type QueuedTask, taskText } from "../protocol/task.js";
import { checksOf } from "./cross-checker.js";
import type { RoleExplorer } from "./role-explorer.js";
import type { Run } from "./run.js";

const TASKS_NAMED = 100;
/** The page itself gave the request up, as by going elsewhere. */
const CANCELLED = "net::ERR_ABORTED";
/** Fields of the result that hold no words of the app. */
const OWN_FIELDS =
  /^(?:id|from|to|parent|state|action|role|reason|stopReason|verdict|method|startedAt|time|in|type|kind|finding|format)$/;

/** Masked, and only once all that it tells is in the journal. */
export async function resultOf(run: Run, explorers: RoleExplorer[]): Promise<ExploreResult> {
  await run.commit();
  return run.masker.deep(summaryOf(run, explorers), OWN_FIELDS);
}

function summaryOf(run: Run, explorers: RoleExplorer[]): ExploreResult {
  const { graph } = run;
  const idOf = (state: string | undefined): string | undefined => state && graph.canonical(state);
  const exchanges = [...run.exchanges.values()].map((one) => ({
    ...one,
    cause: { ...one.cause, state: idOf(one.cause.state) },
  }));
  const actions = [...run.actions.values()].map((one) => ({ ...one, from: idOf(one.from), to: idOf(one.to) }));
  const [paths, checks] = [pathsOf(run.observed, actions), checksOf(run)];
  const states = graph.records().map((state) => ({
    ...state,
    steps: (paths.get(state.id) ?? state.way).map(stepText),
    checks: checks.get(state.id) ?? [],
  }));
  const endpoints = endpointsOf(exchanges, graph.patterns);
  const roleNames = run.settings.roles.map(({ name }) => name);
  const frontiers = explorers.map(({ progress }) => progress.frontier);
  for (const frontier of frontiers) frontier.prune();
  const unchecked = explorers
    .filter(({ stopReason, crossChecker }) => stopReason !== "login-lost" && crossChecker.waiting.length > 0)
    .map(({ role }) => `The run ended before ${role} had tried every page of the other roles.`);
  for (const { role } of explorers.filter(({ isUnsureOfLogin }) => isUnsureOfLogin))
    unchecked.push(
      `Nothing after the sign-in of ${role} shows that it worked. The app may be waiting for a second factor.`,
    );
  if (run.config.skipsMining) unchecked.push("The run followed another, and searched no response for addresses.");

  const reasons = explorers.map(({ stopReason = "interrupted" }) => stopReason);
  const stopReason = reasons.findLast((reason) => reason !== "complete") ?? "complete";
  const heldBack = [...run.held.values()].map((held) => ({ ...held, state: idOf(held.state) }));
  const sampledOut = explorers.flatMap(({ role, progress }) => groupsOf(run, role, progress.frontier.sampledOut, true));
  const { findings, failures } = findingsIn(run, explorers, failuresOf(run, actions, exchanges));
  const endOf = redirectEndsIn(exchanges);
  const writes = exchanges.filter((exchange) => mayHaveChanged(exchange) && !isDenial(endOf(exchange)));
  return {
    version: RESULT_VERSION,
    startUrl: run.config.startUrl,
    startedAt: run.startedAt,
    seconds: Math.round(run.ms / 100) / 10,
    stopReason,
    complete:
      stopReason === "complete" && [heldBack, sampledOut, failures, unchecked].every(({ length }) => length === 0),
    notes: [...run.notes, ...unchecked],
    ...{ findings, states, actions, endpoints, heldBack, sampledOut, failures },
    left: explorers.flatMap(({ role, progress }) => groupsOf(run, role, progress.frontier.waiting, false)),
    changes: distinct(writes.map((exchange) => requestOf(run, exchange))),
    roles: explorers.map(({ role, progress, signIn, isUnsureOfLogin, crossChecker, stopReason = "interrupted" }) => ({
      name: role,
      stopReason,
      signInUnconfirmed: isUnsureOfLogin || undefined,
      loginsRenewed: progress.renewals,
      signIn: signIn.map(described),
      crossCheck: { tried: progress.crossChecked.size, left: crossChecker.waiting.length },
      ...compareRole(role, roleNames, states, endpoints),
    })),
    stats: {
      ...run.costs,
      tasksSampledOut: sampledOut.reduce((sum, { count }) => sum + count, 0),
      tasksLeft: frontiers.reduce((sum, { size }) => sum + size, 0),
    },
    model: run.planning.memory.model,
  };
}

function findingsIn(
  run: Run,
  explorers: RoleExplorer[],
  failures: FailureRecord[],
): Pick<ExploreResult, "findings" | "failures"> {
  const { graph, masker, config } = run;
  const observed = run.observed.map((one) => ({
    ...one,
    task: { ...one.task, state: graph.canonical(one.task.state) },
  }));
  return findingsOf({
    ...{ observed, failures, patterns: graph.patterns },
    wayTo: (state) => (state && graph.get(state).way) || [{ action: "open", url: config.startUrl }],
    flowOf: (role, steps) => {
      const signIn = explorers.find((explorer) => explorer.role === role)?.signIn ?? [];
      // A token in an address is masked first, so that the flow asks for it as a secret.
      const masked = steps.map((step): StoredStep => ({ ...step, url: step.url && masker.mask(step.url) }));
      return flowOfWay(config.startUrl, [...signIn, ...masked]);
    },
  });
}

function groupsOf({ graph }: Run, role: string, tasks: QueuedTask[], byFamily: boolean): ExploreResult["sampledOut"] {
  const families = groupBy(tasks, (queued) => `${graph.canonical(queued.state)} ${byFamily && queued.families[0]}`);
  return [...families.values()].map((members) => ({
    role,
    state: graph.canonical((members[0] as QueuedTask).state),
    count: members.length,
    tasks: members
      .slice(0, TASKS_NAMED)
      .map((queued) => (queued.destination ? `open ${queued.destination}` : taskText(queued))),
  }));
}

function failuresOf(run: Run, actions: ExploreResult["actions"], exchanges: Exchange[]): FailureRecord[] {
  const keyOf = (exchange: Exchange): string => `${exchange.role} ${namesOf(exchange, run.graph.patterns)}`;
  // What an outage cost has been made good, if a resumed run has got its answer.
  const lastOf = new Map(exchanges.filter(({ aborted }) => !aborted).map((exchange) => [keyOf(exchange), exchange]));
  const ofRequests = exchanges.flatMap((exchange): FailureRecord[] => {
    const { response, failure = CANCELLED, turnedAway } = exchange;
    const hasFailed = turnedAway
      ? lastOf.get(keyOf(exchange))?.turnedAway
      : (response?.status ?? 0) >= 500 || (failure.startsWith("net::") && failure !== CANCELLED);
    if (!hasFailed || !run.isOwn(exchange.url)) return [];
    const error = response
      ? `The server answered ${response.status}.`
      : `No reply came (${failure.replace("net::", "")}).`;
    return [{ ...requestOf(run, exchange), error }];
  });
  const explained = new Set(ofRequests.map(({ action }) => action));
  const ofActions = actions.flatMap(({ id, role, from, description, error }) =>
    error && !explained.has(id) ? { action: id, state: from, description, role, error } : [],
  );
  return [...distinct(ofRequests), ...ofActions];
}

function requestOf({ graph }: Run, exchange: Exchange): ExploreResult["changes"][number] {
  const { cause, role, url, response } = exchange;
  return { ...cause, role, endpoint: namesOf(exchange, graph.patterns).join(", "), url, status: response?.status };
}

/** One for each action and endpoint. */
const distinct = <T extends ExploreResult["changes"][number]>(requests: T[]): T[] => [
  ...new Map(requests.map((one) => [`${one.role} ${one.action} ${one.endpoint} ${one.status}`, one])).values(),
];
