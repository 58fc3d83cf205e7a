import type { Access, Endpoint, ExploreResult, StateRecord } from "../protocol/result.js";
import { hasGot, isTurnedDown, type RoleAccess, resourcesOf } from "./access.js";

type RoleDifferences = Pick<ExploreResult["roles"][number], "has" | "lacks" | "untried">;

/** What sets one role apart from the others. Controls are compared in the states that more than one role saw. */
export function compareRole(
  role: string,
  all: string[],
  states: StateRecord[],
  endpoints: Endpoint[],
): RoleDifferences {
  const resources = resourcesOf(states, endpoints);
  const otherRoles = all.filter((other) => other !== role);
  const side = (test: (own: RoleAccess, others: RoleAccess[]) => boolean): Omit<Access, "controls"> => {
    const found = resources.filter(({ accessOf }) => test(accessOf(role), otherRoles.map(accessOf)));
    return {
      states: found.flatMap(({ kind, name }) => (kind === "endpoint" ? [] : name)),
      endpoints: found.flatMap(({ kind, name }) => (kind === "endpoint" ? name : [])),
    };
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
