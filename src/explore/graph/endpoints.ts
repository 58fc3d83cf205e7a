import type { Exchange } from "../protocol/queue.js";
import type { Endpoint } from "../protocol/result.js";
import type { Patterns } from "./patterns.js";

const EXAMPLES_KEPT = 5;

export const parametersOf = ({ url, body }: Exchange): string[] => [
  ...new URL(url).searchParams.keys(),
  ...(body?.names ?? []),
];

export const endpointName = ({ method, pattern }: Pick<Endpoint, "method" | "pattern">): string =>
  `${method} ${pattern}`;

/** One endpoint for each method and pattern that the app was really asked for. */
export function endpointsOf(exchanges: Exchange[], patterns: Patterns): Endpoint[] {
  const endpoints = new Map<string, Endpoint>();
  for (const exchange of exchanges.filter(({ aborted }) => !aborted)) {
    const { method, url, role, cause, response } = exchange;
    const pattern = patterns.endpoint(url);
    const fresh: Endpoint = {
      method,
      pattern,
      url,
      examples: [],
      parameters: [],
      statuses: {},
      count: 0,
      causedBy: cause,
    };
    const endpoint = endpoints.get(endpointName(fresh)) ?? fresh;
    endpoints.set(endpointName(fresh), endpoint);
    endpoint.count++;
    endpoint.examples = [...new Set([...endpoint.examples, url])].slice(0, EXAMPLES_KEPT);
    endpoint.parameters = [...new Set([...endpoint.parameters, ...parametersOf(exchange)])];
    endpoint.status ??= response?.status;
    const statuses = Object.hasOwn(endpoint.statuses, role) ? (endpoint.statuses[role] as number[]) : [];
    endpoint.statuses[role] = response ? [...new Set([...statuses, response.status])] : statuses;
  }
  return [...endpoints.values()];
}
