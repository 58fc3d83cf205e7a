import type { Locator, Page } from "playwright-core";
import type { Table, TableChoice } from "../model/content.js";
import type { PageElement } from "../model/element.js";
import { PagedeltaError } from "../model/errors.js";
import type { PageItem, TakenStep } from "../model/item.js";
import type { Snapshot } from "../model/line.js";
import type { BatchText, Outcome, Stats } from "../model/outcome.js";
import type { Outline } from "../model/outline.js";
import { type Found, OVERVIEW_TOKENS, type Reading, type ReadOptions, type SearchOptions } from "../model/reading.js";
import { SerialQueue } from "../model/serial-queue.js";
import { isMove, type Step, type StoredStep } from "../model/step.js";
import type { Target } from "../model/target.js";
import { itemsOf } from "../snapshot/items.js";
import { type FindOptions, theControl } from "../snapshot/targets/choose.js";
import type { ControlHandle, Verb } from "./actions/handle.js";
import { Resolver } from "./actions/resolve.js";
import * as content from "./content/content-reader.js";
import { assertShown } from "./expect.js";
import { Foreground } from "./foreground.js";
import type { PageWatchdog } from "./frames/watchdog.js";
import { type LocatorResult, locate } from "./locator.js";
import { Monitor } from "./monitor.js";
import { urlOf } from "./navigation/address.js";
import { StuckTabError } from "./navigation/halt.js";
import { TabNavigator } from "./navigation/navigator.js";
import * as schemas from "./options.js";
import { parse } from "./options.js";
import { outlineOf } from "./probe/outline.js";
import type { PageScanner } from "./probe/page-scanner.js";
import { Reporter } from "./reporter.js";
import { type Screenshot, screenshot, showsSecret } from "./screenshot.js";
import type { Settler } from "./settle/settler.js";
import { waitForText } from "./settle/wait-for-text.js";
import { expectedInput, stepInput } from "./step-schema.js";
import { StepTaker } from "./step-taker.js";

/** Starts to observe a Playwright Chromium page, before or after it has loaded. */
export async function observe<P extends schemas.PlaywrightPage>(
  page: P,
  options: schemas.ObserveOptions = {},
): Promise<Observer<ReturnType<P["locator"]>>> {
  const settings = parse(schemas.observeOptions, options, "observe");
  return new Observer(await Monitor.attach(schemas.chromiumPageOf(page), settings, true), settings);
}

/** Reads a page once, then tells only what changed. Its calls run one after another. `L` is the page's `Locator`. */
export class Observer<L = Locator> {
  private readonly page: Page;
  private readonly watchdog: PageWatchdog;
  private readonly scanner: PageScanner;
  private readonly settler: Settler;
  private readonly foreground: Foreground;
  private readonly navigator: TabNavigator;
  private readonly reporter: Reporter;
  private readonly steps: StepTaker;
  private readonly content: content.ContentReader;
  private readonly queue = new SerialQueue();
  /** The address that the caller last asked for. */
  private opened: string | undefined;

  /** Use `observe`. */
  constructor(
    private readonly monitor: Monitor,
    { planningProfile, secrets = {} }: schemas.ObserverSettings,
  ) {
    const { page, session, watchdog, scanner, events, settler, checker } = monitor;
    this.page = page;
    this.watchdog = watchdog;
    this.scanner = scanner;
    this.settler = settler;
    this.foreground = new Foreground(page, session);
    this.navigator = new TabNavigator(page, session, watchdog, events, scanner.masker);
    this.reporter = new Reporter(watchdog, scanner, checker, planningProfile);
    this.content = new content.ContentReader(scanner, settler);
    this.steps = new StepTaker(page, watchdog, scanner, events, settler, this.reporter, secrets);
  }

  get stats(): Stats {
    return this.reporter.stats;
  }

  /** The page as text and as a list of controls. */
  read(options: ReadOptions = {}): Promise<Reading> {
    return this.inTurn(() => this.reporter.reading(parse(schemas.readOptions, options, "read")));
  }

  /** The visible content as Markdown. It has no refs, and does not count as a reading. */
  markdown(options: content.MarkdownOptions = {}): Promise<string> {
    return this.inTurn(() => this.content.markdown(parse(content.markdownOptions, options, "markdown")));
  }

  /** The rows of a table, a grid or a list of like cards; or, if the words fit several, those to choose from. */
  table(options: content.TableOptions = {}): Promise<Table | TableChoice[]> {
    return this.inTurn(async () => {
      const wanted = this.begin(parse(content.tableOptions, options, "table"));
      if (wanted.all) await this.foreground.enter();
      return this.content.table(wanted);
    });
  }

