import { spliceOf } from "../model/common-ends.js";
import type { DocumentInfo } from "../model/line.js";
import type { Hosts, Refusal, ScanExtent, ScanReport, SilentEdits } from "../model/probe.js";
import { tidy } from "../model/words.js";
import { type Field, isField, misquotedFields, renewQuotes, silentlyChanged, silentState } from "./describe/value.js";
import { withGenerators } from "./dom/generated.js";
import { offerElements } from "./dom/node-ids.js";
import { canHost, everyElement, liveRoots, onRoot, rootOf } from "./dom/shadow-roots.js";
import { plain, tagOf } from "./dom/tree.js";
import { type Flattened, flatten } from "./lines/flatten.js";
import { modalOf, nativeModal } from "./lines/modal.js";
import { jsonOf, patchOf } from "./lines/patch.js";
import { sitesOf } from "./lines/sites.js";
import { Cascade } from "./style/cascade.js";
import { takeUnreadSheets } from "./style/sheets.js";
import type { ViewWatch } from "./view/watch.js";
import { type Box, boxesIn, type PlacedControl } from "./walk/box.js";
import { inventoryOf, mayHideRoot } from "./walk/inventory.js";
import { TooLarge } from "./walk/limits.js";
import { Mirror } from "./walk/mirror.js";
import type { ActivityWatch } from "./watch/activity.js";
import { InputWatch } from "./watch/inputs.js";
import { MessageWatch, ValidationWatch } from "./watch/messages.js";
import { MutationWatch } from "./watch/mutations.js";
import { forgetPrompted, notePrompted, noteTicks } from "./watch/ticks.js";

/** Asking the browser about more possible hosts than this takes longer than its census of shadow content. */
const FEW_HOSTS = 60;

/** Keeps the lines of one document up to date, and counts the signals of change. */
export class Scanner {
  /** It comes with the actor. */
  watchView: ((acting: boolean) => ViewWatch | undefined) | undefined;
  private view: ViewWatch | undefined;
  private readonly mirror = new Mirror();
  readonly cascade = new Cascade({
    editsIfIdle: () =>
      this.activity.acting || this.signal.aborted || this.mutated ? undefined : this.activity.edits.ofSheets,
    sweep: (generators) => withGenerators(generators, () => this.mirror.sweep(undefined)),
  });
  private readonly messages = new MessageWatch(this.mirror, (element) => this.view?.watchRow(element));
  private readonly validation = new ValidationWatch();
  private readonly mutations: MutationWatch;
  private readonly inputs: InputWatch;

  // What the last scan found.
  private lines: string[] = [];
  private controls: PlacedControl[] = [];
  private frames: Element[] = [];
  private readonly fields = new Map<Field, string>();
  private place = "";
  private base = "";
  private inventory = inventoryOf(undefined);
  modal: Box | undefined;
  private touched = false;
  private wasLoading = false;
  /** The walk with which the last scan began. */
  private firstWalk = 0;

  constructor(
    private readonly activity: ActivityWatch,
    private readonly signal: AbortSignal,
  ) {
    this.inputs = new InputWatch(signal);
    this.mutations = new MutationWatch(this.mirror, {
      arrived: (records) => {
        this.messages.note(records, activity.acting);
        if (activity.acting) notePrompted(records, activity.isPrompted);
      },
      sorted: (batch) => {
        this.view?.noteMutations(batch.records);
        if (noteTicks(batch, activity.acting)) activity.noteMutation();
      },
    });
    signal.addEventListener("abort", () => this.mutations.dispose());
    onRoot((root) => {
      this.mutations.observeRoot(root);
      this.watchValidation(root);
    });
  }

  get top(): Box | undefined {
    return this.mirror.top;
  }

  get mutated(): boolean {
    return this.mutations.any;
  }

  /** The DOM is as the last scan found it, and no script is about to run. */
  get isStill(): boolean {
    return !this.mutated && this.activity.isIdle;
  }

  /** Counts the mutations so far towards the present period. */
  catchUp(): void {
    this.mutations.catchUp();
  }

  /** Ends a period, and starts the next. */
  begin(acting: boolean): void {
    this.catchUp();
    this.view = this.watchView?.(acting);
    this.inputs.begin();
    this.messages.expectsOptions = false;
    forgetPrompted();
  }

  expectOptions(): void {
    this.messages.expectsOptions = true;
  }

  boxOf(element: Element): Box | undefined {
    return this.mirror.boxOf(element);
  }

  /** Has an element read again, for a reason that only the outside knows. */
  touch(element: Element): void {
    this.mirror.touch(element);
    this.touched = true;
  }

  isDirty(): boolean {
    // Asking for a size makes the browser do, and count, any styling and layout that is due.
    document.documentElement?.getBoundingClientRect();
    const known = this.mutated || this.touched || this.validation.any || this.place !== placeOf();
    return known || this.inventory.hasLazyParts || this.changedFields().length > 0;
  }

