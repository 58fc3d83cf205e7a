import type { Control } from "../../index.js";
import { says } from "../../language/words.js";
import type { State } from "../graph/graph.js";
import { describeStep } from "../graph/labels.js";
import { destinationOf, idsIn, samplesIn, withoutAnchor } from "../graph/patterns.js";
import type { MinedAddress } from "../mining/address.js";
import { type PlanInput, pointOf, type Task, type TaskStep } from "../protocol/plan.js";
import type { Sighting } from "../protocol/queue.js";
import { otherUsersOf } from "../protocol/run-config.js";
import {
  type Candidate,
  digestOf,
  languageOf,
  type PageView,
  type Place,
  type Position,
  type QueuedTask,
} from "../protocol/task.js";
import { isInFolder } from "../safety/scope.js";
import { repeatsSegment } from "./growth.js";
import { isGuess, LinkCandidates, withListLengths } from "./link-candidates.js";
import type { RoleProgress } from "./role-progress.js";
import type { Run } from "./run.js";
import { isNavigation, Lists } from "./sampling.js";
import { TaskKinds } from "./task-kinds.js";

/** On a page with so few buttons and fields, they are tried at each address of its pattern, as they may do other things. */
const FEW_CONTROLS = 3;

/** What the journal keeps of a control: what it is, and where it stands. */
const IDENTITY = ["ref", "role", "label", "hint", "tag", "type", "href", "enabled", "expanded"] as const;
const NAMES = ["hooks", "hiddenHooks", "id", "name"] as const;
const ESSENCE = [...IDENTITY, "submits", "covered", "shape", "landmarks", "language", ...NAMES] as const;

/** What was queued: tasks of a new family, and links to pages that are new and elsewhere. */
export interface Novelty {
  hasNewTasks: boolean;
  hasNewLinks: boolean;
}

/** Has what a page offers planned, and puts the tasks that are new and safe in the frontier. */
export class TaskScheduler {
  /** Outside it, links are followed and nothing else is done. */
  startFolder: string | undefined;
  private readonly progress: RoleProgress;
  /** That of the page which was last seen. */
  private language: string | undefined;
  /** The states whose first plan has been asked for. Lanes may come to one while a model still thinks about it. */
  private readonly asked = new Set<State>();

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {
    this.progress = run.progressOf(role);
  }

  /** Also tells whether the role is new to the state. */
  async schedule(state: State, sighting: Sighting, signal: AbortSignal): Promise<Novelty & { isFirst: boolean }> {
    const { run, role, progress } = this;
    const { isArrival, view, spots, fresh, added, reading, delta } = sighting;
    const { url } = view.page;
    this.language = languageOf(view);
    const seen = progress.planned.get(state.id);
    const isFirst = isArrival && !seen && !this.asked.has(state);
    if (isArrival) {
      this.asked.add(state);
      run.learn({ type: "arrived", role, key: digestOf(withoutAnchor(url)), page: run.graph.patterns.page(url) });
    }

    if (isFirst) run.costs.tokensRead += view.page.estimatedTokens;
    const input: PlanInput = {
      isFirst,
      controls: view.controls,
      spots,
      scrolls: sighting.scrolls,
      isOwn: samplesIn(`${url} ${view.page.title}`).length > 0,
      mayEdit: run.safety.isDisposable,
      editsAll: run.config.isCompared,
      subject: subjectOf(view),
      fresh: new Set(fresh),
      text: run.maskPrompt(isFirst ? reading : delta),
    };
    const tasks = await run.planning.plan(input, added.filter((ref) => !seen?.has(ref)).length, signal);
    const novelty = this.enqueueTasks(tasks, state, sighting);
    const refs = fresh.filter((ref) => !seen?.has(ref));
    if (isFirst || refs.length > 0) run.learn({ type: "planned", role, state: state.id, refs });
    return { ...novelty, isFirst };
  }

