import type { State } from "../graph/graph.js";
import { type Likeness, likenessOf } from "../graph/likeness.js";
import { pathOf, recordKeyOf, SAMPLE_WORD, withoutAnchor } from "../graph/patterns.js";
import { wayOf } from "../graph/way.js";
import type { MinedAddress } from "../mining/address.js";
import type { TaskStep } from "../protocol/plan.js";
import type { Costs, JobReport, Sighting } from "../protocol/queue.js";
import { isFetch, type PageView, type Position, type QueuedTask } from "../protocol/task.js";
import { showsSecret } from "../safety/shown-secrets.js";
import { Ancestry, type Copy, copyInFetch } from "./growth.js";
import type { Run } from "./run.js";
import type { Finding } from "./sampling.js";
import { type Novelty, TaskScheduler } from "./task-scheduler.js";

/** How a page that a link led to compares with those before it. `name` is the segment that tells it from its siblings. */
interface Resemblance {
  finding: "alike" | "variant";
  name?: string;
}

/** What the sightings of one report came to. */
interface Discoveries extends Novelty {
  /** Where the last one left the tab. */
  position?: Position;
  hasNewState: boolean;
  resemblance?: Resemblance;
  copy?: Copy;
}

/** Enters what a role's lanes report in the graph, and has what is new planned. */
export class StateMapper {
  readonly scheduler: TaskScheduler;
  /** The forms in which each state has been seen. */
  private readonly forms = new Set<string>();
  private readonly ancestry = new Ancestry();

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {
    this.scheduler = new TaskScheduler(run, role);
  }

  async map(report: JobReport, queued: QueuedTask | undefined, signal: AbortSignal): Promise<Discoveries> {
    const { run, role, scheduler } = this;
    const found: Discoveries = { hasNewState: false, hasNewTasks: false, hasNewLinks: false };
    const note = ({ hasNewTasks, hasNewLinks }: Novelty): void => {
      found.hasNewTasks ||= hasNewTasks;
      found.hasNewLinks ||= hasNewLinks;
    };
    const mined = report.mined.map(({ url }) => url);
    if (queued && isFetch(queued)) found.copy = copyInFetch(queued, mined);
    let state = queued && run.graph.get(run.graph.canonical(queued.state));
    for (const sighting of report.sightings) {
      const { view, isArrival, byLink, lines, route, depth } = sighting;
      if (isArrival || !state) {
        const likeness = likenessOf(view);
        const link = queued?.page && byLink ? queued : undefined;
        if (link && !view.dialog) found.resemblance = this.compare(view, likeness, link);
        found.copy ??= this.ancestry.enter(view, lines, mined, link);
        state = this.stateOf(sighting, likeness, state);
        this.noteOpened(state, sighting, likeness);
      }
      run.learn(run.graph.asOffer(state, role, view));
      const { isFirst, ...novelty } = await scheduler.schedule(state, sighting, signal);
      found.position = { state: state.id, route, depth };
      found.hasNewState ||= isFirst;
      note(novelty);
    }
    const before = queued && { state: queued.state, route: queued.route, depth: queued.depth + 1 };
    const position = found.position ?? before;
    if (position) {
      note(scheduler.addAddresses(unofferedIn(report), position));
      scheduler.sweep(unscriptedIn(report), position);
    }
    if (queued) this.followUp(queued, report);
    return found;
  }

  /**
   * A form that was given back is sent with less in it, a control that asked for a file is given one, and the address of
   * a link that did not lead there is opened.
   */
  private followUp(queued: QueuedTask, report: JobReport): void {
    const { task, destination, after } = queued;
    if (report.isGivenBack) {
      // What was made up for an empty field is the likelier to be refused, and then another choice.
      const doubts: ((step: TaskStep) => unknown)[] = [
        ({ edits }) => !edits,
        ({ action }) => action !== "fill",
        Boolean,
      ];
      const isDoubted = doubts.find((test) => task.steps.some((step) => step.optional && test(step))) ?? Boolean;
      const steps = task.steps.filter((step) => !(step.optional && isDoubted(step)));
      this.scheduler.followUp(queued, { task: { ...task, steps }, after, sendsForm: true });
    }
    const point = task.steps.at(-1);
    if (report.opensChooser && point?.action === "click" && !point.dryRun) {
      const steps = [{ ...point, action: "upload", value: `${SAMPLE_WORD}.png` } as const];
      this.scheduler.followUp(queued, { task: { ...task, steps }, after, sendsForm: true });
    }
    if (!destination || task.steps.length === 0) return;
    const { action, held, exchanges, sightings, popups } = report;
    const hasLedOn = exchanges.some(({ url }) => url === destination) || sightings.some(({ isArrival }) => isArrival);
    // What the click put up in place of the page may be a question.
    const hasAsked = held.length > 0 || (action.effect?.dialogs?.length ?? 0) > 0;
    const isDead = action.verdict === "skip" && !action.error;
    if (!hasLedOn && !hasAsked && popups.length === 0 && (isDead || this.run.safety.isDisposable))
      this.scheduler.followUp(queued, { task: { steps: [], late: task.late }, destination });
  }

