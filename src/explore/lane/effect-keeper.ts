import { effectOf, withoutEmpties } from "../../effect/effect.js";
import { allTexts } from "../../effect/marks.js";
import { observationOf } from "../../effect/observation.js";
import { isIn, unitsOf } from "../../effect/units.js";
import type { Outcome } from "../../index.js";
import type { Effect, Shown } from "../../model/effect.js";
import { MASK } from "../../model/element.js";
import type { PageItem } from "../../model/item.js";
import { type StoredStep, typedIn } from "../../model/step.js";
import type { Masker } from "../../secrets/masker.js";
import { formOf } from "../graph/forms.js";
import { controlText } from "../graph/labels.js";
import { samplesIn } from "../graph/patterns.js";
import { wayOf } from "../graph/way.js";
import { type ActionLook, type ActionObservation, type PictureRequest, routeOf } from "../protocol/observed.js";
import type { QueuedTask } from "../protocol/task.js";
import { showsSecret } from "../safety/shown-secrets.js";
import type { CurrentJob } from "./current-job.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** A run has thousands of actions, so an effect in its result lists at most this many requests, and this many things shown. */
const EFFECT_PARTS = 20;

/** The page just before a step. */
interface Start {
  before: PageItem[];
  fromUrl: string;
  /** As `performance.now()`. */
  start: number;
  /** How many things the job had held back. */
  held: number;
}

/** Makes the effect of a task's last step, and puts it in the job's report. */
export class EffectKeeper {
  private start: Start | undefined;
  private outcomes: Outcome[] = [];
  private way: StoredStep[] = [];
  private fields: ActionObservation["fields"];
  private mayIgnoreClick: true | undefined;
  private readonly historyBefore: TabDriver["history"];

  constructor(
    private readonly job: CurrentJob,
    private readonly driver: TabDriver,
    private readonly masker: Masker,
    private readonly queued: Pick<QueuedTask, "task" | "route" | "state" | "sendsForm">,
    private readonly picture?: PictureRequest,
  ) {
    this.historyBefore = driver.history;
  }

  /** Call it just before the task's last step, or before the load that stands for that step. */
  begin(): void {
    this.start = this.startAt(this.driver.view.page.url, this.driver.items);
    this.outcomes = [];
    const control = this.queued.task.steps.at(-1)?.control;
    const present = control && this.driver.find(control);
    const fields =
      present && this.queued.sendsForm ? (formOf(present, this.driver.view.controls)?.fields ?? []) : undefined;
    this.fields = fields?.flatMap((field) => (field.name ? { name: field.name, text: controlText(field) } : []));
    const { selected, current, pressed, checked, expanded, state, draggable } = present ?? {};
    this.mayIgnoreClick = [selected, current, pressed, checked, expanded, state, draggable].some(Boolean) || undefined;
  }

  /** For the home page, which the sign-in has loaded. */
  async noteHome(outcome: Outcome): Promise<void> {
    this.start = { ...this.startAt(), start: this.driver.loadedAt };
    this.way = [{ action: "open", url: this.driver.view.page.url }];
    await this.add({ ...outcome, loaded: true });
  }

  /** Takes the outcome of that step, or of a second press. */
  async note(outcome: Outcome): Promise<void> {
    const { history } = this.driver;
    const { route, task } = this.queued;
    // The tab's own way may be long, with the steps of earlier tasks in it.
    this.way = history === this.historyBefore ? [...wayOf(route), ...history.wayOf(task.steps)] : history.wayOf();
    await this.add(outcome);
  }

  /** Takes what the step has caused later. */
  async add(outcome: Outcome): Promise<void> {
    if (!this.start) return;
    const { report } = this.job;
    this.outcomes.push(outcome);
    const { outcomes, mayIgnoreClick, fields } = this;
    const { look, hasSecret } = this.look(this.way, this.start, outcomes);
    const isIdle = outcomes.every(didNothing);
    const isInput = this.way.at(-1)?.action !== "open";
    const facts = { isInput, isIdle, mayIgnoreClick, fields, ...this.answerIn(look) };
    report.observation = { looks: [look], ...facts, hasWritten: false, samples: [] };
    report.action.effect = briefOf(look.effect, hasSecret || outcomes.some(({ loaded }) => loaded));
    await this.takePicture(0);
  }

