import type { Outcome } from "../../index.js";
import { revealedBy } from "./revealed.js";

/** A longer timer is a time-out or a poll. */
const LONGEST_TIMER_MS = 5000;
const WAITS_IN_VAIN = 2;
/** A hasty run waits only once in vain for a timer that is this long. */
const LONG_TIMER_MS = 2000;

/** Learns which of an app's timers only take a toast or a tooltip away, by their delay and what came with them. */
export class TimerPolicy {
  private readonly inVain = new Map<string, number>();
  private readonly shunned = new Set<number>();

  constructor(private readonly isHasty: boolean) {}

  /** How long the timers of an outcome that may bring content take; 0 if it has none. */
  delayOf({ laterTimers }: Outcome): number {
    return Math.max(0, ...laterTimers.filter((ms) => ms <= LONGEST_TIMER_MS && !this.shunned.has(ms)));
  }

  isWorthIt(outcome: Outcome): boolean {
    return this.delayOf(outcome) > 0 && (this.inVain.get(this.kindOf(outcome)) ?? 0) < WAITS_IN_VAIN;
  }

  /** `late` is what came while the timers of `outcome` were waited for. */
  note(outcome: Outcome, late: Outcome): void {
    const [kind, delay] = [this.kindOf(outcome), this.delayOf(outcome)];
    const paidOff = late.loaded || revealedBy(late).length > 0;
    this.inVain.set(kind, paidOff ? 0 : (this.inVain.get(kind) ?? 0) + 1);
    // What a step's own short timer brings would pass for the long one's.
    const isOwn = paidOff && outcome.laterTimers.every((ms) => ms >= delay);
    if (this.isHasty && !isOwn && delay >= LONG_TIMER_MS) this.shunned.add(delay);
  }

  private kindOf(outcome: Outcome): string {
    return `${this.delayOf(outcome)} ${outcome.loaded} ${outcome.requests.length > 0} ${revealedBy(outcome).length > 0}`;
  }
}
