// https://spec.openapis.org/oas/v3.0.3, which more scanners import than 3.1.
import { groupBy } from "../../snapshot/group-by.js";
import { pathOf } from "../graph/patterns.js";
import type { Endpoint, EndpointField, ExploreResult } from "../protocol/result.js";

const METHODS = /^(?:GET|PUT|POST|DELETE|OPTIONS|HEAD|PATCH|TRACE)$/;
const PLACEHOLDER = /\{(?:id|name)\}/g;

interface Schema {
  type?: string;
  format?: string;
  nullable?: boolean;
  items?: Schema;
  properties?: Record<string, Schema>;
  enum?: string[];
}

/** The format has one operation for each path and method, so endpoints that differ in what routes them share one. */
export function openApiOf({ endpoints, startUrl, startedAt }: ExploreResult, isOwn: (url: string) => boolean): object {
  const { origin } = new URL(startUrl);
  const own = endpoints.filter(({ method, url }) => METHODS.test(method) && isOwn(url));
  const byPath = groupBy(own, (endpoint) => templateOf(endpoint).replace(PLACEHOLDER, "{}"));
  const paths = [...byPath.values()].map((group) => {
    const first = group[0] as Endpoint;
    const parameters: object[] = [];
    const segments = new URL(first.url).pathname.split("/");
    const path = templateOf(first)
      .split("/")
      .map((segment, index) =>
        segment.replace(PLACEHOLDER, (placeholder) => {
          const name = `${placeholder.slice(1, -1)}${parameters.length === 0 ? "" : parameters.length + 1}`;
          const example = segments[index]?.slice(0, placeholder.length - segment.length || undefined);
          parameters.push({ name, in: "path", required: true, schema: { type: "string" }, example });
          return `{${name}}`;
        }),
      );
    const byMethod = groupBy(group, ({ method }) => method.toLowerCase());
    const operations = [...byMethod].map(([method, same]) => [method, operationOf(same, origin)]);
    return [path.join("/"), { ...(parameters.length > 0 && { parameters }), ...Object.fromEntries(operations) }];
  });
  return {
    openapi: "3.0.3",
    info: { title: `What pagedelta saw of ${origin}`, version: startedAt },
    servers: [{ url: origin }],
    paths: Object.fromEntries(paths),
  };
}

const templateOf = ({ pattern }: Endpoint): string => pathOf(pattern).replace(/^\w+:\/\/[^/]*/, "") || "/";

function operationOf(endpoints: Endpoint[], origin: string): object {
  const origins = [...new Set(endpoints.map(({ url }) => new URL(url).origin))];
  const inQuery = endpoints.flatMap(({ fields }) => fields.filter((field) => field.in === "query"));
  const queries = new Map(inQuery.map((field) => [field.name, field]));
  const routing = endpoints.map(({ pattern }) => new URLSearchParams(pattern.slice(pathOf(pattern).length)));
  const parameters = [...queries.values()].map((field) => {
    const values = [...new Set(routing.flatMap((query) => query.getAll(field.name)))];
    const schema = values.length > 0 ? { type: "string", enum: values } : leafOf(field);
    return { name: field.name, in: "query", schema };
  });
  const byType = groupBy(endpoints, ({ bodyType }) => bodyType);
  byType.delete(undefined);
  const content = [...byType].map(([type, same]) => {
    const schemas = same.map((endpoint) => ({ title: endpoint.operation, ...bodySchemaOf(endpoint) }));
    return [type || "*/*", { schema: schemas.length === 1 ? schemas[0] : { anyOf: schemas } }];
  });
  const statuses = new Set(endpoints.flatMap((endpoint) => Object.values(endpoint.statuses).flat()));
  const responses = [...statuses]
    .filter((status) => status >= 100 && status < 600)
    .map((status) => [status, { description: "Seen" }]);
  return {
    summary: [...new Set(endpoints.map(({ operation, causedBy }) => operation ?? causedBy.description))].join("; "),
    ...(String(origins) !== origin && { servers: origins.map((url) => ({ url })) }),
    ...(parameters.length > 0 && { parameters }),
    ...(content.length > 0 && { requestBody: { content: Object.fromEntries(content) } }),
    responses: responses.length > 0 ? Object.fromEntries(responses) : { default: { description: "No reply was seen" } },
  };
}

/** Only JSON nests. In a form, `user[name]` is one field's whole name. */
function bodySchemaOf({ fields, bodyType = "", operation }: Endpoint): Schema {
  const root: Schema = {};
  const routing = new URLSearchParams(operation);
  for (const field of fields.filter((one) => one.in === "body")) {
    let node = root;
    for (const step of bodyType.includes("form") ? [field.name] : (field.name.match(/\[\]|[^.[\]]+/g) ?? [])) {
      node.type = step === "[]" ? "array" : "object";
      if (step === "[]") {
        node.items ??= {};
        node = node.items;
      } else {
        // A page chooses the names, and `__proto__` is one.
        const properties: Record<string, Schema> = node.properties ?? Object.create(null);
        node.properties = properties;
        properties[step] ??= {};
        node = properties[step];
      }
    }
    const value = routing.get(field.name);
    if (!node.type) Object.assign(node, value === null ? leafOf(field) : { type: "string", enum: [value] });
  }
  return root;
}

function leafOf({ type }: EndpointField): Schema {
  if (type === "file") return { type: "string", format: "binary" };
  if (type === "null") return { type: "string", nullable: true };
  return type === "array" ? { type, items: {} } : { type };
}
