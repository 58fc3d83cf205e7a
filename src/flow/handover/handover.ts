// The time in which a person has a tab and its pop-ups. It may span several calls.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { lendToUser } from "../../browser/attach/user-tabs.js";
import { watchDialogAnswers } from "../../browser/events/dialogs.js";
import { unlessGone } from "../../browser/frames/gone.js";
import { listen } from "../../browser/frames/listen.js";
import { showRequest } from "../../browser/handover/request-window.js";
import { within } from "../../browser/time-limit.js";
import { type Observer, PagedeltaError } from "../../index.js";
import { Lazy } from "../../model/lazy.js";
import type { Tab } from "../../session/tab.js";
import type { Tabs } from "../../session/tabs.js";
import { assemble } from "../record/assemble.js";
import { inputsDrained, watchInputs } from "../record/person-inputs.js";
import type { LoggedInput } from "../record/timeline.js";
import { toldStep, typedTexts } from "./told-steps.js";

const POLL_MS = 200;
/** The page reports an edit a moment after its key. */
const LAST_KEY_MS = 100;
/** A page that shows a dialog never answers. */
const STOP_MS = 3000;

export type Ending = "done" | "appeared" | "refused" | "closed" | "cancelled";

export class Handover {
  private readonly inputs: LoggedInput[] = [];
  private readonly dialogs: { time: number; text: string }[] = [];
  private readonly pages: Page[] = [];
  private readonly undo: (() => unknown)[] = [];
  private readonly ending = new Lazy(() => this.stop());
  private isOver = false;
  private finish = (_: Ending): void => {};
  private readonly ended = new Promise<Ending>((resolve) => {
    this.finish = resolve;
  });

  constructor(
    readonly tab: Tab,
    private readonly observer: Observer,
    private readonly tabs: Tabs,
  ) {}

  /** With `until`, it also ends once the page shows those words. */
  async begin(text: string, until: string | undefined): Promise<void> {
    const { page } = this.tab;
    if (until !== undefined && (await this.observer.shows(until)))
      throw new PagedeltaError(
        "bad-input",
        "The page shows the words of until already. Name some that come only afterwards.",
      );
    this.undo.push(listen(page, { close: () => this.finish("closed") }));
    await this.watch(page);
    const request = await showRequest(page, text);
    await this.undoAtEnd(request.close);
    void request.answer.then(this.finish);
    if (until !== undefined) void this.lookFor(until);
  }

  /** Gives nothing if the time runs out first. */
  wait(ms: number): Promise<Ending | undefined> {
    return within(ms, this.ended);
  }

  cancel(): void {
    this.finish("cancelled");
  }

  /** Takes the tab back, and gives the person's steps. What they typed is masked from now on. */
  end(): Promise<string[]> {
    return this.ending.get();
  }

  private async stop(): Promise<string[]> {
    await sleep(LAST_KEY_MS);
    await within(STOP_MS, Promise.all(this.pages.map(inputsDrained)));
    this.isOver = true;
    const steps = this.concealTyped();
    await within(STOP_MS, Promise.all(this.undo.splice(0).map((undo) => undo())));
    const before = this.observer.items();
    return [...steps.map((step) => ({ time: step.time, text: toldStep(step, before) })), ...this.dialogs]
      .sort((a, b) => a.time - b.time)
      .map(({ text }) => this.tabs.mask(text));
  }

  private concealTyped(): LoggedInput[] {
    const steps = assemble(this.inputs, []).map(({ input }) => input);
    for (const text of typedTexts(steps)) this.tabs.conceal(text);
    return steps;
  }

  private async watch(page: Page): Promise<void> {
    const tab = this.pages.push(page);
    // A pop-up may close before it is watched.
    this.undo.push(lendToUser(page), listen(page, { popup: (popup: Page) => void unlessGone(this.watch(popup)) }));
    const [stop] = await Promise.all([
      watchInputs(page, (input, frame) => {
        this.inputs.push({ ...input, tab, frame });
        // This may send a form, whose address the news would tell before the end.
        if (input.action === "click" || input.value === "Enter") this.concealTyped();
      }),
      watchDialogAnswers(page, (answer, type) => {
        if (this.isOver) return;
        if (typeof answer === "string") this.tabs.conceal(answer);
        this.dialogs.push({ time: Date.now(), text: `${answer === false ? "dismiss" : "accept"} the ${type} dialog` });
      }),
    ]);
    await this.undoAtEnd(stop);
  }

  private async undoAtEnd(undo: () => unknown): Promise<void> {
    if (this.isOver) await undo();
    else this.undo.push(undo);
  }

  private async lookFor(words: string): Promise<void> {
    while (!this.isOver && !this.tab.page.isClosed()) {
      // The page may be loading, or show a dialog. A lasting failure surfaces in the last reading.
      if (await this.observer.shows(words).catch(() => false)) return this.finish("appeared");
      await sleep(POLL_MS);
    }
  }
}
