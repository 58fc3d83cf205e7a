import { entriesOfQuery } from "../../browser/network/payload.js";
import type { Exchange } from "../protocol/queue.js";
import type { Endpoint, EndpointField } from "../protocol/result.js";
import { endpointName } from "../report/wording.js";
import { ofRole } from "./access.js";
import { operationsOf, type Patterns } from "./patterns.js";
import { redirectEndsIn } from "./redirects.js";

const EXAMPLES_KEPT = 5;

type Identity = Pick<Endpoint, "method" | "pattern" | "operation">;

/** A batch is a request to several endpoints. */
function identitiesOf({ method, url, body }: Exchange, patterns: Patterns): Identity[] {
  const pattern = patterns.endpoint(url);
  const operations = body?.operations ?? operationsOf(entriesOfQuery(url));
  return operations.length > 0
    ? operations.map((operation) => ({ method, pattern, operation }))
    : [{ method, pattern }];
}

export const namesOf = (exchange: Exchange, patterns: Patterns): string[] =>
  identitiesOf(exchange, patterns).map(endpointName);

export const parametersOf = ({ url, body }: Exchange): string[] => [
  ...new URL(url).searchParams.keys(),
  ...(body?.names ?? []),
  ...(body?.fields ?? []).map(({ name }) => name),
];

const fieldsOf = ({ url, body }: Exchange): EndpointField[] => [
  ...entriesOfQuery(url).map(({ value: _, ...field }) => field),
  ...(body?.fields ?? []),
];

/** Whether the app was really asked for it, or would have been if it were no write. */
export const isMapped = ({ aborted, isWithheld }: Exchange): boolean => !aborted || isWithheld === true;

/** One endpoint for each method, pattern and operation. */
export function endpointsOf(exchanges: Exchange[], patterns: Patterns): Endpoint[] {
  const endpoints = new Map<string, Endpoint>();
  const endOf = redirectEndsIn(exchanges);
  for (const exchange of exchanges.filter(isMapped)) {
    const { url, cause: causedBy } = exchange;
    for (const identity of identitiesOf(exchange, patterns)) {
      const name = endpointName(identity);
      const blank = { examples: [], parameters: [], fields: [], statuses: {}, count: 0, withheld: true };
      const endpoint = endpoints.get(name) ?? { ...identity, url, ...blank, causedBy };
      endpoints.set(name, add(endpoint, exchange, endOf(exchange)));
    }
  }
  return [...endpoints.values()];
}

/** `end` is the status at which the exchange's redirects ended. */
function add(endpoint: Endpoint, exchange: Exchange, end: number | undefined): Endpoint {
  const { url, role, response, body, failure } = exchange;
  endpoint.count++;
  if (!exchange.isWithheld) delete endpoint.withheld;
  endpoint.examples = [...new Set([...endpoint.examples, url])].slice(0, EXAMPLES_KEPT);
  endpoint.parameters = [...new Set([...endpoint.parameters, ...parametersOf(exchange)])];
  const fields = new Map(endpoint.fields.map((field) => [`${field.in} ${field.name}`, field]));
  for (const field of fieldsOf(exchange)) {
    const key = `${field.in} ${field.name}`;
    fields.set(key, { ...field, type: widerType(fields.get(key)?.type ?? "null", field.type) });
  }
  endpoint.fields = [...fields.values()];
  endpoint.bodyType ??= body?.mimeType.split(";")[0];
  endpoint.status ??= response?.status;
  endpoint.failure ??= failure;
  if (exchange.isWithheld) return endpoint;
  const withStatus = (all: Endpoint["statuses"], status: number | undefined): Endpoint["statuses"] => ({
    ...all,
    [role]: [...new Set([...(ofRole(all, role) ?? []), ...(status === undefined ? [] : [status])])],
  });
  endpoint.statuses = withStatus(endpoint.statuses, response?.status);
  if (end !== undefined) endpoint.redirects = withStatus(endpoint.redirects ?? {}, end);
  return endpoint;
}

function widerType(a: EndpointField["type"], b: EndpointField["type"]): EndpointField["type"] {
  if (a === b || b === "null") return a;
  if (a === "null") return b;
  return [a, b].every((type) => type === "integer" || type === "number") ? "number" : "string";
}