  /** Takes in the rest of a report. */
  file({ exchanges, recordings, held, notes, costs, renewals }: JobReport): void {
    const { run, role } = this;
    run.record(exchanges);
    run.recordings.push(...recordings);
    for (const one of held) run.hold(one);
    for (const text of notes) run.note(text);
    for (const key of Object.keys(costs) as (keyof Costs)[]) run.costs[key] += costs[key];
    if (renewals > 0) run.learn({ type: "renewed", role, times: renewals });
  }

  private stateOf(sighting: Sighting, likeness: Likeness, parent: State | undefined): State {
    const { view, depth, picture, lines, route } = sighting;
    const { graph, masker } = this.run;
    const { kinds: _, ...build } = likeness;
    const place = { page: view.page, dialog: view.dialog, parent: parent?.id, depth };
    if (!graph.find(view))
      this.run.learn({ type: "state", id: `s${graph.states.size + 1}`, ...place, ...build, way: wayOf(route) });
    const state = graph.find(view) as State;
    this.forms.add(`${state.id} ${likeness.form}`);
    if (picture && !state.picture && !showsSecret(masker, lines, view.controls))
      this.run.learn({ type: "picture", state: state.id, jpeg: picture });
    return state;
  }

  /** One state stands for many records, and another role may have the right to only some of them. */
  private noteOpened({ id }: State, { view, route }: Sighting, { own }: Likeness): void {
    const { run, role } = this;
    const { url, title, status = 0 } = view.page;
    const isPlainPage = !view.dialog && !route.isPosted && status < 400;
    if (run.config.roles.length > 1 && isPlainPage && !run.progressOf(role).opened.has(recordKeyOf(url)))
      run.learn({ type: "opened", role, page: { state: id, url, title, own } });
  }

  /** The page that a link led to may be one more of a pattern, or show its siblings to be records. */
  private compare(view: PageView, likeness: Likeness, { listed, task }: QueuedTask): Resemblance | undefined {
    const { graph } = this.run;
    // Pages with no controls are alike for want of anything to differ in.
    const alike = likeness.kinds > 0 || listed === "chain" ? "alike" : "variant";
    const known = graph.find(view);
    if (known) {
      const isSeen = known.form === likeness.form || this.forms.has(`${known.id} ${likeness.form}`);
      return { finding: isSeen ? alike : "variant" };
    }
    const siblings = graph.siblingsOf(view, likeness);
    if (!siblings) return undefined;
    const name = pathOf(graph.patterns.page(view.page.url)).split("/")[siblings.at];
    // A menu stays on the page that it leads to; a list of records does not, unless it is a long one.
    const href = task.steps.at(-1)?.control?.href;
    const isMenu = listed === "short" && view.controls.some((control) => href && control.href === href);
    this.run.learn(graph.asRecords(view, likeness.kinds, siblings, isMenu ? undefined : listed));
    return { finding: alike, name };
  }
}

/** An address that a control offers is judged and opened as that control. */
function unofferedIn({ mined, popups, sightings }: JobReport): MinedAddress[] {
  const offered = new Set(
    sightings.flatMap(({ view }) => view.controls.flatMap(({ href }) => (href ? withoutAnchor(href) : []))),
  );
  const opened = popups
    .filter((url) => url.startsWith("http"))
    .map((url): MinedAddress => ({ url, source: "markup", isPage: true }));
  return [...opened, ...mined.filter(({ url }) => !offered.has(withoutAnchor(url)))];
}

/** A link with a listener of its own is only ever clicked. */
function unscriptedIn({ mined, sightings }: JobReport): MinedAddress[] {
  const scripted = new Set(
    sightings.flatMap(({ view }) => view.controls.flatMap((one) => (one.scripted && one.href) || [])),
  );
  return mined.filter(({ url }) => !scripted.has(url));
}

interface Gains extends Discoveries {
  /** The names of the endpoints that are new. */
  endpoints: string[];
  /** One of them is more than another operation of a known address. */
  hasNewPattern: boolean;
  hasNewParameters: boolean;
}

/** Whether an endpoint is more than the same one for another record. */
export const hasOwnEndpoint = ({ endpoints }: Gains, name: string | undefined): boolean =>
  endpoints.some(
    (endpoint) => !name || !endpoint.split(/[/?=& ]/).some((part) => part === name || part.startsWith("{name}")),
  );

/** What one task has found, for the sampling of its family. */
export function findingOf(queued: QueuedTask, { action, exchanges }: JobReport, gains: Gains): Finding {
  const { resemblance, endpoints, hasNewLinks, hasNewState, hasNewTasks, hasNewParameters } = gains;
  // A copy has a new address and new links like any other page.
  if (gains.copy) return gains.copy;
  if (resemblance) {
    if (hasOwnEndpoint(gains, resemblance.name)) return "endpoint";
    return hasNewLinks ? "state" : resemblance.finding;
  }
  if (gains.hasNewPattern) return "endpoint";
  if (hasNewState || (isFetch(queued) && hasNewLinks)) return "state";
  if (endpoints.length > 0) return "variant";
  // A fetch costs next to nothing, and one that found no such address has no exchange.
  if (isFetch(queued)) return exchanges.length > 0 ? "alike" : "variant";
  if (hasNewTasks || hasNewParameters) return "tasks";
  return action.verdict === "skip" && !action.error ? "no-effect" : "nothing-new";
}