  /**
   * After a write, looks where the typed samples should now be. `reopen` brings the tab to the form again, with a new
   * load if `afresh`, and tells whether it could.
   */
  async noteWrite(reopen: (afresh: boolean) => Promise<boolean>): Promise<void> {
    const { driver, job, queued } = this;
    const { observation } = job.report;
    const own = observation?.looks[0]?.effect;
    if (!observation || !own) return;
    const typed = queued.task.steps.flatMap(({ value }) => samplesIn(value ?? ""));
    // A field outside any form may have saved itself before the last step.
    const loose = queued.task.steps.flatMap(({ edits, control, value }) => (edits && !control?.form && value) || []);
    const sent = new Set([...allTexts(own.requests), ...loose].flatMap(samplesIn));
    Object.assign(observation, { hasWritten: true, samples: [...new Set(typed)].filter((one) => sent.has(one)) });
    // A number or a choice that is shown cannot be told from another, so only its field says whether it was saved.
    const needsForm = queued.task.steps.some(({ edits, value = "" }) => edits && samplesIn(value).length === 0);
    if (observation.samples.length === 0 && !needsForm) return;

    const showsAll = (): boolean => {
      const shown = new Set(
        observation.looks.slice(1).flatMap(({ effect }) => allTexts(effect.shows).flatMap(samplesIn)),
      );
      return observation.samples.every((sample) => shown.has(sample));
    };
    const lookAt = async (go: () => Promise<unknown>): Promise<void> => {
      if ((await go()) === false) return;
      const start = this.startAt();
      const { look } = this.look(driver.history.wayOf(), start, [{ ...(await driver.catchUp()), loaded: true }]);
      observation.looks.push(look);
      await this.takePicture(observation.looks.length - 1);
    };
    job.cause = { state: queued.state, description: "see whether a form has saved" };
    // Loading the answer to a form would be another request, and a page that a redirect has just loaded is fresh already.
    const page = own.requests?.findLast(({ url }) => url === own.url?.replace(/#.*/s, ""));
    const { url } = driver.view.page;
    const isFresh = page?.method === "GET" && this.outcomes.some(({ loaded }) => loaded);
    if (page?.method !== "POST") await lookAt(async () => (isFresh ? driver.takeAsLoaded() : driver.load(url)));
    if (needsForm || !showsAll()) await lookAt(() => reopen(isFresh || page?.method === "POST"));
  }

  private startAt(fromUrl = "about:blank", before: PageItem[] = []): Start {
    return { before, fromUrl, start: performance.now(), held: this.job.report.held.length };
  }

  private look(way: StoredStep[], start: Start, outcomes: Outcome[]): { look: ActionLook; hasSecret: boolean } {
    const { driver, masker } = this;
    // A new page is listed whole, with the menus that the last one had too.
    const before = outcomes.some(({ loaded }) => loaded) ? [] : start.before;
    const caused = outcomes.flatMap(({ requests }) => requests);
    const sent = driver.sentSince(start.start, caused);
    const seen = observationOf({ ...start, before, outcomes, after: driver.items, ...sent });
    const effect = effectOf(seen);
    const isSecret = (all: Shown[]): boolean =>
      showsSecret(
        masker,
        all.map(({ text, label }) => ({ kind: "text", words: text ?? label ?? "", refs: [] })),
        driver.view.controls.filter(({ value }) => value && all.some((shown) => shown.value === value)),
      );
    const hasSecret = isSecret([...(effect.shows ?? []), ...(effect.hides ?? [])]);
    // A mask stays in the place of a text. On another load it may not look secret, and would then seem to have come.
    const masked = (shown: Shown): Shown[] => (!isSecret([shown]) ? [shown] : shown.text ? [{ text: MASK }] : []);
    const safe = (all: Shown[] = []): Shown[] => (hasSecret ? all.flatMap(masked) : all);
    const kept = withoutEmpties({ ...effect, shows: safe(effect.shows), hides: safe(effect.hides) });
    const withheld = this.job.report.held
      .slice(start.held)
      .flatMap(({ what, url }) => (url ? routeOf({ method: what.split(" ")[0] ?? "", url: seen.address(url) }) : []));
    return { look: { way, effect: kept, status: driver.view.page.status, withheld }, hasSecret };
  }

  /** What tells an app's error from its answer to a form that was filled in wrongly. */
  private answerIn({ effect }: ActionLook): Pick<ActionObservation, "alerts" | "form"> {
    const { items, view } = this.driver;
    const { steps } = this.queued.task;
    const shown = new Set(effect.shows?.map(({ text }) => text));
    const alerts = unitsOf(items).flatMap((unit) => (shown.has(unit.text) && isIn(unit, /^alert/) ? unit.text : []));
    const typed = typedIn(steps);
    const sender = steps.at(-1)?.control;
    const isKept =
      typed.length > 0
        ? view.controls.some(({ value = "" }) => typed.includes(value))
        : sender?.submits && this.driver.find(sender);
    const form = view.controls.some(({ invalid }) => invalid) ? "invalid" : isKept ? "kept" : undefined;
    return { alerts: alerts.length > 0 ? alerts : undefined, form };
  }

  private async takePicture(look: number): Promise<void> {
    if (this.picture?.look === look) this.job.report.picture = await this.driver.picture(this.picture);
  }
}

/** A link to `#` whose handler is gone adds that sign to the address, which counts as one change of state. */
function didNothing({ change, notes, view, url, loaded }: Outcome): boolean {
  const signals = Object.values(change.signals).reduce((sum, count) => sum + count, 0);
  const addsOnlyHash = !loaded && url.endsWith("#") && change.signals.stateChanges === 1 && signals === 1;
  return (!change.changed || addsOnlyHash) && notes.length + view.length === 0;
}

/** As the result has an effect: short, and without what its requests sent. A new page is described by its state. */
function briefOf({ requests = [], shows = [], hides, varies: _, ...rest }: Effect, omitsPage: boolean): Effect {
  const isCut = omitsPage || Math.max(requests.length, shows.length) > EFFECT_PARTS;
  return withoutEmpties({
    ...rest,
    requests: requests.slice(0, EFFECT_PARTS).map(({ method, url, status }) => ({ method, url, status })),
    ...(!omitsPage && { shows: shows.slice(0, EFFECT_PARTS), hides }),
    partial: isCut || undefined,
  });
}