  scan(extent: ScanExtent): ScanReport | Refusal {
    const { mirror } = this;
    const { top } = mirror;
    const { drawn, doubtful, flooded } = this.mutations.take();
    const fields = this.changedFields();
    for (const field of fields) mirror.touch(field);
    renewQuotes();
    // Relative links lead elsewhere once the address has changed.
    const base = document.baseURI.replace(/#.*/s, "");
    const afresh = extent === "all" || flooded || base !== this.base;
    const goesOn = extent === "rest" && drawn + doubtful === 0 && !afresh;
    const { edits } = this.activity;
    const { generators, restyled } = goesOn ? {} : this.cascade.survey(edits.ofSheets, afresh);
    if (extent !== "rest") this.firstWalk = mirror.walks + 1;
    try {
      withGenerators(generators, () => {
        // The browser puts off styling a lazy part, so that its looks may be older than its rules.
        if (!afresh && !goesOn) mirror.sweep(this.inventory.hasLazyParts ? undefined : restyled);
        mirror.walk(nativeModal() ?? document.documentElement, afresh, flooded);
      });
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      this.base = "";
      this.touched = true;
      return { refused: "too-large", reason: error.message };
    }

    const { patch, sites = [] } = this.rewrite(mirror.top === top);
    const mutations = drawn + (patch ? doubtful : 0);
    const view = this.view?.records() ?? [];
    const restyles = view.filter(({ type }) => type === "look").length;
    const stateChanges = fields.length + restyles + (this.place === placeOf() ? 0 : 1);
    // A listener, a cursor or generated text can change the lines with no other signal.
    const unexplained = patch && mutations + mirror.flipped + stateChanges === 0 ? 1 : 0;
    [this.base, this.place, this.touched] = [base, placeOf(), false];
    this.watchValidation(window);
    return {
      info: documentInfo(),
      signals: { mutations, visibilityDelta: patch ? mirror.flipped : 0, stateChanges: stateChanges + unexplained },
      patch,
      walked: mirror.walked,
      hasNewHosts: this.possibleHosts("new").length > 0,
      closedRoots: this.closedRoots(edits),
      unreadSheets: takeUnreadSheets(),
      shadowChildren: liveRoots().reduce((sum, root) => sum + root.childElementCount, 0),
      ...this.messages.take(),
      validation: this.validation.take(),
      view,
      used: this.inputs.used,
      sites,
    };
  }

  linesWithin(scope: Element[]): number[] {
    return this.flatten(new Set(scope)).scoped;
  }

  possibleHosts(which: Hosts): Element[] {
    if (which === "new") return this.hasManyNewHosts ? [] : this.mirror.newHosts;
    if (which === "all") return everyElement().filter((element) => canHost(tagOf(element)) && !rootOf(element));
    // The browser's census finds the roots that hold an element. One that holds only text shows as
    // a custom element, or as an empty one that takes up room.
    const isLikely = (box: Box): boolean => mayHideRoot(box) && (box.tag.includes("-") || takesRoom(box.element));
    return this.top ? boxesIn(this.top, isLikely).map(({ element }) => element) : [];
  }

  private get hasManyNewHosts(): boolean {
    return this.mirror.newHosts.length > FEW_HOSTS;
  }

  /** The parser may give a root to a host that an earlier scan has met. */
  private closedRoots({ noClosedRoots }: SilentEdits): ScanReport["closedRoots"] {
    const isUnsure = this.wasLoading || this.hasManyNewHosts;
    this.wasLoading = document.readyState === "loading";
    return isUnsure ? "maybe" : noClosedRoots ? "no" : "if-nodes-changed";
  }

  private flatten(scope?: ReadonlySet<Element>): Flattened {
    return flatten(this.mirror.top, { scope, controlOf: this.mirror.controlOf, modal: this.modal });
  }

  /** Writes the lines anew, unless all that they are made from stands. */
  private rewrite(sameTop: boolean): Partial<Pick<ScanReport, "patch" | "sites">> {
    const { top } = this.mirror;
    const stands = top !== undefined && sameTop;
    if (!stands) this.inventory = inventoryOf(top);
    const modal = top && modalOf(top, this.inventory);
    if (stands && modal === this.modal) return {};
    this.modal = modal;
    const { lines: records, controls, frames } = this.flatten();
    const lines = records.map(jsonOf);
    const patch = patchOf(this.lines, lines);
    const change = spliceOf(this.controls, controls, (a, b) => Object.is(a, b) || a.element === b.element);
    const sites = patch && this.controls.length > 0 ? sitesOf(change, this.firstWalk) : [];
    this.offer([...elementsOf(change.went), ...this.frames], [...elementsOf(change.came), ...frames]);
    [this.lines, this.controls, this.frames] = [lines, controls, frames];
    return { patch, sites };
  }

  /** Follows the elements that the lines name, and notes what each field among them holds. */
  private offer(went: Element[], came: Element[]): void {
    const { fields } = this;
    offerElements(went, came);
    for (const field of went.filter(isField)) fields.delete(field);
    for (const field of new Set([...fields.keys(), ...came.filter(isField)])) fields.set(field, silentState(field));
  }

  private changedFields(): Field[] {
    return [...new Set([...silentlyChanged(this.fields), ...misquotedFields()])];
  }

  /** `invalid` does not leave its shadow root. */
  private watchValidation(scope: EventTarget): void {
    scope.addEventListener("invalid", this.validation.note, { capture: true, signal: this.signal });
  }
}

const elementsOf = (controls: PlacedControl[]): Element[] => controls.map(({ element }) => element);

const placeOf = (): string => `${location.href} ${document.title} ${document.designMode}`;

/** Less than a letter needs, and more than a rule or a dot takes. */
const LETTER_PX = 6;

function takesRoom(element: Element): boolean {
  const view = plain(element as HTMLElement);
  return view.offsetHeight > LETTER_PX && view.offsetWidth > 0;
}

function documentInfo(): DocumentInfo {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // The browser's own error page has an address of its own; the one asked for is in the timing entry.
  const url = location.protocol === "chrome-error:" && entry ? entry.name : location.href;
  return { url, title: tidy(document.title), status: entry?.responseStatus ?? 0 };
}
