import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { canScroll, formFieldsOf, pushAddress, sendFocusedForm } from "../../../browser/page-scripts.js";
import { within } from "../../../browser/time-limit.js";
import type { BaseUrl } from "../../../flow/format/parameters.js";
import { TabTraffic } from "../../../flow/traffic.js";
import type { Control, Observer, Outcome, Outline } from "../../../index.js";
import type { PageItem, TakenStep } from "../../../model/item.js";
import type { HoverSpot } from "../../../model/outline.js";
import type { Target } from "../../../model/target.js";
import type { Masker } from "../../../secrets/masker.js";
import { typedFor } from "../../../secrets/one-time-code.js";
import { withoutAnchor } from "../../graph/patterns.js";
import type { OutlinedPicture, PictureRequest } from "../../protocol/observed.js";
import type { PlannedControl, TaskStep } from "../../protocol/plan.js";
import {
  controlsLike,
  counterpartOf,
  counterpartOfSpot,
  languageOf,
  type PageView,
  type TabState,
} from "../../protocol/task.js";
import type { Permit } from "../../safety/permit.js";
import { announcedSecrets, showsSecret } from "../../safety/shown-secrets.js";
import type { CurrentJob } from "../current-job.js";
import type { Fetched } from "../network/fetcher.js";
import type { TrafficRecorder } from "../network/traffic-recorder.js";
import { lingerFor } from "../timer-policy.js";
import { CostMeter } from "./cost-meter.js";
import { DialogTracker } from "./dialog-tracker.js";
import { FieldHistory } from "./field-history.js";
import { pictureOf } from "./picture.js";
import type { RoleContext } from "./role-context.js";
import type { SampleFiles } from "./sample-files.js";
import { takeOnSpot } from "./spot-step.js";
import { StepHistory } from "./step-history.js";

const NO_OUTLINE: Outline = { controls: [], hoverSpots: [], gestureTargets: [], dialogs: [], lines: [] };
const BLANK_VIEW: PageView = { page: { url: "about:blank", title: "", estimatedTokens: 0 }, controls: [] };

/** Requests alone leave it as it was. A new document, in any frame, shows only in the verdict. */
const altersPage = ({ change: { verdict, signals } }: Outcome): boolean =>
  verdict === "full-scan" || Object.values({ ...signals, networkRequests: 0 }).some((count) => count !== 0);

/** One role's tab: it takes steps, and keeps what the outcomes have told of the page. */
export class TabDriver {
  outline = NO_OUTLINE;
  view = BLANK_VIEW;
  /** The steps taken since the page was come to. */
  trail: TaskStep[] = [];
  /** The last outcome, unless its longer timers have been waited for. */
  unfinished: Outcome | undefined;
  /** The whole reading, as the outcomes so far have told it. */
  text = "";
  /** Runs after each load of the app, as for a login that does not outlast one. */
  afterLoad: ((url: string) => Promise<void>) | undefined;
  private tab: { page: Page; observer: Observer; costs: CostMeter; sent: TabTraffic } | undefined;
  readonly dialogs = new DialogTracker();
  private taken: TakenStep | undefined;
  fields = new FieldHistory();
  /** Each load begins a new one. */
  history = new StepHistory(BLANK_VIEW.page.url);
  /** When the last load began, as `performance.now()`. */
  loadedAt = 0;

  constructor(
    private readonly context: RoleContext,
    private readonly job: CurrentJob,
    private readonly traffic: TrafficRecorder,
    private readonly masker: Masker,
    private readonly files: SampleFiles,
    private readonly base: BaseUrl,
  ) {}

  get hasBrowser(): boolean {
    return this.context.hasBrowser;
  }

  get tabState(): TabState {
    return { view: this.view, spots: this.outline.gestureTargets, trail: [...this.trail] };
  }

  /** The last wait ran out, perhaps only because its requests had to take turns. */
  get isHeldUp(): boolean {
    return this.unfinished?.settled === false && this.traffic.isPaced;
  }

  /** A ref changes with any word of its row. The `target` of a step that has been taken then tells it from its namesakes. */
  find(control: PlannedControl, target?: Target): Control | undefined {
    const found = counterpartOf(control, this.view);
    if (!target || !found || found.ref === control.ref) return found;
    const isRenamed = found.label !== control.label && found.label === control.foreign?.label;
    const [named, ...others] = controlsLike(isRenamed ? { ...target, ...control.foreign } : target, this.items);
    return (others.length === 0 && this.view.controls.find(({ ref }) => ref === named?.control.ref)) || found;
  }

