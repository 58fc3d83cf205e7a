import { search } from "../change/search.js";
import { type BatchStep, stepLines } from "../change/text/batch-text.js";
import { type Budget, Condenser, isBrief } from "../change/text/condenser.js";
import { joinEvents, passingMessages, safeEvents } from "../change/text/events.js";
import { isGapName } from "../change/text/gaps.js";
import { OutcomeWriter } from "../change/text/outcome-writer.js";
import { afterPartialRead, isSamePage } from "../change/told.js";
import type { Line, Snapshot } from "../model/line.js";
import type { BatchText, ChangeResult, Outcome, PageEvents, Stats } from "../model/outcome.js";
import type { Found, PlanningProfile, Reading, ReadOptions, SearchOptions } from "../model/reading.js";
import type { ActionName } from "../model/step.js";
import { isRef } from "../snapshot/refs/ref-history.js";
import { linesIn } from "../snapshot/stable.js";
import { withoutBrackets } from "../snapshot/style.js";
import { NOTICE, pageText } from "../snapshot/text/line-text.js";
import { headerOf, type Part, ReadingWriter, type View } from "../snapshot/text/reading.js";
import { controlFor } from "./actions/handle.js";
import type { ChangeChecker } from "./change-checker.js";
import type { PageWatchdog } from "./frames/watchdog.js";
import { matcherOf } from "./matcher.js";
import type { TextOptions } from "./options.js";
import type { PageScanner } from "./probe/page-scanner.js";
import { linesInScope, linesOnScreen } from "./probe/scope.js";
import type { Settled } from "./settle/settler.js";

const COUNTERS = { skip: "skips", scan: "scans", "full-scan": "fullScans" } as const;
const OUTCOMES_KEPT = 500;
/** Whoever opens an address expects to see it, so only a long run that was given before is folded. */
const FOLDED_RUN = 10;
const NO_PAGE: Snapshot = { document: 0, url: "about:blank", title: "", status: 0, lines: [] };

/** The step that an outcome is of. */
interface StepSummary {
  action: ActionName;
  text: string;
}

/** What an outcome told that a later one could not find again. */
interface OutcomeFacts {
  change: ChangeResult;
  events: PageEvents;
}

/** Writes readings and outcomes, and keeps what they have told. */
export class Reporter {
  /** The page as the caller knows it. */
  told: Snapshot | undefined;
  /** The reading that a cursor continues. */
  private paged: { source: ReadingWriter; maxTokens: number | undefined } | undefined;
  private readonly condenser = new Condenser();
  private readonly given = this.condenser.given;
  private readonly writer = new OutcomeWriter(this.condenser);
  /** The outcomes since the last checkpoint, if there is one, and those that have been taken back. */
  private sinceCheckpoint: OutcomeFacts[] | undefined;
  private takenBack: OutcomeFacts[] = [];
  private batched: BatchStep[] | undefined;
  private readonly counts = { skips: 0, scans: 0, fullScans: 0 };

  constructor(
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly checker: ChangeChecker,
    private readonly profile: PlanningProfile,
  ) {}

  get stats(): Stats {
    const { ms, walked } = this.scanner;
    return { ...this.counts, scanMs: ms, elementsWalked: walked };
  }

  checkpoint(): () => void {
    const { told, paged } = this;
    const outcomes: OutcomeFacts[] = [];
    const takeBackGiven = this.given.checkpoint();
    this.sinceCheckpoint = outcomes;
    return () => {
      Object.assign(this, { told, paged, batched: undefined });
      this.takenBack.push(...outcomes.splice(0));
      takeBackGiven();
    };
  }

  /** The page as it now is. With no reading yet, that is also what later changes are measured from. */
  async prepare(): Promise<Snapshot> {
    const snapshot = await this.scanner.refresh("check");
    if (!this.told) {
      this.told = snapshot;
      this.counts.fullScans++;
      await this.checker.rebase();
    }
    return snapshot;
  }

  async reading(options: ReadOptions): Promise<Reading> {
    const continued = await this.continuedBy(options.cursor);
    const source = continued?.source ?? (await this.writerOf(options));
    const maxTokens = options.maxTokens ?? continued?.maxTokens;
    const { reading, shown } = this.partOf(source, maxTokens, options.cursor);

    const partial = options.scope || options.filter === "interactive" || options.cursor || reading.meta.nextCursor;
    this.given.noteText(partial ? { shown } : undefined);
    if (partial && this.told) {
      if (this.told !== source.snapshot) this.told = afterPartialRead(this.told, source.snapshot, shown);
    } else {
      this.told = source.snapshot;
      await this.checker.rebase();
    }
    return reading;
  }

  /** The lines that it gives count as told, so that their refs work at once. */
  async search({ text, planningProfile = this.profile }: SearchOptions): Promise<Found> {
    const snapshot = await this.prepare();
    const style = { profile: planningProfile, urls: false, base: snapshot.url };
    const { found, shown } = search(snapshot, style, text, matcherOf(text));
    this.given.noteText({ shown });
    const told = this.told as Snapshot;
    if (told === snapshot) return found;
    // A move to another page is news, which the rest of the next outcome would not make sense without.
    const moved = isSamePage(told, snapshot) ? "" : `now at ${pageText(snapshot, style)}\n`;
    const { url, title } = moved ? snapshot : told;
    this.told = { ...afterPartialRead(told, snapshot, shown), url, title };
    return { ...found, text: moved + found.text };
  }

