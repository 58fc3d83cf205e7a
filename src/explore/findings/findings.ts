// What is wrong in the app, from all that a run has seen. The explorer's own trouble in reaching a control is no finding.
import type { Flow } from "../../flow/format/format.js";
import type { StoredStep } from "../../model/step.js";
import { groupBy } from "../../snapshot/group-by.js";
import type { Patterns } from "../graph/patterns.js";
import type { ObservedAction } from "../protocol/observed.js";
import { type AppFinding, type FailureRecord, FINDING_KINDS } from "../protocol/result.js";
import { deadControlsIn } from "./dead-control.js";
import { errorMessagesIn } from "./error-message.js";
import { brokenLinkIn, scriptErrorsIn, serverErrorOf } from "./errors.js";
import { type Fault, takenOf } from "./fault.js";
import { unsavedFormsIn } from "./not-saved.js";

interface FindingSources {
  observed: ObservedAction[];
  failures: FailureRecord[];
  patterns: Patterns;
  /** The steps from an address to a state, or else to the start page. */
  wayTo(state: string | undefined): StoredStep[];
  /** Makes a flow that signs a role in, and then takes some steps. */
  flowOf(role: string, steps: StoredStep[]): Flow;
}

/** Gives the findings, worst first, and the failures, each with the id of the finding that it is a part of. */
export function findingsOf(sources: FindingSources): { findings: AppFinding[]; failures: FailureRecord[] } {
  const { observed, failures, patterns, wayTo, flowOf } = sources;
  // A resumed run takes an action again that an outage had spoilt.
  const latest = new Map(observed.map((one, index) => [one.action ?? index, one]));
  const all = [...latest.values()].flatMap((one) => takenOf(one) ?? []);
  const byAction = new Map(all.flatMap((taken) => (taken.action ? [[taken.action, taken]] : [])));
  const ofFailures = failures.map((failure) => serverErrorOf(failure, byAction.get(failure.action ?? ""), wayTo));
  const faults = [
    ...ofFailures,
    ...all.flatMap(scriptErrorsIn),
    ...unsavedFormsIn(all, patterns),
    ...errorMessagesIn(all),
    ...all.map((taken) => brokenLinkIn(taken, patterns)),
    ...deadControlsIn(all),
  ].filter((fault) => fault !== undefined);

  const rankOf = ([fault]: Fault[]): number => FINDING_KINDS.indexOf((fault as Fault).kind);
  const groups = [...groupBy(faults, ({ kind, cause }) => `${kind} ${cause}`).values()].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  const ids = new Map(groups.flatMap((group, index) => group.map((fault) => [fault, `f${index + 1}`])));
  const findings = groups.map((group): AppFinding => {
    const shortestFirst = group.toSorted((a, b) => a.steps.length - b.steps.length);
    const first = shortestFirst[0] as Fault;
    const { kind, summary, evidence, place, steps } = first;
    const places = groupBy(shortestFirst, ({ place: { role, url, description } }) => `${role} ${url} ${description}`);
    return {
      ...{ id: ids.get(first) as string, kind, summary, evidence },
      places: [...places.values()].map(([fault]) => (fault as Fault).place),
      flow: flowOf(place.role, steps),
    };
  });
  return {
    findings,
    failures: failures.map((failure, at) => ({ ...failure, finding: ofFailures[at] && ids.get(ofFailures[at]) })),
  };
}
