// Roles by pages and endpoints. A cell says what the server answered, and never guesses.

import type { Endpoint, StateRecord } from "../../../explore/protocol/result.js";
import { isSuccess } from "../../../explore/report/wording.js";
import { type Child, h, soft } from "../dom.js";
import { list, table } from "../list.js";
import { endpointLink, endpointName, hasRoles, result, roleNames, stateLink, stateName } from "./data.js";

interface AccessCell {
  kind: "allowed" | "refused" | "redirected" | "failed" | "other content" | "not tried";
  statuses: number[];
}

interface AccessRow {
  kind: "page" | "endpoint";
  name: string;
  pattern: string;
  link(): Child;
  cells: AccessCell[];
}

const COLOURS = {
  allowed: "good",
  refused: "bad",
  failed: "bad",
  redirected: "warn",
  "other content": "warn",
  "not tried": "soft",
};

function accessTo({ method, statuses: all }: Endpoint, role: string): AccessCell {
  const seen = Object.hasOwn(all, role) ? all[role] : undefined;
  if (!seen) return { kind: "not tried", statuses: [] };
  const kinds: [AccessCell["kind"], (status: number) => boolean][] = [
    ["allowed", (status) => isSuccess(method, status)],
    ["refused", (status) => status >= 400 && status < 500],
    ["redirected", (status) => status < 400],
  ];
  const [kind = method === "WS" ? "allowed" : "failed", test = (): boolean => true] =
    kinds.find(([, fits]) => seen.some(fits)) ?? [];
  return { kind, statuses: seen.filter(test) };
}

function rowsOf(): AccessRow[] {
  const pages = new Map(
    result.endpoints.flatMap((one) => (one.method === "GET" && !one.operation ? [[one.pattern, one]] : [])),
  );
  const accessToPage = ({ roles, pattern, dialog }: StateRecord, role: string): AccessCell => {
    if (roles.includes(role)) return { kind: "allowed", statuses: [] };
    const page = dialog === undefined ? pages.get(pattern) : undefined;
    const access: AccessCell = page ? accessTo(page, role) : { kind: "not tried", statuses: [] };
    return access.kind === "allowed" ? { ...access, kind: "other content" } : access;
  };
  const ofStates = result.states.map((state): AccessRow => {
    const cells = roleNames.map((role) => accessToPage(state, role));
    return { kind: "page", name: stateName(state), pattern: state.pattern, link: () => stateLink(state.id), cells };
  });
  const ofEndpoints = result.endpoints.map((endpoint): AccessRow => {
    const [name, cells] = [endpointName(endpoint), roleNames.map((role) => accessTo(endpoint, role))];
    return { kind: "endpoint", name, pattern: endpoint.pattern, link: () => endpointLink(name), cells };
  });
  return [...ofStates, ...ofEndpoints];
}

/** Roles differ for certain only where both were tried. */
function comparisonOf({ cells }: AccessRow): string {
  const tried = new Set(cells.flatMap(({ kind }) => (kind === "not tried" ? [] : kind)));
  return tried.size > 1 ? "differs" : cells.some(({ kind }) => kind === "not tried") ? "not tried by all" : "same";
}

const cellOf = ({ kind, statuses }: AccessCell): Child =>
  h("span", { class: COLOURS[kind] }, [kind, ...statuses].join(" "));

export function rolesView(): Child {
  if (!hasRoles) return soft("The run had one role. Pass --role twice to compare two.");
  const columns = roleNames.map((role, at): [string, (row: AccessRow) => Child] => [
    role,
    ({ cells }) => cellOf(cells[at] as AccessCell),
  ]);
  return [
    soft(
      "Each role was also sent to the pages of the others. A write that a role was not offered was not tried, which is no proof that it is refused.",
    ),
    list({
      noun: "pages and endpoints",
      items: rowsOf().sort((a, b) => comparisonOf(a).localeCompare(comparisonOf(b))),
      textOf: ({ name, cells }) => `${name} ${cells.map(({ kind, statuses }) => `${kind} ${statuses}`)}`,
      patternOf: ({ pattern }) => pattern,
      filters: [
        { name: "comparison", valuesOf: (row) => [comparisonOf(row)] },
        { name: "kind", valuesOf: ({ kind }) => [kind] },
      ],
      draw: table<AccessRow>([["Page or endpoint", ({ link }) => link()], ...columns]),
    }),
  ];
}
