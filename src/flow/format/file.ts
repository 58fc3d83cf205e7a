import { existsSync } from "node:fs";
import { z } from "zod";
import { readUserFile, writeWhole } from "../../browser/user-file.js";
import { withMadeMarked } from "../../effect/made.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import { FLOW_VERSION, type Flow, flowSchema } from "./format.js";
import { fromFormat1 } from "./migrate.js";

/** It tells a flow from other JSON, even if the file has a mistake in it. */
export const FLOW_SIGNATURE = /"format"\s*:\s*"pagedelta flow"/;
const LINE_LENGTH = 110;
const envelope = z.looseObject({ format: z.literal("pagedelta flow"), version: z.int() });

/** A mistake is told with its step's number, counted from 1. */
export async function readFlow(path: string): Promise<Flow> {
  const file = await readUserFile(path, "flow");
  const json = jsonOf(file.text, file.fault);
  const version = envelope.safeParse(json).data?.version;
  if (version === undefined)
    throw file.fault("it is no flow of pagedelta. For a file of Chrome's Recorder, use `pagedelta flow import`");
  if (version > FLOW_VERSION)
    throw file.fault(`it is in format ${version}, and this release reads up to ${FLOW_VERSION}. Upgrade pagedelta`);
  return parseFlow(json, file.fault);
}

export function parseFlow(json: unknown, fault: (cause: string) => Error): Flow {
  const migrated = fromFormat1(json);
  const { data, error } = flowSchema.safeParse(migrated ?? json);
  // Format 1 also marked numbers in targets that no step had made, and a replay could then reach another record.
  if (data) return migrated ? { ...data, steps: withMadeMarked(data.steps) } : data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const [first, index, ...rest] = path;
  const place =
    first === "steps" && typeof index === "number" ? [`step ${index + 1}`, rest.join(".")] : [path.join(".")];
  throw fault([...place, message].filter(Boolean).join(": "));
}

function jsonOf(text: string, fault: (cause: string) => Error): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    if (position === undefined) throw fault("it is not JSON");
    const before = text.slice(0, Number(position));
    const step = before.match(/"action"\s*:\s*"/g)?.length;
    throw fault(`it is not JSON, from line ${before.split("\n").length}${step ? `, near step ${step}` : ""}`);
  }
}

/** JSON in which a target, and each thing that is expected, has one line. */
export const flowText = (flow: Flow): string => `${written(JSON.parse(JSON.stringify(flow)), "", "")}\n`;

function written(value: unknown, indent: string, key: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([name, member]) =>
    isList ? written(member, inner, `${key}[]`) : `${JSON.stringify(name)}: ${written(member, inner, name)}`,
  );
  const line = isList ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`.replace("{  }", "{}");
  const isSpread = /^(?:|steps|steps\[\])$/.test(key) || (isList && members.length > 1 && typeof value[0] === "object");
  const isLeaf = /^(?:shows|hides|varies)\[\]$|^(?:target|to)$/.test(key);
  if (isLeaf || (!isSpread && !line.includes("\n") && indent.length + line.length <= LINE_LENGTH)) return line;
  return `${isList ? "[" : "{"}\n${members.map((member) => inner + member).join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

/** Only another flow is overwritten. */
export async function assertWritable(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const { text } = await readUserFile(path, "flow");
  if (text.trim() !== "" && !FLOW_SIGNATURE.test(text))
    throw new PagedeltaError("bad-input", `${quote(path)} exists, and is no flow. Pass another path.`);
}

export async function writeFlow(path: string, flow: Flow): Promise<void> {
  await assertWritable(path);
  await writeWhole(path, flowText(flow));
}
