import type { Control } from "../../index.js";
import type { State } from "../graph/graph.js";
import { goesOn, stepText } from "../graph/labels.js";
import { destinationOf, withoutAnchor } from "../graph/patterns.js";
import { type PlanInput, type PlannedStep, pointOf, type Task } from "../protocol/plan.js";
import type { Observation } from "../protocol/queue.js";
import { identityOf } from "../protocol/run-config.js";
import { type Candidate, digestOf, type Position } from "../protocol/task.js";
import type { RoleProgress } from "./role-progress.js";
import type { Run } from "./run.js";
import { isNavigation, Lists } from "./sampling.js";

/** From this many alike links on, they may be a list of records. */
const LEAST_RECORDS = 3;

/** Has what a page offers planned, and puts the tasks that are new and safe in the frontier. */
export class TaskScheduler {
  private readonly progress: RoleProgress;
  /** The states whose first plan has been asked for. Lanes may come to one while a model still thinks about it. */
  private readonly asked = new Set<State>();

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {
    this.progress = run.progressOf(role);
  }

  /** Tells whether the role is new to the state, and how many of its tasks are of a new family. */
  async schedule(
    state: State,
    observation: Observation,
    signal: AbortSignal,
  ): Promise<{ isFirst: boolean; novel: number }> {
    const { run, role, progress } = this;
    const { isArrival, view, hoverSpots, fresh, added, reading, delta } = observation;
    const seen = progress.planned.get(state.id);
    const isFirst = isArrival && !seen && !this.asked.has(state);
    if (isArrival) {
      this.asked.add(state);
      const { url } = view.page;
      run.learn({ type: "arrived", role, key: digestOf(withoutAnchor(url)), page: run.graph.patterns.page(url) });
    } else if (fresh.length === 0) return { isFirst, novel: 0 };

    if (isFirst) run.costs.tokensRead += view.page.estimatedTokens;
    const input: PlanInput = {
      controls: view.controls,
      hoverSpots,
      scrolls: observation.scrolls,
      fresh: new Set(fresh),
      text: isFirst ? reading : delta,
    };
    const tasks = await (isFirst
      ? run.planning.forState(input, signal)
      : run.planning.forDelta(input, added.filter((ref) => !seen?.has(ref)).length, signal));
    const novel = this.enqueue(tasks, state, observation);
    const refs = fresh.filter((ref) => !seen?.has(ref));
    if (isFirst || refs.length > 0) run.learn({ type: "planned", role, state: state.id, refs });
    return { isFirst, novel };
  }

  /** For an address that was opened in a new tab, or that the user gave. */
  addAddress(url: string, position: Position): void {
    const { run, role } = this;
    const destination = destinationOf(url, url);
    if (!destination || run.safety.ofLink(url) || this.progress.frontier.knows(digestOf(destination), position.depth))
      return;
    const { page, families } = this.linkTo(destination);
    const candidate = {
      key: digestOf(destination),
      task: { steps: [] },
      page,
      families: families.map(digestOf),
      destination,
    };
    run.learn({
      type: "queued",
      role,
      at: { ...position, place: { page: run.graph.get(position.state).page } },
      leads: [candidate],
    });
  }

  private linkTo(url: string): { page: string; families: string[] } {
    const page = this.run.graph.patterns.page(url);
    return { page, families: [`${page} ${[...new URL(url).searchParams.keys()].sort()}`] };
  }

  private enqueue(tasks: Task[], state: State, observation: Observation): number {
    const { run, role } = this;
    const { frontier } = this.progress;
    const { route, depth, question, lines, view } = observation;
    const { controls, ...place } = view;
    const setting = { controls, question, lines, ...identityOf(run.config, role) };
    const isSafe = (step: PlannedStep): boolean => {
      const reason = run.safety.ofStep(step, setting);
      const href = step.control?.href;
      if (reason)
        run.hold({
          what: `${stepText(step)}${href?.includes("//") ? ` to ${href}` : ""}`,
          reason,
          role,
          state: state.id,
        });
      return reason === undefined;
    };
    const lists = new Lists(controls);
    const leads = new Map<string, Candidate>();
    for (const task of tasks.filter((one) => isSafe(pointOf(one)))) {
      const candidate = this.candidateOf(task, state, observation, lists);
      const key = digestOf(candidate.key);
      if (leads.has(key) || frontier.knows(key, depth)) continue;
      const steps = task.steps
        .filter((step) => step === pointOf(task) || isSafe(step))
        .map((step, index) => ({ ...step, id: `${key}${index}`, control: step.control && essenceOf(step.control) }));
      leads.set(key, { ...candidate, key, families: candidate.families.map(digestOf), task: { ...task, steps } });
    }
    if (leads.size === 0) return 0;
    run.learn({ type: "queued", role, at: { state: state.id, route, depth, place }, leads: [...leads.values()] });
    if (depth >= run.settings.maxDepth) return 0;
    return [...leads.values()].filter(({ families }) => !frontier.families.hasTried(families)).length;
  }

  private candidateOf(task: Task, state: State, { route, scope, view }: Observation, lists: Lists): Candidate {
    const { action, control, spot } = pointOf(task);
    const follows = action === "click" && task.steps.length === 1;
    const leadsTo = follows ? destinationOf(control?.href, view.page.url) : undefined;
    if (!control || !leadsTo) {
      const after = scope && !spot ? route.steps.at(-1)?.id : undefined;
      const key = `${state.id} ${after ? scope : ""} ${task.late === true} ${task.steps.map(keyOf)}`;
      return { key, task, after, families: lists.familiesOf(task, state.id) };
    }
    const { page, families } = this.linkTo(leadsTo);
    const mayBeRecord = !isNavigation(control) && (lists.lengthOf(control) >= LEAST_RECORDS || goesOn(control));
    if (!isNavigation(control) && this.run.graph.leadsToKin(state, leadsTo))
      families.push(`kin ${state.id} ${control.shape}`);
    return {
      key: control.scripted ? `${control.ref} ${leadsTo}` : leadsTo,
      task,
      page,
      families: [...families, ...lists.familiesOf(task, undefined)],
      destination: control.scripted ? undefined : leadsTo,
      listed: lists.isLong(control) ? "long" : mayBeRecord ? "short" : undefined,
    };
  }
}

/** Enough to find a control again. What it holds and what stands in its row may be private, and stay out of the journal. */
function essenceOf(control: Control): Control {
  const { ref, role, label, hint, tag, type, href, enabled, expanded, shape, landmarks, submits, covered } = control;
  return { ref, role, label, hint, tag, type, href, enabled, expanded, shape, landmarks, submits, covered };
}

/** Typed values differ from plan to plan, and do not make another task. */
const keyOf = ({ action, control, spot, value }: PlannedStep): string =>
  `${action} ${control?.ref ?? spot?.selector} ${action === "fill" ? "" : value}`;