  /** For addresses that no control offers: those that were mined, opened in a new tab, or given by the user. */
  addAddresses(addresses: MinedAddress[], position: Position): Novelty {
    const { run, role } = this;
    const isAllowed = (address: MinedAddress): boolean => {
      const { url, source } = address;
      if (run.heldAddresses.has(url) || this.progress.frontier.knowsAddress(url)) return false;
      const reason = run.safety.ofMined(address, { url: position.route.url, language: this.language });
      // A script names many addresses that nobody would have opened.
      if (reason && reason !== "other-origin" && !isGuess(source) && source !== "well-known")
        run.hold({ what: `GET ${url}`, url, reason, role, state: position.state });
      return reason === undefined;
    };
    const allowed = addresses.map((address) => ({ ...address, url: withoutAnchor(address.url) })).filter(isAllowed);
    const links = new LinkCandidates(run.graph.patterns, position.state, position.route.url);
    return this.enqueue(links.ofMined(allowed), position, { page: run.graph.get(position.state).page }, links);
  }

  /**
   * Fetches one link of each pattern, which reaches endpoints long before a browser can. Each link is still a task.
   * No answer to a question is fetched.
   */
  sweep(addresses: MinedAddress[], position: Position): void {
    const { run, language } = this;
    if (!run.safety.maySweep(this.role)) return;
    const links = new LinkCandidates(run.graph.patterns, position.state, position.route.url);
    const isWanted = (address: MinedAddress): boolean =>
      address.isPage === true &&
      !repeatsSegment(address.url) &&
      !run.heldAddresses.has(address.url) &&
      !says("agrees", address.label ?? "", language) &&
      run.safety.isHarmless(address, { url: position.route.url, language });
    const plain = addresses.map((address) => ({ ...address, url: address.url.split("#")[0] as string }));
    const candidates = links.ofSweep(plain);
    const wanted = candidates.filter(
      ({ key }, at) => !this.progress.frontier.knows(digestOf(key)) && isWanted(plain[at] as MinedAddress),
    );
    this.enqueue(wanted, position, { page: run.graph.get(position.state).page }, links);
  }

  /** Queues a task that makes up for one which fell short. */
  followUp(queued: QueuedTask, change: Pick<Candidate, "task" | "destination" | "after" | "sendsForm">): void {
    const { state, route, depth, place } = queued;
    const key = `follow up ${queued.key}`;
    const links = new LinkCandidates(this.run.graph.patterns, state, route.url);
    const kind = queued.kind && `follow up ${queued.kind}`;
    this.enqueue([{ ...change, key, kind, families: [], followsUp: true }], { state, route, depth }, place, links);
  }

  private enqueueTasks(tasks: Task[], state: State, sighting: Sighting): Novelty {
    const { run, role, startFolder } = this;
    const { route, depth, question, lines, view } = sighting;
    const { controls, ...place } = view;
    const { url } = view.page;
    const otherUsers = otherUsersOf(run.config, role);
    const context = { controls, question, lines, url, language: this.language, otherUsers };
    const admitted = (step: TaskStep): TaskStep[] => {
      const href = step.control?.href?.startsWith("http") ? step.control.href : undefined;
      const link = step.action === "click" && !step.control?.scripted ? destinationOf(href, url) : undefined;
      // What a dry run has revealed may be the answer to its question, and a link is followed by its address alone.
      const reason = run.safety.ofStep(step, context) ?? (link === undefined ? undefined : sighting.dryRun);
      if (!reason) return [step];
      const isDryRun = !link && run.safety.allowsDryRun(reason);
      const description = describeStep(step);
      // A dry run lists the write itself.
      if (!(isDryRun && reason === "write"))
        run.hold({ what: `${description}${href ? ` to ${href}` : ""}`, url: href, reason, role, state: state.id });
      if (link && (reason === "write" || reason === "destructive") && run.isOwn(link))
        run.withholdLink(link, role, { state: state.id, description });
      return isDryRun ? [{ ...step, dryRun: reason }] : [];
    };
    const isOutside = startFolder !== undefined && !isInFolder(url, startFolder);
    const lists = new Lists(controls);
    const links = new LinkCandidates(run.graph.patterns, state.id, url);
    const kinds = new TaskKinds(run.graph.patterns, sighting, lists, state.id);
    const isRepeat = sighting.byLink && url !== state.page.url && hasFewControls(controls);

    const candidates = tasks.flatMap((planned): Candidate[] => {
      const point = pointOf(planned);
      const leadsTo =
        point.action === "click" && planned.steps.length === 1 ? destinationOf(point.control?.href, url) : undefined;
      if (isOutside && !leadsTo && point.action !== "hover" && point.action !== "scroll") {
        const what = `the controls of ${run.graph.patterns.page(url)}`;
        run.hold({ what, reason: "out-of-scope", role, state: state.id });
        return [];
      }
      const [last] = admitted(point);
      if (!last) return [];
      const preparing = planned.steps.slice(0, -1).flatMap(admitted);
      const task = { ...planned, steps: [...preparing.filter(({ dryRun }) => !dryRun), last] };
      if (run.safety.destroys(point, context)) task.late = true;
      if (point.control && leadsTo)
        return [links.ofLink(task, isOutside ? { ...point.control, scripted: false } : point.control, leadsTo, lists)];
      const after = sighting.scope && !point.spot ? route.steps.at(-1)?.id : undefined;
      const key = `${state.id} ${after ? sighting.scope : ""} ${task.late === true} ${planned.steps.map(keyOf)}`;
      const repeats = isRepeat && point.control && !isNavigation(point.control);
      const known = { task, after, ...kinds.of(task, key) };
      if (repeats) return [{ ...known, key: `${key} ${url}`, families: [`repeat ${key}`] }];
      return [{ ...known, key, families: lists.familiesOf(task, state.id) }];
    });
    return this.enqueue(withListLengths(candidates), { state: state.id, route, depth }, place, links);
  }

