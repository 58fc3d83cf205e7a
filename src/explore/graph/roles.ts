import type { Access, Endpoint, ExploreResult, StateRecord } from "../protocol/result.js";
import { endpointName, stateName } from "../report/wording.js";
import {
  accessToEndpoint,
  accessToRecord,
  accessToState,
  checkedRecordsOf,
  documentsIn,
  hasGot,
  isTurnedDown,
  type RoleAccess,
} from "./access.js";

type RoleDifferences = Pick<ExploreResult["roles"][number], "has" | "lacks" | "untried">;

/** A page, a record or an endpoint. */
interface Resource {
  name: string;
  accessOf(role: string): RoleAccess;
}

/** What sets one role apart from the others. Controls are compared in the states that more than one role saw. */
export function compareRole(
  role: string,
  all: string[],
  states: StateRecord[],
  endpoints: Endpoint[],
): RoleDifferences {
  const documents = documentsIn(endpoints);
  const pages = states.flatMap((state): Resource[] => [
    { name: stateName(state), accessOf: (one) => accessToState(state, one, documents) },
    ...checkedRecordsOf(state).map(
      (url): Resource => ({ name: url, accessOf: (one) => accessToRecord(state, url, one) }),
    ),
  ]);
  const requests = endpoints.map(
    (endpoint): Resource => ({ name: endpointName(endpoint), accessOf: (one) => accessToEndpoint(endpoint, one) }),
  );
  const side = (test: (own: RoleAccess, others: RoleAccess[]) => boolean): Omit<Access, "controls"> => {
    const namesIn = (resources: Resource[]): string[] =>
      resources.flatMap(({ name, accessOf }) =>
        test(accessOf(role), all.filter((other) => other !== role).map(accessOf)) ? name : [],
      );
    return { states: namesIn(pages), endpoints: namesIn(requests) };
  };

  const [had, lacked] = [new Set<string>(), new Set<string>()];
  for (const state of states.filter(({ roles }) => roles.includes(role)))
    for (const { name, roles } of state.controls) {
      if (!roles.includes(role)) lacked.add(name);
      else if (roles.length < state.roles.length) had.add(name);
    }
  // A name that it has on one page and lacks on another sets it apart on neither.
  const only = (names: Set<string>, others: Set<string>): string[] => [...names].filter((name) => !others.has(name));
  return {
    has: { ...side((own, others) => hasGot(own) && !others.every(hasGot)), controls: only(had, lacked) },
    lacks: { ...side((own, others) => isTurnedDown(own) && others.some(hasGot)), controls: only(lacked, had) },
    untried: side((own, others) => own.verdict === "not tried" && others.some(hasGot)),
  };
}