  recollection(options: ReadOptions): Reading {
    return this.partOf(new ReadingWriter(this.told ?? NO_PAGE, this.viewOf(options)), options.maxTokens).reading;
  }

  /** The told page within a budget, with what was given before folded. A brief text does not repeat the address that was `opened`. */
  async overview(opened: string | undefined, tokens: number, profile = this.profile): Promise<string> {
    const snapshot = this.told ?? (await this.prepare());
    const style = { profile, urls: false, base: snapshot.url };
    const { condenser } = this;
    const page = condenser.recurring(linesIn(profile, snapshot.lines), style, FOLDED_RUN);
    const lines = await condenser.page(page, snapshot, style, this.budgetOf(tokens, snapshot));
    const address = snapshot.url === opened ? "" : undefined;
    const header = isBrief({ tokens }) ? `${pageText(snapshot, style, address)}\n${NOTICE}` : headerOf(snapshot, style);
    return [header, ...lines].join("\n");
  }

  /** Gives a function that tells the outcomes from now on as one. Their own texts then count as not given. */
  batch(): (options: TextOptions) => Promise<BatchText> {
    const { told: before } = this;
    const steps: BatchStep[] = [];
    const takeBackGiven = this.given.checkpoint();
    this.batched = steps;
    return async ({ planningProfile: profile = this.profile, overviewTokens }) => {
      this.batched = undefined;
      const { told: after } = this;
      if (!after || steps.length === 0) return { steps: [], net: "" };
      takeBackGiven();
      const budget = this.budgetOf(overviewTokens, after);
      const net = await this.writer.write({ cause: "in all", before, after, profile, budget });
      return { steps: stepLines(before, steps, isBrief(budget)).map((lines) => lines.join("\n")), net: net.text };
    };
  }

  async outcome(
    cause: StepSummary | undefined,
    settled: Settled,
    { planningProfile: profile = this.profile, overviewTokens }: TextOptions,
  ): Promise<Outcome> {
    const { told: before } = this;
    const check = await this.checker.check(settled);
    const { snapshot: after, change: found, events: seen, repeats, pending, laterTimers } = check;
    const again = this.takenBack.splice(0);
    const change = [found, ...again.map((one) => one.change)].find(({ changed }) => changed) ?? found;
    // The copy that follows the pointer in a drag floats as a toast does.
    const toasts = cause?.action === "drag" ? [] : repeats;
    const messages = passingMessages(seen.messages, toasts, before?.lines ?? [], after.lines);
    const fresh = safeEvents({ ...seen, messages }, this.scanner.masker);
    const events = again.reduceRight((later, earlier) => joinEvents(earlier.events, later), fresh);
    const { isNothing, notesIn, ...written } = await this.writer.write({
      cause: cause?.text,
      action: cause?.action,
      before,
      after,
      events,
      pending,
      profile,
      budget: this.budgetOf(overviewTokens, after),
    });
    if (this.batched && this.batched.length < OUTCOMES_KEPT)
      this.batched.push({ cause: cause?.text, notesIn, isNothing, after });
    this.told = after;
    // A checkpoint that is never used must not keep every outcome.
    if (this.sinceCheckpoint && this.sinceCheckpoint.length < OUTCOMES_KEPT)
      this.sinceCheckpoint.push({ change, events });
    this.counts[COUNTERS[found.verdict]]++;
    const wait = { settled: pending.length === 0, pending, laterTimers };
    return { change, ...written, url: after.url, loaded: before?.document !== after.document, ...wait, ...events };
  }

  private budgetOf(tokens: number | undefined, snapshot: Snapshot): Budget | undefined {
    const { scanner, watchdog } = this;
    const onScreen = async (): Promise<Set<Line> | undefined> =>
      scanner.snapshot === snapshot && watchdog.responsive
        ? watchdog.unlessNavigating(() => linesOnScreen(scanner, snapshot))
        : undefined;
    return tokens === undefined ? undefined : { tokens, onScreen };
  }

  private partOf(source: ReadingWriter, maxTokens: number | undefined, cursor?: string): Part {
    const part = source.part(maxTokens, cursor);
    if (part.reading.meta.nextCursor) this.paged = { source, maxTokens };
    return part;
  }

  private viewOf({ planningProfile = this.profile, urls = false, filter }: ReadOptions): View {
    return { profile: planningProfile, urls, interactive: filter === "interactive" };
  }

  private async writerOf(options: ReadOptions): Promise<ReadingWriter> {
    const { scanner } = this;
    const snapshot = await scanner.refresh("full");
    this.counts.fullScans++;
    const ref = withoutBrackets(options.scope ?? "");
    const within = isRef(ref) ? controlFor(scanner, ref) : options.scope;
    let scope: Set<Line> | undefined;
    if (isGapName(ref)) scope = this.condenser.gaps.linesOf(ref, snapshot);
    else if (within !== undefined) scope = await linesInScope(scanner, snapshot, within);
    return new ReadingWriter(snapshot, { ...this.viewOf(options), scope });
  }

  /** A cursor continues its own reading, even if the page has changed since; but not once the page has left. */
  private async continuedBy(cursor: string | undefined): Promise<Reporter["paged"]> {
    if (cursor === undefined || !this.paged?.source.owns(cursor)) return undefined;
    return isSamePage(this.paged.source.snapshot, await this.scanner.refresh("check")) ? this.paged : undefined;
  }
}
