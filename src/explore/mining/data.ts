// JSON and YAML: any data with addresses in it, and OpenAPI or Swagger descriptions.
import { z } from "zod";
import { looksLikeAddress, type Reference } from "./address.js";
import { parseYaml, YAMLError } from "./parsers.js";

const parameter = z.looseObject({
  name: z.string(),
  in: z.string(),
  required: z.boolean().optional(),
  example: z.unknown().optional(),
  default: z.unknown().optional(),
  schema: z
    .looseObject({
      example: z.unknown().optional(),
      default: z.unknown().optional(),
      enum: z.array(z.unknown()).optional(),
    })
    .optional(),
});
/** One that is given by reference is left out. */
const parameters = z.array(parameter.optional().catch(undefined)).default([]);

const description = z
  .object({
    openapi: z.unknown().optional(),
    swagger: z.unknown().optional(),
    basePath: z.string().default(""),
    servers: z.array(z.object({ url: z.string() })).default([]),
    paths: z.record(
      z.string(),
      z
        .object({ parameters, get: z.object({ parameters, summary: z.string().optional() }).optional() })
        .catch({ parameters: [] }),
    ),
  })
  .refine(({ openapi, swagger }) => openapi ?? swagger);

export function referencesInJson(text: string): Reference[] {
  const references: Reference[] = [];
  try {
    const data: unknown = JSON.parse(text, (label, value: unknown) => {
      if (typeof value === "string" && looksLikeAddress(value)) references.push({ href: value, source: "data", label });
      return value;
    });
    return operationsIn(data) ?? references;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
}

export function referencesInYaml(text: string): Reference[] {
  try {
    return operationsIn(parseYaml(text, { logLevel: "error" })) ?? [];
  } catch (error) {
    // The parser refuses too many aliases with a ReferenceError.
    if (error instanceof YAMLError || error instanceof ReferenceError) return [];
    throw error;
  }
}

/** The GET operations of an API description, each with examples for its parameters. */
function operationsIn(data: unknown): Reference[] | undefined {
  const api = description.safeParse(data).data;
  if (!api) return undefined;
  // A description often names the production server, which is not the one being explored.
  const base = (api.servers[0]?.url ?? api.basePath).replace(/^(?:[^/]*:)?\/\/[^/]*|\/$/g, "");
  return Object.entries(api.paths).flatMap(([path, { get, parameters: shared }]): Reference[] => {
    if (!get) return [];
    const all = [...get.parameters, ...shared].filter((one) => one !== undefined);
    const exampleFor = (name: string): string => {
      const { example, default: usual, schema } = all.find((one) => one.name === name) ?? {};
      return encodeURIComponent(
        String(example ?? usual ?? schema?.example ?? schema?.default ?? schema?.enum?.[0] ?? 1),
      );
    };
    const query = all
      .filter((one) => one.in === "query" && one.required)
      .map(({ name }) => `${name}=${exampleFor(name)}`);
    const filled = path.replace(/\{([^}]+)\}/g, (_, name: string) => exampleFor(name));
    return [
      {
        href: `${base}${filled}${query.length > 0 ? "?" : ""}${query.join("&")}`,
        source: "listing",
        label: get.summary,
      },
    ];
  });
}
