// Roles by pages and endpoints. A cell says what the server answered, and never guesses.
import type { Endpoint, StateRecord } from "../../protocol/result.js";
import { endpointLink, endpointName, hasRoles, result, roleNames, stateLink, stateName } from "./data.js";
import { type Child, h, soft } from "./dom.js";
import { list, table } from "./list.js";

interface Access {
  kind: "allowed" | "refused" | "redirected" | "failed" | "other content" | "not tried";
  statuses: number[];
}

interface Row {
  kind: "page" | "endpoint";
  name: string;
  pattern: string;
  link(): Child;
  cells: Access[];
}

const COLOURS = {
  allowed: "good",
  refused: "bad",
  failed: "bad",
  redirected: "warn",
  "other content": "warn",
  "not tried": "soft",
};

/** A redirect of a page may be a polite refusal. A write that redirects has worked. */
function accessTo({ method, statuses: all }: Endpoint, role: string): Access {
  const seen = Object.hasOwn(all, role) ? all[role] : undefined;
  if (!seen) return { kind: "not tried", statuses: [] };
  const kinds: [Access["kind"], (status: number) => boolean][] = [
    ["allowed", (status) => status < 300 || status === 304 || (status < 400 && method !== "GET")],
    ["refused", (status) => status >= 400 && status < 500],
    ["redirected", (status) => status < 400],
  ];
  const [kind = method === "WS" ? "allowed" : "failed", test = (): boolean => true] =
    kinds.find(([, fits]) => seen.some(fits)) ?? [];
  return { kind, statuses: seen.filter(test) };
}

function rowsOf(): Row[] {
  const pages = new Map(
    result.endpoints.flatMap((one) => (one.method === "GET" && !one.operation ? [[one.pattern, one]] : [])),
  );
  const accessToPage = ({ roles, pattern, dialog }: StateRecord, role: string): Access => {
    if (roles.includes(role)) return { kind: "allowed", statuses: [] };
    const page = dialog === undefined ? pages.get(pattern) : undefined;
    const access: Access = page ? accessTo(page, role) : { kind: "not tried", statuses: [] };
    return access.kind === "allowed" ? { ...access, kind: "other content" } : access;
  };
  return [
    ...result.states.map(
      (state): Row => ({
        ...{ kind: "page", name: stateName(state), pattern: state.pattern, link: () => stateLink(state.id) },
        cells: roleNames.map((role) => accessToPage(state, role)),
      }),
    ),
    ...result.endpoints.map(
      (endpoint): Row => ({
        ...{
          kind: "endpoint",
          name: endpointName(endpoint),
          pattern: endpoint.pattern,
          link: () => endpointLink(endpointName(endpoint)),
        },
        cells: roleNames.map((role) => accessTo(endpoint, role)),
      }),
    ),
  ];
}

/** Roles differ for certain only where both were tried. */
function comparisonOf({ cells }: Row): string {
  const tried = new Set(cells.flatMap(({ kind }) => (kind === "not tried" ? [] : kind)));
  return tried.size > 1 ? "differs" : cells.some(({ kind }) => kind === "not tried") ? "not tried by all" : "same";
}

const cellOf = ({ kind, statuses }: Access): Child =>
  h("span", { class: COLOURS[kind] }, [kind, ...statuses].join(" "));

export function rolesView(): Child {
  if (!hasRoles) return soft("The run had one role. Pass --role twice to compare two.");
  const columns = roleNames.map((role, at): [string, (row: Row) => Child] => [
    role,
    ({ cells }) => cellOf(cells[at] as Access),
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
      draw: (rows) => table<Row>([["Page or endpoint", ({ link }) => link()], ...columns], rows),
    }),
  ];
}
