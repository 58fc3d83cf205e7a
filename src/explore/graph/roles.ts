import type { Access, Endpoint, StateRecord } from "../protocol/result.js";
import { digestOf, type PageView } from "../protocol/task.js";
import { endpointName, isSuccess, stateName } from "../report/wording.js";
import type { State } from "./graph.js";
import { signatureOf, withoutData } from "./labels.js";

/** A refusal may come with status 200, but not with the page's title and its own controls. */
export function resembles(seen: PageView, { own, page }: State): boolean {
  const offered = new Set(seen.controls.map((control) => digestOf(signatureOf(control))));
  const shared = own.filter((signature) => offered.has(signature)).length;
  return (
    shared * 2 >= own.length &&
    (withoutData(seen.page.title) === withoutData(page.title) || (shared > 0 && shared === own.length))
  );
}

/** What sets one role apart from the others. Controls are compared in the states that more than one role saw. */
export function compareRole(
  role: string,
  all: string[],
  states: StateRecord[],
  endpoints: Endpoint[],
): { has: Access; lacks: Access } {
  const rolesOf = ({ method, statuses }: Endpoint): string[] =>
    Object.entries(statuses).flatMap(([name, seen]) =>
      method === "WS" || seen.some((status) => isSuccess(method, status)) ? name : [],
    );
  const side = (test: (roles: string[], among: string[]) => boolean): Access => {
    const controls = states
      .filter(({ roles }) => roles.includes(role))
      .flatMap((state) => state.controls.filter(({ roles }) => test(roles, state.roles)).map(({ name }) => name));
    return {
      states: states.filter(({ roles }) => test(roles, all)).map(stateName),
      controls: [...new Set(controls)],
      endpoints: endpoints.filter((endpoint) => test(rolesOf(endpoint), all)).map(endpointName),
    };
  };
  const has = side((roles, among) => roles.includes(role) && roles.length < among.length);
  const lacks = side((roles) => !roles.includes(role) && roles.length > 0);
  // A name that it has on one page and lacks on another sets it apart on neither.
  const [had, lacked] = [new Set(has.controls), new Set(lacks.controls)];
  return {
    has: { ...has, controls: has.controls.filter((name) => !lacked.has(name)) },
    lacks: { ...lacks, controls: lacks.controls.filter((name) => !had.has(name)) },
  };
}
