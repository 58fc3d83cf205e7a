import type { Endpoint, EndpointField } from "../../../explore/protocol/result.js";
import { type Child, facts, h, lines, soft } from "../dom.js";
import { list, table } from "../list.js";
import type { ReportPage } from "../shell.js";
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
import { requestTable } from "./requests.js";

const PARAMETERS_SHOWN = 8;

const statusesOf = ({ statuses, failure, withheld }: Endpoint): Child => [
  withheld && h("div", { class: "warn" }, "not sent"),
  Object.entries(statuses).map(([role, seen]) => {
    const codes = seen.map((status, at) => [at > 0 && ", ", statusText(status)]);
    return h("div", hasRoles && `${role}: `, codes, seen.length === 0 && !failure && "no status");
  }),
  failure && h("div", { class: "bad" }, "no reply"),
];

const kindsOf = ({ statuses, failure, withheld }: Endpoint): string[] => [
  ...Object.values(statuses).flatMap((seen) => seen.map((status) => `${Math.floor(status / 100)}xx`)),
  ...(failure ? ["no reply"] : []),
  ...(withheld ? ["not sent"] : []),
];

export const endpointTable = table<Endpoint>({
  Endpoint: (endpoint) => endpointLink(endpointName(endpoint)),
  Parameters: ({ parameters }) =>
    parameters.length > 0 && [
      parameters.slice(0, PARAMETERS_SHOWN).join(", "),
      parameters.length > PARAMETERS_SHOWN && ` and ${parameters.length - PARAMETERS_SHOWN} more`,
    ],
  Status: statusesOf,
  "Caused by": ({ causedBy }) => causeOf(causedBy),
});

const fieldTable = table<EndpointField>({
  Name: ({ name }) => h("code", name),
  In: (one) => one.in,
  Type: ({ type }) => type,
});

export const endpointsView = (): Child =>
  list({
    noun: "endpoints",
    items: result.endpoints,
    textOf: (one) => {
      const statuses = Object.values(one.statuses).flat();
      return local(
        [endpointName(one), one.parameters, one.examples, statuses, one.causedBy.description].flat().join(" "),
      );
    },
    patternOf: ({ pattern }) => pattern,
    filters: [
      { name: "method", valuesOf: ({ method }) => [method] },
      { name: "status", valuesOf: kindsOf },
      hasRoles && { name: "role", valuesOf: ({ statuses }) => Object.keys(statuses) },
    ],
    draw: endpointTable,
  });

export function endpointPage(name: string): ReportPage {
  const endpoint = endpoints.get(name);
  if (!endpoint) return { title: name, body: soft("This run has no such endpoint.") };
  const { examples, fields, count, causedBy, bodyType } = endpoint;
  const failures = result.failures.filter((one) => local(one.endpoint ?? "") === name);
  const body = [
    facts({
      Status: statusesOf(endpoint),
      Requests: count,
      "First caused by": h("div", causeOf(causedBy)),
      Body: bodyType,
    }),
    h("h3", "Parameters"),
    fieldTable(fields),
    h("h3", "Addresses"),
    lines(examples.map((url) => (endpoint.method === "GET" && !endpoint.withheld ? appLink(url) : url))),
    failures.length > 0 && [h("h3", "Failures"), requestTable(failures)],
  ];
  return { title: name, body };
}
