// What came and went between two runs, which may have been on different hosts.
import type { ExploreResult } from "../protocol/result.js";
import { endpointName, stateName } from "../report/wording.js";

interface NameChanges {
  added: string[];
  removed: string[];
}

interface ResultDiff {
  same: boolean;
  endpoints: NameChanges;
  /** Of the endpoints that both have. */
  parameters: NameChanges;
  states: NameChanges;
  /** What one role has or lacks, unlike another. */
  roles: NameChanges;
}

export function diffResults(before: ExploreResult, after: ExploreResult): ResultDiff {
  const [old, now] = [factsOf(before), factsOf(after)];
  const shared = old.endpoints.filter((name) => now.parameters.has(name));
  const parametersIn = ({ parameters }: typeof old): string[] =>
    shared.flatMap((name) => (parameters.get(name) ?? []).map((parameter) => `${name}: ${parameter}`));
  // What a run has not reached is not gone.
  const differenceOf = (was: string[], is: string[]): NameChanges => ({
    added: before.stopReason === "complete" ? without(is, was) : [],
    removed: after.stopReason === "complete" ? without(was, is) : [],
  });
  const parts = {
    endpoints: differenceOf(old.endpoints, now.endpoints),
    parameters: differenceOf(parametersIn(old), parametersIn(now)),
    states: differenceOf(old.states, now.states),
    roles: differenceOf(old.roles, now.roles),
  };
  return { same: Object.values(parts).every(({ added, removed }) => added.length + removed.length === 0), ...parts };
}

function factsOf({ startUrl, endpoints, states, roles }: ExploreResult) {
  const { host } = new URL(startUrl);
  const local = (name: string): string =>
    name.replace(/\b(?:http|ws)s?:\/\/([^/ ]+)/, (origin, own) => (own === host ? "" : origin));
  // A form's rows are numbered by what the app holds.
  const plain = (name: string): string => name.replace(/\d+/g, "0");
  return {
    endpoints: endpoints.map(endpointName).map(local),
    parameters: new Map(endpoints.map((endpoint) => [local(endpointName(endpoint)), endpoint.parameters.map(plain)])),
    states: states.map(stateName).map(local),
    roles: roles.flatMap(({ name, has, lacks }) =>
      Object.entries({ has, lacks }).flatMap(([verb, access]) =>
        [...access.states, ...access.endpoints].map((what) => `${name} ${verb} ${local(what)}`),
      ),
    ),
  };
}

function without(all: string[], others: string[]): string[] {
  const known = new Set(others);
  return [...new Set(all)].filter((one) => !known.has(one)).sort();
}
