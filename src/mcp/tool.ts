import { z } from "zod";
import { PagedeltaError, type PlanningProfile } from "../index.js";
import type { Saving } from "./metrics.js";
import type { Workspace } from "./workspace.js";

export interface Reply {
  text: string;
  failed?: boolean;
  /** The text keeps to its budget already, and has its own cursor. */
  paged?: boolean;
  /** The text is JSON, so news must not be added to it. */
  json?: boolean;
  png?: Buffer;
  profile?: PlanningProfile;
  saved?: Saving;
}

export interface Call {
  workspace: Workspace;
  /** Aborted when the client cancels the call or goes away. */
  signal: AbortSignal;
}

interface Definition<Input> {
  name: string;
  description: string;
  readOnly?: boolean;
  input: z.ZodObject & z.ZodType<Input>;
  run(input: Input, call: Call): Promise<Reply>;
}

export type Tool = Definition<unknown>;

/** One definition gives a tool its entry in the list, the check of its arguments and their types. */
export function defineTool<Input>(definition: Definition<Input>): Tool {
  const { name, input, run } = definition;
  return {
    ...definition,
    run(given, call) {
      const { data, error } = input.safeParse(withoutBlanks(given));
      if (!error) return run(data as Input, call);
      const faults = error.issues.map(({ path, message }) =>
        path.length > 0 ? `${path.join(".")}: ${message}` : message,
      );
      const takes = Object.keys(input.shape).join(", ") || "no arguments";
      throw new PagedeltaError(
        "bad-input",
        `Wrong arguments (${faults.join("; ")}). Call ${name} again; it takes ${takes}.`,
      );
    },
  };
}

/** An empty one of these clears a field, or answers a prompt with nothing. */
const MAY_BE_EMPTY = ["value", "promptText"];

const isBlank = (name: string, value: unknown): boolean =>
  value === null || (!MAY_BE_EMPTY.includes(name) && (value === "" || (Array.isArray(value) && value.length === 0)));

/** Some models write `null`, `""` or `[]` for each argument that they leave out. */
const withoutBlanks = (given: unknown): unknown =>
  JSON.parse(JSON.stringify(given ?? {}), (name, value: unknown) =>
    // An item of a list is no argument.
    !/^\d+$/.test(name) && isBlank(name, value) ? undefined : value,
  );

export const tabId = z.string().optional();
export const planningProfile = z.enum(["default", "stable"]).optional();