  private enqueue(candidates: Candidate[], position: Position, place: Place, links: LinkCandidates): Novelty {
    const { run, role } = this;
    const { frontier } = this.progress;
    const fresh = new Map<string, Candidate>();
    const linkKinds = new Set<string>();
    for (const candidate of candidates) {
      const { task, families, kin, destination } = candidate;
      const kind = candidate.kind && digestOf(candidate.kind);
      const isKnown = (one: string): boolean => fresh.has(one) || frontier.knows(one, position.depth);
      // A script may handle each kind of link in another way, so one of each is clicked even if its page is known.
      const isNewKind = destination && kind && !frontier.knowsKind(kind) && !linkKinds.has(kind);
      const own = digestOf(candidate.key);
      const key = isNewKind && isKnown(own) ? digestOf(`kind ${kind}`) : own;
      if (isKnown(key)) continue;
      if (isNewKind) linkKinds.add(kind);
      const steps = task.steps.map((step, index) => ({
        ...step,
        id: `${key}${index}`,
        control: step.control && essenceOf(step.control),
        spot: step.spot && { ...step.spot, hiddenLinks: undefined },
      }));
      const digests = {
        key,
        families: families.map(digestOf),
        kin: kin && digestOf(kin),
        kind,
      };
      fresh.set(key, { ...candidate, ...digests, task: { ...task, steps } });
    }
    const leads = [...fresh.values()];
    const counted = position.depth < run.settings.maxDepth ? leads : [];
    const novelty = {
      hasNewTasks: counted.some(({ families, kin }) => !frontier.families.hasTried(kin ? [kin] : families)),
      hasNewLinks: counted.some(
        ({ page, destination = "" }) =>
          page && destination && !frontier.knowsPage(page) && links.isElsewhere(destination),
      ),
    };
    if (leads.length > 0) run.learn({ type: "queued", role, at: { ...position, place }, leads });
    return novelty;
  }
}

function subjectOf(view: PageView): PlanInput["subject"] {
  const { url, title } = view.page;
  if (view.dialog) return "record";
  if (says("settings", `${url.replace(/^\w+:\/\/[^/]*/, "")} ${title}`, languageOf(view))) return "settings";
  return idsIn(url).length > 0 ? "record" : undefined;
}

const hasFewControls = (controls: Control[]): boolean =>
  controls.filter((control) => !isNavigation(control) && !control.href?.startsWith("http")).length <= FEW_CONTROLS;

/** Enough to find a control again. What it holds and what stands in its row may be private, and stay out of the journal. */
function essenceOf(control: Control): Control {
  const kept = Object.fromEntries(ESSENCE.map((key) => [key, control[key]])) as Pick<Control, (typeof ESSENCE)[number]>;
  // A comparison orders its tasks by the aliases. They may be data that no reading shows, so JSON must not see them.
  return Object.defineProperty(kept, "aliases", { value: control.aliases, enumerable: false });
}

/** Typed values differ from plan to plan, and do not make another task. */
const keyOf = ({ action, control, spot, gesture, value }: TaskStep): string =>
  `${action}${gesture ?? ""} ${control?.ref ?? [...(spot?.frames ?? []), spot?.selector]} ${action === "fill" ? "" : value}`;