  /** The page as the readings and outcomes so far have told it. It does not ask the browser, and is empty before the first. */
  recall(options: Pick<ReadOptions, "planningProfile" | "filter" | "urls" | "maxTokens"> = {}): Reading {
    return this.reporter.recollection(parse(schemas.recallOptions, options, "recall"));
  }

  /** The page as it has been told, as a short text: what has been given before is folded, and a long page is an overview. */
  overview(options: schemas.TextOptions = {}): Promise<string> {
    return this.inTurn(() => {
      const { overviewTokens = OVERVIEW_TOKENS, planningProfile } = parse(schemas.textOptions, options, "overview");
      return this.reporter.overview(this.opened, overviewTokens, planningProfile);
    });
  }

  /** Starts a batch of steps. The function that it gives ends it, and tells its outcomes as one. */
  batch(): (options?: schemas.TextOptions) => Promise<BatchText> {
    const end = this.reporter.batch();
    return (options = {}) => this.queue.run(() => end(parse(schemas.textOptions, options, "batch")));
  }

  /** The controls that the caller has been told of, with their forms, lists and dialogs. */
  outline(): Promise<Outline> {
    return this.inTurn(async () => {
      const known = await this.known();
      return this.watchdog.guard(outlineOf(this.scanner, known));
    });
  }

  /** The page as it has been told, as a flat list of its texts and controls. It does not ask the browser. */
  items(): PageItem[] {
    return itemsOf(this.reporter.told ?? { lines: [] });
  }

  /** Tells of each step and navigation that is carried out, until the function that it gives is called. */
  onStep(listener: (taken: TakenStep) => void): () => void {
    this.steps.listeners.add(listener);
    return () => void this.steps.listeners.delete(listener);
  }

  /** A text or a URL of your own, without the secrets and the passwords that this observer knows. */
  mask(text: string): string {
    return this.scanner.masker.maskUrl(text);
  }

  /** Masks a text that a person has typed, from now on and wherever the page repeats it. */
  conceal(typed: string): void {
    this.scanner.masker.addTyped(typed);
    // This also outdates the snapshot, which may hold the text.
    this.scanner.addSecret(typed);
  }

  /** Whether the page now shows a text or a `/pattern/`. It does not count as a reading. */
  shows(text: string): Promise<boolean> {
    return this.inTurn(async () => {
      const wanted = parse(schemas.textInput, text, "shows");
      return (await waitForText(this.scanner, this.watchdog, wanted, 0)).length === 0;
    });
  }

