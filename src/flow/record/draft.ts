import { dirname, relative, resolve, sep } from "node:path";
import { changeBetween } from "../../change/diff/page-change.js";
import { effectOf } from "../../effect/effect.js";
import { withMadeMarked } from "../../effect/made.js";
import { ModalMemory, type Observation, observationOf, type StepRecord } from "../../effect/observation.js";
import { PagedeltaError } from "../../model/errors.js";
import type { PageItem } from "../../model/item.js";
import { isCheck, isMove, type StoredStep } from "../../model/step.js";
import { type Flow, flowOf, MOST_STEPS } from "../format/format.js";
import { BaseUrl, type Values, withFiles, withParameters, withPlaceholders } from "../format/parameters.js";
import { type UsedFlow, withoutUsed } from "../format/use.js";
import { type Evidence, RecordedSecrets } from "../secrets/recorded.js";
import type { StepTraffic } from "../traffic.js";

export interface SaveOptions {
  /** Values that become parameters, by name. */
  parameters?: Values;
  /** Where the flow will be saved. The paths of uploads are written from its folder. */
  path?: string;
  /** Flows that run first. If the recording began with their steps, those are left out. */
  used?: UsedFlow[];
}

/** What was seen of a step. Its traffic is asked for as late as can be, so that replies and downloads have arrived. */
interface SeenStep extends Omit<StepRecord, keyof StepTraffic | "beneath"> {
  traffic(): StepTraffic;
  /** As `Date.now()`. */
  time: number;
}

/** The steps that have been recorded so far, and what is needed to make a flow of them. */
export class FlowDraft {
  base = new BaseUrl(undefined);
  private readonly modals = new ModalMemory();
  private steps: StoredStep[] = [];
  /** What was seen of the last step. Its effect is made when the next step begins. */
  private last: (SeenStep & { beneath?: PageItem[] }) | undefined;
  private isOverfull = false;
  private readonly secrets: RecordedSecrets;

  constructor(secrets: Values = {}) {
    this.secrets = new RecordedSecrets(secrets);
  }

  /** Call it with the first address. Gives the address as the flow writes it. */
  localUrl(url: string): string {
    if (this.base.prefix === "" && url.startsWith("http")) this.base = new BaseUrl(new URL(url).origin);
    return this.base.local(url);
  }

  /** A step that was not `seen` keeps the effect that it has, or gets one from the first replay. */
  add(step: StoredStep, seen?: SeenStep, evidence: Evidence = {}): void {
    const isNext = step.tab === this.steps.at(-1)?.tab && !isMove(step.action);
    this.finish(isNext ? seen : undefined, step);
    const questions = seen?.outcomes.flatMap(({ dialogs }) => dialogs.map(({ message }) => message));
    const hidden = this.secrets.hide(step, { before: seen?.before, after: seen?.after, questions, ...evidence });
    this.isOverfull ||= this.steps.length === MOST_STEPS;
    if (hidden && !this.isOverfull) this.steps.push(hidden);
    this.last =
      seen && !this.isOverfull && !isCheck(step.action)
        ? { ...seen, beneath: this.modals.beneath(seen.before) }
        : undefined;
  }

  /** Gives the last step its effect now, which nothing later changes. */
  closeLast(): void {
    this.finish();
    this.last = undefined;
  }

  /** Drops the last step, and gives it. */
  undo(): StoredStep | undefined {
    this.secrets.restart();
    this.last = undefined;
    return this.steps.pop();
  }

  clear(): void {
    this.secrets.restart();
    [this.steps, this.last, this.isOverfull, this.base] = [[], undefined, false, new BaseUrl(undefined)];
  }

  flow({ parameters = {}, path = "flow.json", used = [] }: SaveOptions): Flow {
    if (this.steps.length === 0) throw new PagedeltaError("not-found", "No step has been recorded yet.");
    if (this.isOverfull)
      throw new PagedeltaError("too-large", `A flow has at most ${MOST_STEPS} steps. Start the recording anew.`);
    this.finish();
    const fromFolder = (file: string): string => relative(dirname(resolve(path)), file).replaceAll(sep, "/");
    const { steps: sealed, secrets } = this.secrets.sealed(withoutUsed(this.steps, used), parameters);
    const placed = sealed.map((step) => withFiles(step, fromFolder));
    const steps = withPlaceholders(placed, { host: this.base.host });
    const use = used.length > 0 ? used.map((one) => fromFolder(one.path)) : undefined;
    const plain = Object.fromEntries(Object.entries(parameters).filter(([name]) => !secrets.includes(name)));
    const flow = withParameters(flowOf({ baseUrl: this.base.prefix || undefined, secrets, use, steps }), plain);
    return { ...flow, steps: withMadeMarked(flow.steps) };
  }

  /** Gives the last step its effect. */
  private finish(next?: SeenStep, { action, timeout }: Partial<StoredStep> = {}): void {
    const [step, { last }] = [this.steps.at(-1), this];
    if (!step || !last) return;
    const { traffic, time, ...record } = last;
    const seen = observationOf({ ...record, ...traffic() }, time);
    if (!next || action !== "wait") step.effect = effectOf(next ? settled(seen, next) : seen);
    else {
      // What was waited for is this step's doing, and a quicker run shows it at once.
      const url = seen.address(next.outcomes.at(-1)?.url ?? next.fromUrl);
      Object.assign(step, { timeout, effect: effectOf({ ...seen, url, after: next.after }) });
    }
  }
}

/**
 * The step's outcome may have come too early: at a route that then moved on, or at a "Loading" that then gave way to content.
 * The page as the next step found it is then the step's real result.
 */
function settled(seen: Observation, next: SeenStep): Observation {
  const url = seen.address(next.fromUrl);
  if (seen.closesTab || (next.before === seen.after && url === seen.url)) return seen;
  const { came, went } = changeBetween(seen.after, next.before);
  const earlier = new Set(seen.before.map(({ text }) => text));
  const isNew = ({ text, isNoise }: PageItem): boolean => !isNoise && !earlier.has(text);
  const hasGivenWay = [...went].some(isNew) && [...came].some(isNew);
  return url !== seen.url || hasGivenWay ? { ...seen, url, after: next.before } : seen;
}