  /** A spot as the page now has it, or as it was planned if the page has none like it. */
  findSpot<T extends HoverSpot>(spot: T): T {
    return counterpartOfSpot(spot, this.outline.gestureTargets) ?? spot;
  }

  /** The page as a list of its texts and controls. */
  get items(): PageItem[] {
    return this.tab?.observer.items() ?? [];
  }

  /** The step that had this outcome, with the target that the observer gives it. */
  withTarget(step: TaskStep, outcome: Outcome): TaskStep {
    if (this.taken?.outcome !== outcome) return step;
    const { target, at, to } = this.taken.step();
    return { ...step, target, at, to };
  }

  /** What the tab has sent since a moment, for an effect. `caused` are the requests that the outcomes have told. */
  sentSince(start: number, caused: Outcome["requests"]): ReturnType<TabTraffic["during"]> {
    return (this.tab as { sent: TabTraffic }).sent.during({ start, end: Number.POSITIVE_INFINITY }, this.base, caused);
  }

  /** For a page that has just come from the server, and so is as loading its address would give it. */
  takeAsLoaded(url = this.view.page.url): void {
    this.history = new StepHistory(url, this.unfinished);
  }

  /** Loads an address afresh. */
  async load(url: string): Promise<Outcome> {
    await this.endDryRun();
    this.tab ??= await this.openTab();
    const { page, observer } = this;
    const { signal, situation } = this.job;
    situation.permits = [];
    const staysInDocument = url.includes("#") && url.split("#")[0] === page.url().split("#")[0];
    // A pointer that is left over a menu would open it on the next page too.
    if (this.history.hasSteps) await within(this.context.timeout, page.mouse.move(0, 0));
    const { unauthorized } = this.traffic;
    this.loadedAt = performance.now();
    let outcome = await observer.goto(url, { signal });
    if (staysInDocument) outcome = await observer.goto("reload", { signal });
    await this.absorb(outcome, undefined);
    this.takeAsLoaded(url);
    if (!this.afterLoad) return outcome;
    // What was refused before the sign-in says nothing of the login.
    this.traffic.unauthorized = unauthorized;
    await this.afterLoad(url);
    this.takeAsLoaded(url);
    return { ...outcome, url: this.view.page.url };
  }

  /** A load that gets all the time that the run's pace costs, as a half-loaded page would look signed out. */
  async open(url: string): Promise<void> {
    await this.load(url);
    if (this.isHeldUp) await this.linger();
  }

  /** Lets other code work in the tab, and then reads where that has left it. */
  async lend<T>(work: (page: Page, observer: Observer) => Promise<T>): Promise<T> {
    this.tab ??= await this.openTab();
    const result = await work(this.page, this.observer);
    await this.absorb(await this.observer.changes({ signal: this.job.signal }), undefined);
    return result;
  }

  /** `permits` say which writes the step may send, where the mode asks for evidence. */
  async take(step: TaskStep, permits: Permit[] = []): Promise<Outcome> {
    const { action, control, spot, value } = step;
    const { observer } = this;
    const { signal, situation } = this.job;
    situation.permits = permits;
    if (spot)
      return this.absorb(await takeOnSpot(step, this.findSpot(spot), { page: this.page, observer }, signal), step);
    const present = control && (this.find(control, step.target) ?? control);
    const given = action === "upload" ? this.files.pathOf(value ?? "") : value && typedFor(value);
    if (present) this.fields.note(step, present, this.view.controls);
    const outcome = await observer.act(
      { action, ref: present?.ref, at: present ? undefined : step.at, value: given },
      { signal },
    );
    const isUnsent = step.sendsForm && !outcome.change.changed && outcome.requests.length === 0;
    return this.absorb(isUnsent ? await observer.watch(() => sendFocusedForm(this.page), { signal }) : outcome, step);
  }

  /** Leaves the page of a dry run, which may still have a request to send, before requests pass again. */
  async endDryRun(): Promise<void> {
    if (!this.job.situation.dryRun) return;
    await this.tab?.observer.goto(BLANK_VIEW.page.url, { signal: this.job.signal });
    this.forgetPage();
    this.job.endPage();
  }

  /** The next task then loads its page, wherever the tab stands. */
  private forgetPage(): void {
    [this.view, this.outline, this.trail, this.unfinished] = [BLANK_VIEW, NO_OUTLINE, [], undefined];
  }

  /** The tab stays where it is. An API that wants a token of its own says nothing of the role's login. */
  async fetch(url: string, credentials?: "omit"): Promise<Fetched | undefined> {
    const { job, traffic } = this;
    const { unauthorized } = traffic;
    const reply = await this.context.fetch(url, credentials);
    await traffic.caughtUp(job.cause, job.signal);
    traffic.unauthorized = unauthorized;
    return reply;
  }

