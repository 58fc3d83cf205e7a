// What the server's answers say about a role's access. The result and the report's application both decide it here.
import type { AccessVerdict, Endpoint, StateRecord } from "../protocol/result.js";
import { endpointName, stateName } from "../report/wording.js";

export interface RoleAccess {
  verdict: AccessVerdict | "partly refused" | "not found" | "not tried";
  /** The statuses that show it, such as `302 → 403`. */
  evidence: string;
}

const NOT_TRIED: RoleAccess = { verdict: "not tried", evidence: "" };
const ALLOWED: RoleAccess = { verdict: "allowed", evidence: "" };

export const isDenial = (status: number | undefined): boolean => status === 401 || status === 403;
export const isRedirect = (status = 0): boolean => status >= 300 && status < 400 && status !== 304;

export const hasGot = ({ verdict }: RoleAccess): boolean => verdict === "allowed" || verdict === "partly refused";

/** Whether the role asked, and the app gave it something else. An error or bad input says nothing of rights. */
export const isTurnedDown = ({ verdict }: RoleAccess): boolean =>
  verdict === "refused" || verdict === "redirected" || verdict === "other content";

/** A role may be called `constructor`. */
export const ofRole = (all: Record<string, number[]>, role: string): number[] | undefined =>
  Object.hasOwn(all, role) ? all[role] : undefined;

/** A redirect may be a polite refusal, so a page counts only by a reply of its own. A write counts by where it led. */
function successesOf({ method, statuses, redirects = {} }: Endpoint, role: string): number[] {
  const redirectWorks = method !== "GET" && !ofRole(redirects, role)?.every(isDenial);
  return (ofRole(statuses, role) ?? []).filter((status) => (isRedirect(status) ? redirectWorks : status < 400));
}

function accessToEndpoint(endpoint: Endpoint, role: string): RoleAccess {
  const seen = ofRole(endpoint.statuses, role);
  if (!seen) return NOT_TRIED;
  if (endpoint.method === "WS") return ALLOWED;
  const successes = successesOf(endpoint, role);
  const ends = ofRole(endpoint.redirects ?? {}, role)?.filter(isDenial) ?? [];
  const denials = [...seen.filter(isDenial), ...ends.map((end) => `${seen.find(isRedirect)} → ${end}`)];
  // Many apps hide what a role may not see. That shows only if another role has got it.
  const isHidden = Object.keys(endpoint.statuses).some((other) => successesOf(endpoint, other).length > 0);
  const verdicts: [RoleAccess["verdict"], (number | string)[]][] = [
    ["partly refused", successes.length > 0 && denials.length > 0 ? [...successes, ...denials] : []],
    ["allowed", successes],
    ["refused", denials],
    [isHidden ? "refused" : "not found", seen.filter((status) => status === 404 || status === 410)],
    ["redirected", seen.filter(isRedirect)],
    ["rejected", seen.filter((status) => status < 500)],
  ];
  const [verdict, statuses] = verdicts.find(([, some]) => some.length > 0) ?? ["failed", seen];
  return { verdict, evidence: statuses.join(", ") };
}

const ofCheck = ({ verdict, status }: StateRecord["checks"][number]): RoleAccess => ({
  verdict,
  evidence: String(status ?? ""),
});

function accessToState(state: StateRecord, role: string, documents: Map<string, Endpoint>): RoleAccess {
  if (state.roles.includes(role)) return ALLOWED;
  const check = state.checks.find((one) => one.role === role);
  if (check) return ofCheck(check);
  const document = state.dialog === undefined ? documents.get(state.pattern) : undefined;
  const access = document ? accessToEndpoint(document, role) : NOT_TRIED;
  // The address has served the role, but not with this state: as with an error page that only another role got.
  return hasGot(access) ? NOT_TRIED : access;
}

function accessToRecord({ checks }: StateRecord, url: string, role: string): RoleAccess {
  const own = checks.filter((check) => check.url === url);
  const check = own.find((one) => one.role === role);
  return check ? ofCheck(check) : own.some(({ shownTo }) => shownTo.includes(role)) ? ALLOWED : NOT_TRIED;
}

/** What a role may or may not get. A record is one that a role was sent to, though it has that kind of page. */
export interface Resource {
  kind: "page" | "record" | "endpoint";
  name: string;
  pattern?: string;
  /** The id of a page's or a record's state. */
  state?: string;
  accessOf(role: string): RoleAccess;
}

export function resourcesOf(states: StateRecord[], endpoints: Endpoint[]): Resource[] {
  const mayBeDocuments = endpoints.filter(({ method, operation }) => method === "GET" && !operation);
  const documents = new Map(mayBeDocuments.map((one) => [one.pattern, one]));
  const all: Resource[] = [];
  for (const state of states) {
    const { id, pattern, checks, roles } = state;
    const accessOf = (role: string): RoleAccess => accessToState(state, role, documents);
    all.push({ kind: "page", name: stateName(state), pattern, state: id, accessOf });
    for (const url of new Set(checks.flatMap(({ url, role }) => (roles.includes(role) ? url : []))))
      all.push({ kind: "record", name: url, state: id, accessOf: (role) => accessToRecord(state, url, role) });
  }
  for (const endpoint of endpoints) {
    const accessOf = (role: string): RoleAccess => accessToEndpoint(endpoint, role);
    all.push({ kind: "endpoint", name: endpointName(endpoint), pattern: endpoint.pattern, accessOf });
  }
  return all;
}
