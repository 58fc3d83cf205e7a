import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { within } from "../../browser/time-limit.js";
import type { Observer, PlaywrightPage, TakenStep } from "../../index.js";
import { isTextBox } from "../../model/roles.js";
import { SETS_VALUE, type StoredStep } from "../../model/step.js";
import { writeFlow } from "../format/file.js";
import { type Flow, flowOf } from "../format/format.js";
import type { Values } from "../format/parameters.js";
import { flowsUsedBy, openingOf } from "../format/use.js";
import { isPasswordField, keyRunsOf } from "../secrets/keys.js";
import { TabTraffic } from "../traffic.js";
import { FlowDraft, type SaveOptions } from "./draft.js";

export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
/** How long saving waits for a download, to note its size. */
const DOWNLOAD_MS = 10_000;
/** Effects are worked out when the caller has paused this long, so that no step waits for them. */
const IDLE_MS = 5000;
/** Or after so many steps, because each holds on to two pages until then. */
const MOST_PENDING = 40;

/** When and where a step was taken. */
interface Circumstances {
  ended: { at: number; time: number };
  /** It is the first in its tab. */
  isFirst: boolean;
  place: Pick<StoredStep, "tab" | "viewport">;
}

interface RecordedTab {
  page: Page;
  traffic: TabTraffic;
  /** The field that the last step clicked, which then has the focus. */
  clicked?: string;
  number?: number;
  viewport: string;
}

/** Records the steps that observers take, each with its effect. Refused steps and mere reads leave no trace. */
export class FlowRecorder {
  private readonly draft: FlowDraft;
  private readonly tabs: RecordedTab[] = [];
  private tabsUsed = 0;
  private pending: (() => void)[] = [];
  private timer: NodeJS.Timeout | undefined;

  /** Each of the `secrets` is stored as its name. So is a password, under one that is made for it. */
  constructor({ secrets }: { secrets?: Values } = {}) {
    this.draft = new FlowDraft(secrets);
  }

  /** Call it for each tab, in the order in which they open. */
  attach(playwrightPage: PlaywrightPage, observer: Observer<unknown>): void {
    const page = playwrightPage as unknown as Page;
    const mask = (text: string): string => observer.mask(text);
    const tab: RecordedTab = {
      page,
      traffic: new TabTraffic(page, mask),
      viewport: JSON.stringify(DEFAULT_VIEWPORT),
    };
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
      const [ended, size] = [{ at: performance.now(), time: Date.now() }, page.viewportSize() ?? undefined];
      const isFirst = tab.number === undefined;
      tab.number ??= ++this.tabsUsed;
      const place = {
        tab: tab.number > 1 ? tab.number : undefined,
        viewport: JSON.stringify(size) === tab.viewport ? undefined : size,
      };
      tab.viewport = JSON.stringify(size);
      const waiting = this.pending.push(() => this.record(tab, taken, { ended, isFirst, place }));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.catchUp(), waiting < MOST_PENDING ? IDLE_MS : 0).unref();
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
    for (const tab of this.tabs) Object.assign(tab, { number: undefined, viewport: JSON.stringify(DEFAULT_VIEWPORT) });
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

  private catchUp(): void {
    for (const record of this.pending.splice(0)) record();
  }

  private record(tab: RecordedTab, taken: TakenStep, { ended, isFirst, place }: Circumstances): void {
    const { draft } = this;
    const { outcome, fromUrl, startedAt, ref } = taken;
    const { action, url, value, ...rest } = taken.step();
    if (isFirst && action !== "open") draft.add({ ...openingOf(draft.localUrl(fromUrl)), ...place });

    const files = action === "upload" ? [value ?? []].flat().map((file) => resolve(file)) : undefined;
    const step: StoredStep = {
      action,
      url: url && draft.localUrl(url),
      target: rest.target,
      value: files ?? value,
      ...rest,
      ...place,
    };
    const [before, after] = [taken.before(), taken.after()];
    const field = before.find(({ control }) => control && control.ref === ref)?.control;
    const focus = (step.target ?? step.at) ? ref : tab.clicked;
    tab.clicked = action === "click" && isTextBox(field?.role) && outcome?.diff.added.length === 0 ? ref : undefined;
    const seen = {
      ...{ outcomes: outcome ? [outcome] : [], before, after, fromUrl, time: ended.time },
      ownRef: SETS_VALUE.includes(action) ? ref : undefined,
      traffic: () => tab.traffic.during({ start: startedAt, end: ended.at }, draft.base, outcome?.requests ?? []),
    };
    draft.add(step, seen, {
      isPassword: action === "fill" && isPasswordField(ref, [before, after]),
      keys:
        action === "type" || action === "press" ? keyRunsOf(step, { before, after, ref: focus, outcome }) : undefined,
    });
  }
}
