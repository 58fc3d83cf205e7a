// Records what a person does in a browser. It logs their inputs and looks at each tab, and `assemble` makes steps of the two.
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import { watchMoves } from "../../browser/events/moves.js";
import { within } from "../../browser/time-limit.js";
import { type Observer, PagedeltaError } from "../../index.js";
import type { PersonInput } from "../../model/person-input.js";
import type { StoredStep } from "../../model/step.js";
import { shorten } from "../../model/words.js";
import { Masker } from "../../secrets/masker.js";
import { quote } from "../../snapshot/style.js";
import type { Flow } from "../format/format.js";
import type { Values } from "../format/parameters.js";
import { assemble } from "./assemble.js";
import { FlowDraft, type SaveOptions } from "./draft.js";
import { inputsDrained, watchInputs } from "./person-inputs.js";
import { addStep } from "./raw-step.js";
import { DEFAULT_VIEWPORT } from "./recorder.js";
import { EFFECT_MS, endOf, type LoggedInput, type PageLook } from "./timeline.js";
import { isExplained, lastingChange } from "./unexplained.js";
import { WatchedTab } from "./watched-tab.js";

const LOOK_MS = 60;
const LAST_LOOK_MS = 500;
/** A page that shows a dialog, or is stuck, never answers. */
const STOP_MS = 5000;
/** A change is judged once it is this old. By then its input has been reported, and a clock has ticked again. */
const JUDGED_AFTER_MS = 1100;
/** Looks that come so long after the last input are dropped once they have been judged, to bound the memory. */
const IDLE_MS = 60_000;
const CLOCK_JUMP_MS = 10;
const QUOTED_LENGTH = 60;