  /** Goes to an address without leaving the document: by a link to it, or as the browser's Forward button would. */
  async routeWithin(url: string): Promise<void> {
    if (this.view.page.url !== url) {
      const link = this.view.controls.find(({ href }) => href === url);
      if (link) await this.take({ action: "click", control: link });
      else await this.lend((page, observer) => observer.watch(() => pushAddress(page, url)));
    }
    // To the task that asked for the address, the page has only just been loaded.
    this.trail = [];
  }

  /** Hears of what has changed by itself, or with a step that was refused. */
  async catchUp(): Promise<Outcome> {
    return this.absorb(await this.observer.changes({ signal: this.job.signal }), "none");
  }

  /** Waits for the last step's longer timers, and for the requests that they make or that wait for their turn. */
  async linger(): Promise<Outcome | undefined> {
    const { signal } = this.job;
    const { isHeldUp } = this;
    const ms = this.unfinished ? lingerFor(this.unfinished) : 0;
    this.unfinished = undefined;
    if (ms === 0 && !isHeldUp) return undefined;
    const since = isHeldUp ? 0 : Date.now();
    const wait = (): Promise<void> => sleep(ms, undefined, { signal }).then(() => this.traffic.answered(since, signal));
    return this.absorb(await this.observer.watch(wait, { signal }), "none");
  }

  scrolls(): Promise<boolean> {
    return canScroll(this.page, this.context.timeout);
  }

  /** Gives none if the page shows a secret, or cannot be drawn. */
  async picture(request: Partial<PictureRequest> = {}): Promise<OutlinedPicture | undefined> {
    await this.learnSecrets();
    const { lines, controls } = this.outline;
    return showsSecret(this.masker, lines, controls) ? undefined : pictureOf(this.page, request);
  }

  /** Puts the scans since the last call in the report, and the cookies among its secrets. */
  async account(): Promise<void> {
    this.tab?.costs.countScans();
    await this.learnSecrets();
  }

  /** Gives up a tab that is stuck or has crashed; with `andLogin`, its cookies and storage too. */
  async discard(andLogin = false): Promise<void> {
    await this.account();
    const { tab } = this;
    this.tab = undefined;
    this.forgetPage();
    await this.context.close(tab?.page, andLogin);
    this.job.endPage();
  }

  private get observer(): Observer {
    return (this.tab as { observer: Observer }).observer;
  }

  private get page(): Page {
    return (this.tab as { page: Page }).page;
  }

  private async openTab(): Promise<TabDriver["tab"]> {
    const { page, observer } = await this.context.openTab();
    observer.onStep((taken) => (this.taken = taken));
    const sent = new TabTraffic(page, (text) => this.masker.mask(observer.mask(text)));
    return { page, observer, costs: new CostMeter(observer, this.job), sent };
  }

  private async learnSecrets(): Promise<void> {
    for (const { value } of await this.context.cookies()) this.masker.suspect(value);
  }

  /** `step` is undefined for a load. */
  private async absorb(outcome: Outcome, step: TaskStep | "none" | undefined): Promise<Outcome> {
    const moved = step === undefined || withoutAnchor(outcome.url) !== withoutAnchor(this.view.page.url);
    const own = typeof step === "object" ? step : undefined;
    if (step !== "none") this.unfinished = outcome;
    if (own) this.history.add(own, this.taken?.outcome === outcome ? this.taken : undefined);
    if (moved || outcome.loaded) [this.trail, this.fields] = [[], new FieldHistory()];
    if (own && !moved) this.trail.push(own);
    // A gesture may have taken several steps, of which this is the last.
    if (moved || outcome.loaded || altersPage(outcome) || own?.spot) await this.read(moved, own);
    if (own) this.tab?.costs.countTokens(outcome, this.view.page.estimatedTokens);
    return outcome;
  }

  private async read(isNewPage: boolean, step: TaskStep | undefined): Promise<void> {
    const { observer, masker, job } = this;
    const [outline, fields] = await Promise.all([observer.outline(), formFieldsOf(this.page, this.context.timeout)]);
    masker.noteFields(fields);
    for (const secret of announcedSecrets(outline)) masker.addSecret(secret);
    const controls = outline.controls.filter(({ covered }) => !covered);
    const dialog = this.dialogs.follow(outline, isNewPage, step);
    const { text, meta } = observer.recall();
    const { url, title, status, estimatedTokens } = meta;
    [this.outline, this.text] = [outline, text];
    this.fields.follow(controls);
    this.view = { page: { url, title, status, estimatedTokens }, dialog, controls };
    job.situation.language = languageOf(this.view) ?? job.situation.language;
  }
}