  /** Takes one step, waits for what that caused, and tells what changed. */
  act(input: Step, options: schemas.ActOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const call = this.begin(parse(schemas.actOptions, options, "act"));
      const step = parse(stepInput, input, "act");
      await this.foreground.enter();
      return this.steps.take(step, call);
    });
  }

  /** Runs code of your own, waits for what it caused, and tells what changed. */
  async watch(action: () => unknown, options: schemas.CallOptions = {}): Promise<Outcome> {
    if (typeof action !== "function") throw new PagedeltaError("bad-input", "Bad input to watch: expected a function.");
    const call = parse(schemas.callOptions, options, "watch");
    await this.inTurn(async () => {
      this.begin(call);
      await this.foreground.enter();
      await this.reporter.prepare();
      await this.settler.begin(true);
    });
    try {
      // Out of turn, so that the code may call this observer itself.
      await action();
      return await this.inTurn(async () => {
        this.begin(call);
        return this.reporter.outcome(undefined, await this.settler.settle(), call);
      });
    } finally {
      await this.settler.endAction();
    }
  }

  /** Opens a URL, or goes `back`, `forward` or `reload`; waits for the new page to settle, and tells what is new on it. */
  goto(url: string, options: schemas.CallOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const place = parse(schemas.textInput, url, "goto");
      const call = this.begin(parse(schemas.callOptions, options, "goto"));
      await this.foreground.enter();
      const begin = async (): Promise<void> => {
        // A new tab is about to be left for good, so scanning it would only cost time.
        if (this.page.url() !== "about:blank" || isMove(place)) await this.known();
        await this.settler.begin(true);
      };
      const step: StoredStep =
        isMove(place) && place !== "open" ? { action: place } : { action: "open", url: urlOf(place) };
      const endStep = this.steps.beginStep(step, this.reporter.told);
      this.opened = step.url;
      try {
        await this.navigator.navigate(place, begin);
        return endStep(await this.reporter.outcome(undefined, await this.settler.settle(), call));
      } catch (error) {
        if (!(error instanceof StuckTabError)) await this.settler.endAction();
        throw error;
      }
    });
  }

  /** Whatever changed since the last reading or outcome. It does not wait. */
  changes(options: schemas.CallOptions = {}): Promise<Outcome> {
    return this.inTurn(() => {
      const call = this.begin(parse(schemas.callOptions, options, "changes"));
      return this.reporter.outcome(undefined, { pending: [] }, call);
    });
  }

  /** Like `changes`, once the page shows a text. If the time runs out, the outcome is not `settled`. */
  waitFor(text: string, options: schemas.WaitOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const wanted = parse(schemas.textInput, text, "waitFor");
      const call = this.begin(parse(schemas.waitOptions, options, "waitFor"));
      await this.foreground.enter();
      const step: StoredStep = { action: "wait", value: wanted, timeout: call.timeout };
      const endStep = this.steps.beginStep(step, this.reporter.told);
      const pending = await waitForText(this.scanner, this.watchdog, wanted, call.timeout);
      const outcome = await this.reporter.outcome(undefined, { pending }, call);
      return outcome.settled ? endStep(outcome) : outcome;
    });
  }

  /** Like `changes`, if the page now shows some words, a `/pattern/` or a target. If not, it throws. */
  expect(wanted: string | Target, options: schemas.ExpectOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const given = parse(expectedInput, wanted, "expect");
      const { absent, count, in: within, ...call } = this.begin(parse(schemas.expectOptions, options, "expect"));
      const target = { in: within, ...(typeof given === "string" ? { text: given } : given) };
      const step: StoredStep = { action: "expect", target, absent, count };
      const endStep = this.steps.beginStep(step, this.reporter.told);
      await assertShown(step, this.page, await this.reporter.prepare(), this.steps.messages(), this.scanner.masker);
      return endStep(await this.reporter.outcome(undefined, { pending: [] }, call));
    });
  }

  /** The lines of the page, as it is now, that hold some words or match a pattern. */
  find(search: SearchOptions): Promise<Found>;
  /** The control that a label or a ref names, among those that the caller has been told of. */
  find(query: string, options?: FindOptions): Promise<PageElement>;
  find(query: string | SearchOptions, options: FindOptions = {}): Promise<PageElement | Found> {
    return this.inTurn(async () => {
      if (typeof query === "object") return this.reporter.search(parse(schemas.searchOptions, query, "find"));
      const { role, action } = parse(schemas.findOptions, options, "find");
      return theControl({ query: String(query), role }, itemsOf(await this.known()), action).control;
    });
  }

  /** A picture of the viewport, the whole page or one control, of bounded size. */
  screenshot(options: schemas.ScreenshotOptions = {}): Promise<Screenshot> {
    return this.inTurn(async () => {
      const wanted = parse(schemas.screenshotOptions, options, "screenshot");
      const target = wanted.ref === undefined ? undefined : await this.controlAt(wanted.ref, "picture");
      if (wanted.marks && !target) await this.reporter.prepare();
      return screenshot(this.page, this.watchdog, this.scanner, target, wanted);
    });
  }

  /** Whether the page draws a secret anywhere, which `screenshot` would paint over. */
  showsSecret(): Promise<boolean> {
    return this.inTurn(() => showsSecret(this.watchdog, this.scanner));
  }

  /** A Playwright locator for a control, and its source text, for a test that outlives this run. */
  locator(ref: string): Promise<LocatorResult<L>> {
    return this.inTurn(async () => {
      const wanted = parse(schemas.refInput, ref, "locator");
      return (await this.watchdog.guard(locate(this.page, await this.controlAt(wanted, "locate")))) as LocatorResult<L>;
    });
  }

  /**
   * For a caller that passes replies on, and may fail to. The function that it gives takes back all that has been told
   * since, which the next outcome then tells again. Call that before the next checkpoint, and while no call is running.
   */
  checkpoint(): () => void {
    return this.reporter.checkpoint();
  }

  /** Undoes every hook. The page can be observed again. */
  close(): Promise<void> {
    return this.monitor.close();
  }

  private inTurn<T>(call: () => Promise<T>): Promise<T> {
    return this.queue.run(() => {
      this.watchdog.assertAlive();
      this.watchdog.signal = undefined;
      return call();
    });
  }

  private begin<T extends schemas.CallOptions>(call: T): T {
    call.signal?.throwIfAborted();
    this.watchdog.signal = call.signal;
    return call;
  }

  private async known(): Promise<Snapshot> {
    return this.reporter.told ?? this.reporter.prepare();
  }

  private async controlAt(ref: string, verb: Verb): Promise<ControlHandle> {
    const snapshot = await this.reporter.prepare();
    return new Resolver(this.page, this.scanner, this.reporter.told, snapshot).byRef(ref, verb);
  }
}
