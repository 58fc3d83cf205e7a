// What a run learns. The coordinator's knowledge is the sum of these, and the journal is their list: a new field must be
// optional, and none may be renamed.

import type { StoredStep } from "../../model/step.js";
import type { PlannersMemory } from "../coordinator/planning.js";
import type { Finding } from "../coordinator/sampling.js";
import type { ObservedAction } from "../protocol/observed.js";
import type { Costs, Exchange } from "../protocol/queue.js";
import type { ActionRecord, Held, StateRecord } from "../protocol/result.js";
import type { Candidate, Place, Position } from "../protocol/task.js";
import { AppRequest } from "../safety/request.js";

export interface StateFact extends Place {
  type: "state";
  id: string;
  depth: number;
  parent?: string;
  /** The same for pages that are built alike. */
  form: string;
  /** The signatures of its controls outside the navigation. */
  own: string[];
  /** The same for pages that link to the same several pages below themselves. */
  tree?: string;
  way?: StoredStep[];
}

/** An address that a role was shown, with what tells that page from a refusal. */
export interface OpenedPage extends Pick<StateFact, "own"> {
  state: string;
  url: string;
  title: string;
}

export interface CrossCheckFact {
  type: "cross-checked";
  state: string;
  /** An earlier release tried one address of each state, and kept no verdict. */
  check?: Pick<StateRecord["checks"][number], "url" | "verdict" | "status">;
}

export type GraphFact =
  | StateFact
  | { type: "picture"; state: string; jpeg: string }
  /** The state stands for this many pages, and these names are data as segment `at` of their patterns. */
  | { type: "records"; state: string; records: number; names: string[]; at?: number }
  | { type: "offered"; state: string; role: string; controls: { signature: string; name: string }[] };

/** Of one role's exploration. */
export type ProgressFact = { role: string } & (
  | { type: "entered"; normal: string[] }
  /** `key` is that of a link to the page. */
  | { type: "arrived"; key: string; page: string }
  | { type: "planned"; state: string; refs: string[] }
  | { type: "queued"; at: Position & { place: Place }; leads: Candidate[] }
  /** A task that is `lost` to an outage is done again by a resumed run, as the same `action`. */
  | {
      type: "done";
      key: string;
      finding: Finding | "harm" | "lost" | "needless";
      action?: string;
      creditsPage?: boolean;
      /** Its last step could not be taken. */
      hasFailed?: boolean;
      isPlainLink?: boolean;
    }
  | { type: "opened"; page: OpenedPage }
  | CrossCheckFact
  | { type: "routes-itself" }
  | { type: "indirect"; state: string }
  | { type: "renewed"; times: number }
);

export type Fact =
  | GraphFact
  | ProgressFact
  | { type: "action"; record: ActionRecord }
  | { type: "observed"; observed: ObservedAction }
  | { type: "exchange"; exchange: Exchange }
  | { type: "held"; held: Held }
  | { type: "note"; text: string }
  /** The totals so far. */
  | { type: "tally"; ms: number; costs: Costs; planners: PlannersMemory };

export const isGraphFact = (fact: Fact): fact is GraphFact =>
  ["state", "picture", "records", "offered"].includes(fact.type);

/** A fact of an earlier release, as this one would have written it. */
export function upgraded(fact: Fact): Fact {
  if (fact.type !== "exchange" || fact.exchange.isWrite !== undefined) return fact;
  const { isSigned, ...exchange } = fact.exchange as Exchange & { isSigned?: boolean; body?: { onlyReads?: boolean } };
  const { method, body, cause } = exchange;
  const reads = method === "WS" || new AppRequest({ ...exchange, type: "", body: undefined }).hasReadMethod;
  exchange.isWrite = cause.description !== "sign in" && (reads ? isSigned === true : !body?.onlyReads);
  if (body) body.fields ??= body.names.map((name) => ({ name, in: "body", type: "string" }));
  return { ...fact, exchange };
}
