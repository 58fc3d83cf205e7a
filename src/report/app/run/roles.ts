// Roles by pages, records and endpoints. A cell says what the server answered, and never guesses.
import { type Resource, type RoleAccess, resourcesOf } from "../../../explore/graph/access.js";
import type { ExploreResult } from "../../../explore/protocol/result.js";
import { type Child, count, h, soft } from "../dom.js";
import { list, table } from "../list.js";
import { hrefOf } from "../route.js";
import { endpointLink, hasRoles, local, result, roleNames } from "./data.js";

type AccessRow = Resource & { cells: RoleAccess[] };

const COLOURS: Record<RoleAccess["verdict"], string> = {
  allowed: "good",
  "partly refused": "warn",
  refused: "bad",
  redirected: "warn",
  "other content": "warn",
  rejected: "warn",
  "not found": "soft",
  failed: "bad",
  "not tried": "soft",
};

const linkOf = ({ name, state }: Resource): Child =>
  state ? h("a", { href: hrefOf("states", state) }, local(name)) : endpointLink(name);

/** Roles differ for certain only where both were tried. */
function comparisonOf({ cells }: AccessRow): string {
  const verdicts = new Set(cells.map(({ verdict }) => verdict));
  const hasGap = verdicts.delete("not tried");
  return verdicts.size > 1 ? "differs" : hasGap ? "not tried by all" : "same";
}

/** A role's name alone chooses all that it has tried. */
const roleValuesOf = ({ cells }: AccessRow): string[] =>
  cells.flatMap(({ verdict }, at) => [
    `${roleNames[at]}: ${verdict}`,
    ...(verdict === "not tried" ? [] : [`${roleNames[at]}`]),
  ]);

const textOf = ({ verdict, evidence }: RoleAccess): string => `${verdict} ${evidence}`.trim();

function crossCheckOf({ name, crossCheck: { tried, left } }: ExploreResult["roles"][number]): Child {
  if (tried + left === 0) return soft(`No other role opened a page that ${name} had not.`);
  const text = `${name} was sent to ${tried} of the ${count(tried + left, "page")} that only other roles had opened.`;
  return h("p", { class: left > 0 ? "warn" : "soft" }, text);
}

export function rolesView(): Child {
  if (!hasRoles) return soft("The run had one role. Pass --role twice to compare two.");
  const columns = roleNames.map((role, at): [string, (row: AccessRow) => Child] => [
    role,
    ({ cells }) => cells[at] && h("span", { class: COLOURS[cells[at].verdict] }, textOf(cells[at])),
  ]);
  const resources = resourcesOf(result.states, result.endpoints);
  const rows = resources.map((one): AccessRow => ({ ...one, cells: roleNames.map(one.accessOf) }));
  return [
    result.roles.map(crossCheckOf),
    soft("A write that a role was not offered was not tried, which is no proof that it is refused."),
    list({
      noun: "pages and endpoints",
      items: rows.sort((a, b) => comparisonOf(a).localeCompare(comparisonOf(b))),
      textOf: ({ name, cells }) => [local(name), ...cells.map(textOf)].join(" "),
      patternOf: ({ pattern }) => pattern,
      filters: [
        { name: "comparison", valuesOf: (row) => [comparisonOf(row)] },
        { name: "role", valuesOf: roleValuesOf },
        { name: "kind", valuesOf: ({ kind }) => [kind] },
      ],
      draw: table<AccessRow>([["Page or endpoint", linkOf], ...columns]),
    }),
  ];
}
