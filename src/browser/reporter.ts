import { passingMessages, safeEvents } from "../change/events.js";
import { Narrator } from "../change/narrator.js";
import { search } from "../change/search.js";
import { afterPartialRead, routeOf } from "../change/told.js";
import type { Snapshot } from "../model/line.js";
import type { Outcome, Stats } from "../model/outcome.js";
import type { Found, PlanningProfile, Reading, ReadOptions, SearchOptions } from "../model/reading.js";
import type { ActionName } from "../model/step.js";
import { pageText } from "../snapshot/line-text.js";
import { type Part, Transcript, type View } from "../snapshot/reading.js";
import { isRef } from "../snapshot/refs.js";
import { controlFor } from "./actions/target.js";
import { matcherOf } from "./matcher.js";
import type { Monitor, Settled } from "./monitor.js";
import { linesInScope } from "./probe/scope.js";
import { navigationText } from "./settle/survey.js";

const COUNTERS = { skip: "skips", scan: "scans", "full-scan": "fullScans" } as const;
const NO_PAGE: Snapshot = { document: 0, url: "about:blank", title: "", status: 0, lines: [] };

export const isSamePage = (a: Snapshot, b: Snapshot): boolean =>
  a.document === b.document && routeOf(a.url) === routeOf(b.url);

/** The step that an outcome is of. */
export interface StepSummary {
  action: ActionName;
  text: string;
}

/** Writes readings and outcomes, and keeps what they have told. */
export class Reporter {
  /** The page as the caller knows it. */
  told: Snapshot | undefined;
  /** The reading that a cursor continues. */
  private paged: { transcript: Transcript; maxTokens: number | undefined } | undefined;
  private readonly narrator = new Narrator();
  private readonly counts = { skips: 0, scans: 0, fullScans: 0 };

  constructor(
    private readonly monitor: Monitor,
    private readonly profile: PlanningProfile,
  ) {}

  get stats(): Stats {
    const { ms, walked } = this.monitor.scanner;
    return { ...this.counts, scanMs: ms, elementsWalked: walked };
  }

  /** The page as it now is. With no reading yet, that is also what later changes are measured from. */
  async prepare(): Promise<Snapshot> {
    const snapshot = await this.monitor.scanner.refresh("check");
    if (!this.told) {
      this.told = snapshot;
      this.counts.fullScans++;
      await this.monitor.rebase();
    }
    return snapshot;
  }

  async reading(options: ReadOptions): Promise<Reading> {
    const continued = await this.continuedBy(options.cursor);
    const transcript = continued?.transcript ?? (await this.transcribe(options));
    const maxTokens = options.maxTokens ?? continued?.maxTokens;
    const { reading, shown } = this.partOf(transcript, maxTokens, options.cursor);

    const partial = options.scope || options.filter === "interactive" || options.cursor || reading.meta.nextCursor;
    if (partial && this.told) {
      if (this.told !== transcript.snapshot) this.told = afterPartialRead(this.told, transcript.snapshot, shown);
    } else {
      this.told = transcript.snapshot;
      await this.monitor.rebase();
    }
    return reading;
  }

  /** The lines that it gives count as told, so that their refs work at once. */
  async search({ text, planningProfile = this.profile }: SearchOptions): Promise<Found> {
    const snapshot = await this.prepare();
    const { found, shown } = search(
      snapshot,
      { profile: planningProfile, urls: false, base: snapshot.url },
      matcherOf(text),
    );
    const told = this.told as Snapshot;
    if (told === snapshot) return found;
    // A move to another page is news, which the rest of the next outcome would not make sense without.
    const moved = isSamePage(told, snapshot) ? "" : `now at ${pageText(snapshot, { profile: planningProfile })}\n`;
    const { url, title } = moved ? snapshot : told;
    this.told = { ...afterPartialRead(told, snapshot, shown), url, title };
    return { ...found, text: moved + found.text };
  }

  recollection(options: ReadOptions): Reading {
    return this.partOf(new Transcript(this.told ?? NO_PAGE, this.viewOf(options)), options.maxTokens).reading;
  }

  async outcome(
    cause: StepSummary | undefined,
    { pending: waitedFor, snapshot }: Settled,
    profile = this.profile,
  ): Promise<Outcome> {
    const { monitor, told: before } = this;
    monitor.events.rethrow();
    const { snapshot: after, change, events: seen, repeats } = await monitor.check(snapshot);
    // The copy that follows the pointer in a drag floats as a toast does.
    const messages = passingMessages(
      seen.messages,
      cause?.action === "drag" ? [] : repeats,
      before?.lines ?? [],
      after.lines,
    );
    const events = safeEvents({ ...seen, messages }, monitor.scanner.secrets);
    const pending = waitedFor.length === 0 && monitor.lifeline.navigation ? [navigationText(monitor)] : waitedFor;
    const account = this.narrator.tell({
      cause: cause?.text,
      action: cause?.action,
      before,
      after,
      events,
      pending,
      profile,
    });
    this.told = after;
    this.counts[COUNTERS[change.verdict]]++;
    const wait = { settled: pending.length === 0, pending, laterTimers: monitor.laterTimers.splice(0) };
    return { change, ...account, url: after.url, loaded: before?.document !== after.document, ...wait, ...events };
  }

  private partOf(transcript: Transcript, maxTokens: number | undefined, cursor?: string): Part {
    const part = transcript.part(maxTokens, cursor);
    if (part.reading.meta.nextCursor) this.paged = { transcript, maxTokens };
    return part;
  }

  private viewOf({ planningProfile = this.profile, urls = false, filter }: ReadOptions): View {
    return { profile: planningProfile, urls, interactive: filter === "interactive" };
  }

  private async transcribe(options: ReadOptions): Promise<Transcript> {
    const { scanner, lifeline } = this.monitor;
    const snapshot = await scanner.refresh("full");
    this.counts.fullScans++;
    const ref = options.scope?.replace(/^\[(.*)\]$/, "$1") ?? "";
    const within = isRef(ref) ? controlFor(scanner, ref) : options.scope;
    const scope = within === undefined ? undefined : await lifeline.guard(linesInScope(scanner, snapshot, within));
    return new Transcript(snapshot, { ...this.viewOf(options), scope });
  }

  /** A cursor continues its own reading, even if the page has changed since; but not once the page has left. */
  private async continuedBy(cursor: string | undefined): Promise<Reporter["paged"]> {
    if (cursor === undefined || !this.paged?.transcript.owns(cursor)) return undefined;
    return isSamePage(this.paged.transcript.snapshot, await this.monitor.scanner.refresh("check"))
      ? this.paged
      : undefined;
  }
}
