import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { urlOf } from "../../browser/navigation/address.js";
import type { Observer, PageItem, PlaywrightPage, Step, TakenStep, TakenTarget } from "../../index.js";
import { effectOf } from "../effect/effect.js";
import { observedOf } from "../effect/observed.js";
import { StepRequests } from "../effect/requests.js";
import { writeFlow } from "../format/file.js";
import type { Flow, FlowStep, FlowTarget } from "../format/format.js";
import type { Values } from "../format/parameters.js";
import { isPasswordField, keyRunsOf } from "../secrets/keys.js";
import type { Evidence } from "../secrets/recorded.js";
import { isControl, targetOf } from "../targets/targets.js";
import { FlowDraft, type SaveOptions } from "./draft.js";

export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
const MOVES = ["back", "forward", "reload"] as const;
/** These work on the control that some words are in. */
const ON_CONTROL = ["fill", "select", "check", "uncheck", "upload"];
const CHECKS_ITSELF = ["fill", "select", "check", "uncheck"];

interface RecordedTab {
  page: Page;
  requests: StepRequests;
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
  /** Effects are worked out after the caller has had its reply. */
  private pending: (() => void)[] = [];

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
      requests: new StepRequests(page, mask),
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
      const [endedAt, viewport] = [performance.now(), page.viewportSize() ?? undefined];
      if (this.pending.push(() => this.record(tab, taken, endedAt, viewport)) === 1) setImmediate(() => this.catchUp());
    });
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

  async save(path: string, options: Pick<SaveOptions, "parameters"> = {}): Promise<Flow> {
    const flow = this.flow({ ...options, path });
    await writeFlow(path, flow);
    return flow;
  }

  private catchUp(): void {
    for (const record of this.pending.splice(0)) record();
  }

  private record(tab: RecordedTab, taken: TakenStep, endedAt: number, size: FlowStep["viewport"]): void {
    const { draft } = this;
    const { input, outcome, fromUrl, startedAt } = taken;
    const move = MOVES.find((one) => one === input);
    const opened = typeof input === "string" && !move ? draft.localUrl(urlOf(input)) : undefined;
    const isUnopened = tab.number === undefined && opened === undefined;
    tab.number ??= ++this.tabsUsed;
    const place = {
      tab: tab.number > 1 ? tab.number : undefined,
      viewport: size && JSON.stringify(size) !== tab.viewport ? size : undefined,
    };
    tab.viewport = JSON.stringify(size);
    if (isUnopened) draft.add({ action: "open", url: draft.localUrl(fromUrl), ...place, effect: {} });

    const before = taken.before();
    const step: FlowStep =
      typeof input === "string"
        ? { action: move ?? "open", url: opened, ...place }
        : { ...stepOf(input, taken, before), ...place };
    const after = taken.after();
    const ref = taken.target?.ref;
    const field = before.find(({ control }) => control && control.ref === ref)?.control;
    const takesKeys = step.action === "type" || step.action === "press";
    const focus = (step.target ?? step.at) ? ref : tab.clicked;
    tab.clicked =
      step.action === "click" && field?.role.endsWith("box") && outcome?.diff.added.length === 0 ? ref : undefined;
    const evidence: Evidence = {
      ...{ before, after },
      isPassword: step.action === "fill" && isPasswordField(ref, [before, after]),
      keys: takesKeys ? keyRunsOf(step, { before, after, ref: focus, outcome }) : undefined,
    };
    draft.note(step, evidence);
    const requests = tab.requests.between(startedAt, endedAt, draft.base, outcome?.requests);
    const address = (url: string): string => tab.requests.address(url, draft.base);
    const seen = observedOf({
      outcomes: outcome ? [outcome] : [],
      before,
      after,
      fromUrl,
      requests,
      address,
    });
    const ownRef = CHECKS_ITSELF.includes(step.action) ? taken.target?.ref : undefined;
    const effect = effectOf(seen, {
      keywords: draft.keywords,
      beneath: draft.modals.beneath(before),
      ownRef,
      isArrival: typeof input === "string",
    });
    draft.add({ ...step, effect }, evidence);
  }
}

function stepOf(
  { action, value, via, hold, modifiers }: Step,
  { target, to, answer }: TakenStep,
  items: PageItem[],
): FlowStep {
  const describe = (taken: TakenTarget | undefined): FlowTarget | undefined => {
    const item = items.filter(isControl).find(({ control }) => control.ref === taken?.ref);
    const isJustControl =
      item && (ON_CONTROL.includes(action) || (taken?.words === item.text && action !== "highlight"));
    const text = isJustControl ? undefined : taken?.words;
    return item ? { ...targetOf(item, items), text } : text === undefined ? undefined : { text };
  };
  return {
    action,
    target: describe(target),
    value: action === "upload" ? [value ?? []].flat().map((file) => resolve(file)) : value,
    ...{ at: target?.at, to: describe(to), toPoint: to?.at, via, hold, modifiers },
    dialog: answer === false ? undefined : "accept",
    promptText: typeof answer === "string" ? answer : undefined,
  };
}