export class PersonRecorder {
  private readonly tabs = new Map<Page, WatchedTab>();
  private readonly inputs: LoggedInput[] = [];
  private readonly looks: PageLook[] = [];
  private readonly draft: FlowDraft;
  private readonly watching: Promise<void>[] = [];
  private readonly typed: Masker;
  private viewport: StoredStep["viewport"];
  /** By how much the browser's clock is ahead. It may be on another machine. */
  private skew = 0;
  /** When `performance.now()` was 0. It moves if the machine sleeps or its clock is set. */
  private epoch = Date.now() - performance.now();
  /** How many steps there were at the last warning. One between two steps is enough. */
  private warnedAfter: number | undefined;
  private stoppedAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly secrets: Values,
    private readonly warn: (message: string) => void,
  ) {
    this.draft = new FlowDraft(secrets);
    this.typed = new Masker(secrets);
  }

  /** Opens the first page. Its pop-ups are recorded too, and so are the tabs that the person opens, unless the context is shared. */
  async start(
    context: BrowserContext,
    url: string,
    isShared: boolean,
    prepare?: (page: Page) => Promise<void>,
  ): Promise<Page> {
    this.draft.localUrl(url);
    const page = await context.newPage();
    await prepare?.(page);
    await this.measure(page);
    const tab = await this.listenTo(page);
    const observer = await tab.observe(this.secrets);
    context.on("page", async (other) => {
      if (isShared && !this.tabs.has((await other.opener()) as Page)) return;
      this.watching.push(
        this.follow(other).catch((error) => {
          // A pop-up may close before it can be observed.
          if (!other.isClosed()) this.warn(`A tab is no longer recorded: ${error.message}`);
        }),
      );
    });
    this.inputs.push({ action: "open", value: url, time: performance.now(), tab: tab.number });
    this.looks.push(await tab.look(() => observer.goto(url)));
    await this.listenForMoves(tab);
    this.watching.push(this.watch(tab, observer));
    return page;
  }

  /** Resolves once every tab has been closed. */
  async ended(): Promise<void> {
    while (this.watching.length > 0) await Promise.all(this.watching.splice(0));
  }

  /** Takes a last look, so that the last step has its effect. */
  async stop(): Promise<void> {
    await sleep(LAST_LOOK_MS);
    await within(STOP_MS, Promise.all([...this.tabs.keys()].map(inputsDrained)));
    this.stoppedAt = performance.now();
    await within(STOP_MS, this.ended());
  }

  flow(options: SaveOptions): Flow {
    const steps = assemble(this.inputs.splice(0), this.looks);
    for (const { input } of steps)
      if (input.action === "fill" && input.element?.isPassword) this.typed.addPassword(String(input.value));
    for (const [index, step] of steps.entries()) {
      const { tab: number, time } = step.input;
      const { traffic, answers, closedAt } = [...this.tabs.values()][number - 1] as WatchedTab;
      const next = steps[index + 1]?.input.time ?? Number.POSITIVE_INFINITY;
      addStep(this.draft, step, {
        traffic,
        viewport: index === 0 ? this.viewport : undefined,
        answer: answers.findLast((one) => one.time >= time && one.time < next)?.answer,
        // A pop-up that closes on an input has closed itself. The first tab is closed by the person, to finish.
        closedTab: number > 1 && closedAt !== undefined && closedAt < step.end,
      });
    }
    return this.draft.flow(options);
  }

  /** A replay needs the same viewport, since the layout decides what a point hits and which menu there is. */
  private async measure(page: Page): Promise<void> {
    const asked = Date.now();
    const [time, width, height] = await page.evaluate<[number, number, number]>(
      "[Date.now(), innerWidth, innerHeight]",
    );
    const answered = Date.now();
    if (time < asked || time > answered) this.skew = time - (asked + answered) / 2;
    const isDefault = width === DEFAULT_VIEWPORT.width && height === DEFAULT_VIEWPORT.height;
    if (!isDefault && width > 0 && height > 0) this.viewport = { width, height };
  }

  private async listenTo(page: Page): Promise<WatchedTab> {
    const tab = new WatchedTab(page, this.tabs.size + 1, this.typed);
    this.tabs.set(page, tab);
    await watchInputs(page, (input: PersonInput, frame) => {
      // A request's event may overtake that of the input which caused it, so the page's own clock gives the time.
      this.inputs.push({ ...input, time: this.ownTimeOf(input.time), tab: tab.number, frame });
    });
    return tab;
  }

  /** The page's clock counts whole ms. All its times get the same shift, so that inputs within one ms keep their order. */
  private ownTimeOf(pageTime: number): number {
    const now = performance.now();
    const epoch = Date.now() - now;
    if (Math.abs(epoch - this.epoch) > CLOCK_JUMP_MS) this.epoch = epoch;
    return Math.min(now, pageTime - this.skew - this.epoch - 1);
  }

  private listenForMoves({ page, number: tab }: WatchedTab): Promise<void> {
    return watchMoves(page, (action, time, value) => this.inputs.push({ action, time, value, tab }));
  }

  private async follow(page: Page): Promise<void> {
    const tab = await this.listenTo(page);
    const [observer] = await Promise.all([tab.observe(this.secrets), this.listenForMoves(tab)]);
    await this.watch(tab, observer);
  }

  private async watch(tab: WatchedTab, observer: Observer): Promise<void> {
    /** The first of these has been judged. */
    const recent: PageLook[] = [];
    while ((recent.at(-1)?.start ?? 0) < this.stoppedAt && !tab.page.isClosed()) {
      try {
        const look = await tab.look(() => observer.changes());
        this.looks.push(look);
        recent.push(look);
        this.judge(tab, recent, look.start - JUDGED_AFTER_MS);
      } catch (error) {
        if (!(error instanceof PagedeltaError)) throw error;
        if (error.code === "crashed" || error.code === "closed" || performance.now() > this.stoppedAt) break;
      }
      await sleep(LOOK_MS);
    }
    this.judge(tab, recent, Number.POSITIVE_INFINITY);
  }

  /** Warns if a look from before `until` shows a change that no step explains. */
  private judge(tab: WatchedTab, recent: PageLook[], until: number): void {
    for (let look = recent[1]; look && look.end < until; look = recent[1]) {
      const before = recent.shift() as PageLook;
      const last = this.inputs.at(-1);
      if (last && before.start > endOf(last) + IDLE_MS) this.looks.splice(this.looks.lastIndexOf(before), 1);
      const { start, end } = look;
      // Most changes follow a plain input, and assembling a long recording takes a while.
      const plain = this.inputs.filter(({ element, isMinor }) => element && !isMinor);
      if (plain.some(({ time }) => time <= end && start <= time + EFFECT_MS)) continue;
      const change = lastingChange(before, look, recent.at(-1) as PageLook, tab.polled);
      const steps = change ? assemble(this.inputs, this.looks) : [];
      if (!change || steps.length === 0 || steps.length === this.warnedAfter || isExplained(look, steps)) continue;
      this.warnedAfter = steps.length;
      const number = steps.filter(({ input }) => input.time < look.end).length;
      this.warn(
        `The page changed after step ${number}, and no step explains it: ${quote(shorten(change.text, QUOTED_LENGTH))}. ` +
          "If you caused this, the flow lacks that input.",
      );
    }
  }
}
