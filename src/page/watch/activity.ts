import type { Activity, HookAnswers, HookReport, RequestOrigin, SilentEdits } from "../../model/probe.js";
import { isKeyCatcher } from "../dom/editors.js";
import { focusedElement } from "../dom/tree.js";
import { AnimationWatch } from "./animations.js";

/** Smooth scrolling fires an event each frame, and what listens to it starts work after the last. */
const SCROLL_GRACE_MS = 40;
/** The receiver of a message gets a moment to start its own work. */
const MESSAGE_GRACE_MS = 20;
/** More messages or scroll events than this in one period are a stream, not a reply. */
const EVENTS_AWAITED = 100;

/** A repeating timer that has changed nothing for this long, and for a whole turn of its own, only keeps watch. */
const IDLE_LOOP_MS = 400;

declare const navigation: EventTarget | undefined;

/** What is still going on in this document because of the present period. */
export class ActivityWatch {
  acting = false;
  private readonly animations = new AnimationWatch();
  private busy = { until: 0, events: 0, with: "" };
  private mutations = 0;
  private downloads = 0;
  /** When the repeating timers were first seen with no other work, and no mutation since. */
  private loopsIdleSince: number | undefined;

  /** `hookKey` names the events over which the timer hook, in the page's own world, is reached. */
  constructor(
    private readonly hookKey: string,
    private readonly signal: AbortSignal,
  ) {
    this.listen();
  }

  noteMutation(): void {
    this.mutations++;
    this.loopsIdleSince = undefined;
  }

  begin(acting: boolean): RequestOrigin[] {
    this.acting = acting;
    this.busy = { until: 0, events: 0, with: "" };
    this.downloads = 0;
    this.loopsIdleSince = undefined;
    this.animations.begin();
    this.listen();
    return this.askHook("begin")?.requests ?? [];
  }

  report(patience: number, endsAreHeard: boolean): Activity {
    const { pending, loops = [], later, requests } = this.askHook("report") ?? { pending: [], later: [], requests: [] };
    if (pending.length > 0 || loops.length === 0) this.loopsIdleSince = undefined;
    pending.push(...this.awaited(loops));
    if (this.animations.anyEndingWithin(patience, endsAreHeard)) pending.push("an animation");
    if (performance.now() < this.busy.until) pending.push(this.busy.with);
    const { mutations, downloads } = this;
    return { pending, later, requests, mutations, downloads, loading: document.readyState === "loading" };
  }

  /** The hook knows that no script is about to run. */
  get isIdle(): boolean {
    const report = this.askHook("report");
    return report?.pending.length === 0 && report.loops?.length === 0 && !report.mayAwaitFrame;
  }

  get edits(): SilentEdits {
    return this.askHook("edits") ?? {};
  }

  /** For a mutation observer, which runs right after the code that made the mutations. */
  readonly isPrompted = (): boolean =>
    (window.event instanceof UIEvent && window.event.isTrusted) || (this.askHook("report")?.prompted ?? false);

  private awaited(loops: NonNullable<HookReport["loops"]>): string[] {
    if (loops.length === 0) return [];
    // For as long as an editor has the focus, it blinks its caret and polls its field.
    const focused = focusedElement();
    if (focused && isKeyCatcher(focused)) return [];
    this.loopsIdleSince ??= performance.now();
    const idle = performance.now() - this.loopsIdleSince;
    return loops.flatMap(({ what, ms }) => (idle < ms + IDLE_LOOP_MS ? what : []));
  }

  /** `document.open()` drops the window's listeners, and adding them again is harmless. */
  private listen(): void {
    const options = { capture: true, passive: true, signal: this.signal };
    addEventListener("scroll", this.onScroll, options);
    addEventListener("message", this.onMessage, options);
    if (typeof navigation === "object") navigation.addEventListener("navigate", this.onNavigate, options);
  }

  private readonly onScroll = (): void => this.hold("scrolling", SCROLL_GRACE_MS);

  private readonly onMessage = (): void => this.hold("a message between frames", MESSAGE_GRACE_MS);

  /** A link with `download` shows no request until its reply has come. */
  private readonly onNavigate = (event: Event): void => {
    if ("downloadRequest" in event && event.downloadRequest !== null) this.downloads++;
  };

  private hold(reason: string, ms: number): void {
    if (++this.busy.events > EVENTS_AWAITED) return;
    this.busy.until = Math.max(this.busy.until, performance.now() + ms);
    this.busy.with = reason;
  }

  private askHook<Command extends keyof HookAnswers>(command: Command): HookAnswers[Command] | undefined {
    let answer: HookAnswers[Command] | undefined;
    const take = (event: Event): void => {
      answer = (event as CustomEvent<HookAnswers[Command]>).detail;
    };
    performance.addEventListener(`${this.hookKey}:answer`, take);
    performance.dispatchEvent(new CustomEvent(this.hookKey, { detail: command }));
    performance.removeEventListener(`${this.hookKey}:answer`, take);
    return answer;
  }
}
