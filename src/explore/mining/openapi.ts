// The GET operations of an OpenAPI or Swagger description, each with examples for its parameters.
import { unescape as unescapeFragment } from "node:querystring";
import { z } from "zod";
import type { Reference } from "./address.js";

/** A chain of more references than this is taken for a cycle. */
const LONGEST_CHAIN = 16;

const link = z.object({ $ref: z.string() });
/** A value that can stand in an address. Of a list, its first item. */
const scalar = z
  .preprocess((value) => (Array.isArray(value) ? value[0] : value), z.union([z.string(), z.number(), z.boolean()]))
  .optional()
  .catch(undefined);
const samples = z.object({ example: scalar, default: scalar, enum: scalar });
const parameter = samples.extend({
  name: z.string(),
  in: z.string(),
  required: z.boolean().optional(),
  schema: z.unknown().optional(),
});
const server = z.object({ url: z.string(), variables: z.record(z.string(), samples).catch({}) });
/** An operation overrides what its path says, and a path what the whole description says. */
const scope = z.object({ servers: z.array(server).catch([]), parameters: z.array(z.unknown()).catch([]) });
const pathItem = scope.extend({ get: scope.extend({ summary: z.string().optional().catch(undefined) }) });
const description = z
  .object({
    openapi: z.unknown().optional(),
    swagger: z.unknown().optional(),
    basePath: z.string().default(""),
    servers: scope.shape.servers,
    paths: z.record(z.string(), z.unknown()),
  })
  .refine(({ openapi, swagger }) => openapi ?? swagger);

/** Nothing if the data is no such description. */
export function operationsIn(data: unknown): Reference[] | undefined {
  const api = description.safeParse(data).data;
  if (!api) return undefined;
  const read = <T>(shape: z.ZodType<T>, value: unknown): T | undefined => shape.safeParse(resolved(value, data)).data;
  return Object.entries(api.paths).flatMap(([path, value]): Reference[] => {
    const item = read(pathItem, value);
    if (!item) return [];
    const [inPath, inQuery] = [new Map<string, string>(), new Map<string, string>()];
    for (const one of [...item.parameters, ...item.get.parameters].flatMap((given) => read(parameter, given) ?? [])) {
      const example = String(sampleOf(one) ?? sampleOf(read(samples, one.schema)) ?? 1);
      if (one.in === "path") inPath.set(one.name, example);
      else if (one.in === "query" && one.required) inQuery.set(one.name, example);
    }
    const { url, variables } = item.get.servers[0] ?? item.servers[0] ?? api.servers[0] ?? { url: api.basePath };
    const root = filled(url, (name) => String(sampleOf(variables?.[name]) ?? 1));
    // A description often names the production server, which is not the one being explored.
    const base = root.replace(/^(?:[^/]*:)?\/\/[^/]*|\/$/g, "");
    const target = filled(path, (name) => encoded(inPath.get(name) ?? "1"));
    const query = [...inQuery].map(([name, example]) => `${name}=${encoded(example)}`).join("&");
    return [{ href: `${base}${target}${query && "?"}${query}`, source: "listing", label: item.get.summary }];
  });
}

const sampleOf = (given: z.infer<typeof samples> | undefined): unknown =>
  given?.example ?? given?.default ?? given?.enum;

const filled = (template: string, valueFor: (name: string) => string): string =>
  template.replace(/\{([^{}]+)\}/g, (_, name: string) => valueFor(name));

/** JSON can hold half of a surrogate pair, at which `encodeURIComponent` throws. */
const encoded = (text: string): string => encodeURIComponent(text.replace(/\p{Surrogate}/gu, ""));

/** What a `$ref` points at: https://www.rfc-editor.org/rfc/rfc6901#section-6. Nothing if it is in another file. */
function resolved(value: unknown, root: unknown, followed = 0): unknown {
  const pointer = link.safeParse(value).data?.$ref;
  if (pointer === undefined) return value;
  if (!pointer.startsWith("#/") || followed === LONGEST_CHAIN) return undefined;
  const target = unescapeFragment(pointer)
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);
  return resolved(target, root, followed + 1);
}
