// The format of seeds, which README.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { TASKS } from "./tasks.mjs";

const FOLDER = new URL("seeds/", import.meta.url);
const ACTIONS = ["replace", "script", "style", "respond", "cut", "delay"];

const pattern = z.string().transform((source, context) => {
  try {
    return new RegExp(source, "gs");
  } catch (error) {
    context.addIssue(error.message);
    return z.NEVER;
  }
});

const replacement = z
  .strictObject({
    in: z.enum(["reply", "request", "url"]).default("reply"),
    text: z.string().min(1).optional(),
    regex: pattern.optional(),
    with: z.string(),
  })
  .refine(({ text, regex }) => Boolean(text) !== Boolean(regex), "give either text or regex");

const rule = z
  .strictObject({
    method: z.string().toUpperCase().optional(),
    url: pattern.optional(),
    body: pattern.optional(),
    nth: z.int().positive().optional(),
    replace: replacement.optional(),
    script: z.string().min(1).optional(),
    style: z.string().min(1).optional(),
    respond: z
      .strictObject({
        status: z.int().min(200).max(599).default(200),
        headers: z.record(z.string().toLowerCase(), z.string()).default({}),
        body: z.string().default(""),
      })
      .optional(),
    cut: z.literal(true).optional(),
    delay: z.number().positive().optional(),
  })
  .refine((one) => ACTIONS.filter((action) => action in one).length === 1, `give one of ${ACTIONS.join(", ")}`);

const seed = z
  .strictObject({
    app: z.string(),
    task: z.string(),
    name: z.string(),
    harmless: z.boolean().default(false),
    note: z.string().optional(),
    rules: z.array(rule).min(1),
  })
  .refine(({ app, task }) => TASKS.some((one) => one.app === app && one.name === task), "no such app and task");

/** The seeds in the file, or else all that the benchmark has. */
export function readSeeds(file) {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".json"));
  return (file ? [file] : names.map((name) => fileURLToPath(new URL(name, FOLDER)))).flatMap((path) => {
    const { data, error } = z.array(seed).safeParse(JSON.parse(readFileSync(path, "utf8")));
    if (error) throw new Error(`Bad seeds in ${path}:\n${z.prettifyError(error)}`);
    return data;
  });
}
