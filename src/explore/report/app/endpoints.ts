import type { Endpoint } from "../../protocol/result.js";
import {
  appLink,
  causeOf,
  endpointLink,
  endpointName,
  endpoints,
  hasRoles,
  local,
  result,
  statusText,
} from "./data.js";
import { type Child, facts, h, soft } from "./dom.js";
import { list, table } from "./list.js";
import { requestTable } from "./requests.js";

const PARAMETERS_SHOWN = 8;

const statusesOf = ({ statuses, failure, withheld }: Endpoint): Child => [
  withheld && h("div", { class: "warn" }, "not sent"),
  Object.entries(statuses).map(([role, seen]) =>
    h(
      "div",
      {},
      hasRoles && `${role}: `,
      seen.map((status, at) => [at > 0 && ", ", statusText(status)]),
      seen.length === 0 && !failure && "no status",
    ),
  ),
  failure && h("div", { class: "bad" }, "no reply"),
];

const kindsOf = ({ statuses, failure, withheld }: Endpoint): string[] => [
  ...Object.values(statuses).flatMap((seen) => seen.map((status) => `${Math.floor(status / 100)}xx`)),
  ...(failure ? ["no reply"] : []),
  ...(withheld ? ["not sent"] : []),
];

export const endpointTable = (items: Endpoint[]): HTMLElement =>
  table<Endpoint>(
    {
      Endpoint: (endpoint) => endpointLink(endpointName(endpoint)),
      Parameters: ({ parameters }) =>
        parameters.length > 0 && [
          parameters.slice(0, PARAMETERS_SHOWN).join(", "),
          parameters.length > PARAMETERS_SHOWN && ` and ${parameters.length - PARAMETERS_SHOWN} more`,
        ],
      Status: statusesOf,
      "Caused by": ({ causedBy }) => causeOf(causedBy),
    },
    items,
  );

export const endpointsView = (): Child =>
  list({
    noun: "endpoints",
    items: result.endpoints,
    textOf: (one) =>
      local(
        [
          endpointName(one),
          ...one.parameters,
          ...one.examples,
          ...Object.values(one.statuses).flat(),
          one.causedBy.description,
        ].join(" "),
      ),
    patternOf: ({ pattern }) => pattern,
    filters: [
      { name: "method", valuesOf: ({ method }) => [method] },
      { name: "status", valuesOf: kindsOf },
      hasRoles && { name: "role", valuesOf: ({ statuses }) => Object.keys(statuses) },
    ],
    draw: endpointTable,
  });

export function endpointView(name: string): Child {
  const endpoint = endpoints.get(name);
  if (!endpoint) return soft("This run has no such endpoint.");
  const { examples, fields, count, causedBy, bodyType } = endpoint;
  const failures = result.failures.filter((one) => local(one.endpoint ?? "") === name);
  return [
    facts({
      Status: statusesOf(endpoint),
      Requests: count,
      "First caused by": h("div", {}, causeOf(causedBy)),
      Body: bodyType,
    }),
    h("h3", {}, "Parameters"),
    table({ Name: (field) => h("code", {}, field.name), In: (field) => field.in, Type: ({ type }) => type }, fields),
    h("h3", {}, "Addresses"),
    h(
      "ul",
      { class: "lines" },
      examples.map((url) => h("li", {}, endpoint.method === "GET" && !endpoint.withheld ? appLink(url) : url)),
    ),
    failures.length > 0 && [h("h3", {}, "Failures"), requestTable(failures)],
  ];
}
