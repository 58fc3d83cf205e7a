import type { Outcome } from "../../index.js";
import { revealedBy } from "./revealed.js";

/** A longer timer is a time-out or a poll. */
const LONGEST_TIMER_MS = 5000;
/** A kind of timer is given up after this many waits in vain. */
const WAITS_IN_VAIN = 2;

/** How long the timers of an outcome that are worth waiting for take; 0 if it has none. */
export const lingerFor = ({ laterTimers }: Outcome): number =>
  Math.max(0, ...laterTimers.filter((ms) => ms <= LONGEST_TIMER_MS));

/** Learns which of an app's timers only take a toast or a tooltip away, by their delay and what came with them. */
export class TimerPolicy {
  private readonly inVain = new Map<string, number>();

  isWorthIt(outcome: Outcome): boolean {
    return lingerFor(outcome) > 0 && (this.inVain.get(kindOf(outcome)) ?? 0) < WAITS_IN_VAIN;
  }

  note(outcome: Outcome, paidOff: boolean): void {
    const kind = kindOf(outcome);
    this.inVain.set(kind, paidOff ? 0 : (this.inVain.get(kind) ?? 0) + 1);
  }
}

const kindOf = (outcome: Outcome): string =>
  `${lingerFor(outcome)} ${outcome.loaded} ${outcome.requests.length > 0} ${revealedBy(outcome).length > 0}`;
