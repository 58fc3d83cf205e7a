import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Page } from "playwright-core";
import { within } from "../../browser/time-limit.js";
import type { Observer, PlaywrightPage, TakenStep } from "../../index.js";
import { isTextBox } from "../../model/roles.js";
import { SETS_VALUE, type StoredStep } from "../../model/step.js";
import { writeFlow } from "../format/file.js";
import { type Flow, flowOf } from "../format/format.js";
import { type Values, withFiles } from "../format/parameters.js";
import { flowsUsedBy, openingOf } from "../format/use.js";
import { isPasswordField, keyRunsOf } from "../secrets/keys.js";
import { TabTraffic } from "../traffic.js";
import { FlowDraft, type SaveOptions } from "./draft.js";

export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
/** How long saving waits for a download, to note its size. */
const DOWNLOAD_MS = 10_000;
/** Effects are worked out when a flow is asked for. Until then a step holds on to its pages, so only this many wait. */
const MOST_PENDING = 100;

interface RecordedTab {
  page: Page;
  traffic: TabTraffic;
  /** The field that the last step clicked, which then has the focus. */
  clicked?: string;
  number?: number;
  viewport: StoredStep["viewport"];
}

/** Records the steps that observers take, each with its effect. Refused steps and mere reads leave no trace. */
export class FlowRecorder {
  private readonly draft: FlowDraft;
  private readonly tabs: RecordedTab[] = [];
  private tabsUsed = 0;
  private readonly pending: (() => void)[] = [];

  /** Each of the `secrets` is stored as its name. So is a password, under one that is made for it. */
  constructor({ secrets }: { secrets?: Values } = {}) {
    this.draft = new FlowDraft(secrets);
  }

  /** Call it for each tab, in the order in which they open. */
  attach(playwrightPage: PlaywrightPage, observer: Observer<unknown>): void {
    const page = playwrightPage as unknown as Page;
    const traffic = new TabTraffic(page, (text) => observer.mask(text));
    const tab: RecordedTab = { page, traffic, viewport: DEFAULT_VIEWPORT };
    this.tabs.push(tab);
    page.on("close", () => this.tabs.splice(this.tabs.indexOf(tab), 1));
    // A replay counts each pop-up, used or not.
    void page.opener().then(
      (opener) => {
        if (this.tabs.some((one) => one.page === opener && one.number !== undefined)) tab.number ??= ++this.tabsUsed;
      },
      () => {},
    );
    observer.onStep((taken) => {
      this.pending.push(this.recordingOf(tab, taken));
      // The step's own reply goes first.
      if (this.pending.length > MOST_PENDING) setImmediate(() => this.catchUp(MOST_PENDING));
    });
  }

  /** Drops the last step, and tells whether there was one. The page stays as it is. */
  undo(): boolean {
    this.catchUp();
    return this.draft.undo() !== undefined;
  }

  /** Forgets the steps so far. The flow then begins by opening the page that its first step is on. */
  restart(): void {
    this.catchUp();
    this.draft.clear();
    this.tabsUsed = 0;
    for (const tab of this.tabs) Object.assign(tab, { number: undefined, viewport: DEFAULT_VIEWPORT });
  }

  flow(options: SaveOptions = {}): Flow {
    this.catchUp();
    return this.draft.flow(options);
  }

  /** `use` has the paths of flows that are to run first. */
  async save(
    path: string,
    { parameters, use = [] }: Pick<SaveOptions, "parameters"> & { use?: string[] } = {},
  ): Promise<Flow> {
    const used = await flowsUsedBy(flowOf({ use: use.map((one) => resolve(one)), steps: [] }), path);
    await within(DOWNLOAD_MS, Promise.all(this.tabs.map(({ traffic }) => traffic.downloaded())));
    const flow = this.flow({ parameters, path, used });
    await writeFlow(path, flow);
    return flow;
  }

  /** Makes the effects of all steps so far for good. They are masked with the secrets that are known now. */
  closeSteps(): void {
    this.catchUp();
    this.draft.closeLast();
  }

  private catchUp(left = 0): void {
    while (this.pending.length > left) this.pending.shift()?.();
  }

  /** Notes when and where a step was taken, and gives the function that adds it to the draft. */
  private recordingOf(tab: RecordedTab, taken: TakenStep): () => void {
    const { draft } = this;
    const { outcome, fromUrl, startedAt, ref } = taken;
    const [time, size] = [Date.now(), tab.page.viewportSize() ?? undefined];
    const share = tab.traffic.shareOf({ start: startedAt, end: performance.now() });
    const isFirst = tab.number === undefined;
    tab.number ??= ++this.tabsUsed;
    const viewport = isDeepStrictEqual(size, tab.viewport) ? undefined : size;
    const place = { tab: tab.number > 1 ? tab.number : undefined, viewport };
    tab.viewport = size;

    return () => {
      const { action, url, target, value, ...rest } = taken.step();
      if (isFirst && action !== "open") draft.add({ ...openingOf(draft.localUrl(fromUrl)), ...place });
      const step = withFiles({ action, url: url && draft.localUrl(url), target, value, ...rest, ...place }, resolve);
      const [before, after] = [taken.before(), taken.after()];
      const field = before.find(({ control }) => control && control.ref === ref)?.control;
      const focus = (target ?? step.at) ? ref : tab.clicked;
      tab.clicked = action === "click" && isTextBox(field?.role) && outcome?.diff.added.length === 0 ? ref : undefined;
      const seen = {
        ...{ outcomes: outcome ? [outcome] : [], before, after, fromUrl, time },
        ownRef: SETS_VALUE.includes(action) ? ref : undefined,
        traffic: () => share(draft.base, outcome?.requests ?? []),
      };
      const isKeyed = action === "type" || action === "press";
      draft.add(step, seen, {
        isPassword: action === "fill" && isPasswordField(ref, [before, after]),
        keys: isKeyed ? keyRunsOf(step, { before, after, ref: focus, outcome }) : undefined,
      });
    };
  }
}
