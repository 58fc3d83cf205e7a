import { setTimeout as sleep } from "node:timers/promises";
import { namesOf } from "../graph/endpoints.js";
import type { Exchange, JobReport } from "../protocol/queue.js";
import type { Run } from "./run.js";

/** For an app that does not say how long to wait. It doubles with each refusal in a row. */
const PAUSE_MS = { first: 1000, most: 60_000 };
/** After a refusal requests are spread out. The gap doubles with each further one, and shrinks with each task that passes. */
const GAP_MS = { first: 125, most: 4000, least: 20 };
const GAP_KEPT = 0.9;
/** An endpoint that refuses one job so often, or for so long, while the app answers elsewhere, is not busy but shut. */
const SHUT = { refusals: 5, ms: 300_000 };
/** A route that hangs up while others answer is broken. So is one behind a gateway's error, in an app that has such routes. */
const BROKEN_REFUSALS = 2;
/** Node's timers overflow at about 24 days. */
const LONGEST_SLEEP_MS = 2 ** 31 - 1;

/** https://www.rfc-editor.org/rfc/rfc9110#field.retry-after */
export function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  // A date is read by the server's own clock.
  const [header, now] = [headers["retry-after"], Date.parse(headers.date ?? "") || Date.now()];
  const ms = /^\s*\d+(?:\.\d+)?\s*$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** The tries at one job. */
export interface Tries {
  /** At the start an app that is down is an error, and one that only refuses is not waited for without end. */
  isStart: boolean;
  isFirst: boolean;
  /** By endpoint, how often it has refused this job while the app answered elsewhere. */
  refusals: Map<string, number>;
}

/** Pauses and slows the whole run while the app is busy or down. */
export class BackOff {
  private until = 0;
  private slowed = 0;
  /** Counts the pauses. Jobs that began before one know nothing of it, and so do not lengthen the next. */
  private round = 0;
  private inARow = 0;
  private readonly shut = new Set<string>();

  constructor(private readonly run: Run) {}

  /** The least time between two requests, in ms. */
  get gap(): number {
    return Math.max(this.slowed, 1000 / (this.run.settings.maxRate ?? Number.POSITIVE_INFINITY));
  }

  /** Waits until no pause is on, and gives the round to pass to `judge`. */
  async passed(signal: AbortSignal): Promise<number> {
    signal.throwIfAborted();
    while (Date.now() < this.until)
      await sleep(Math.min(this.until - Date.now(), LONGEST_SLEEP_MS), undefined, { signal });
    return this.round;
  }

  /** Tells whether a job was turned away, and should be done again. */
  judge({ exchanges }: JobReport, round: number, tries: Tries): boolean {
    const isCurrent = round === this.round;
    const answered = exchanges.filter(({ response, turnedAway }) => response && !turnedAway);
    if (this.shut.size > 0) for (const exchange of answered) this.shut.delete(this.nameOf(exchange));
    const open = (): Exchange[] =>
      exchanges.filter((one) => one.turnedAway && (one.response || !tries.isStart) && !this.shut.has(this.nameOf(one)));
    if (answered.length > 0 || tries.isStart) this.blame(open(), tries);

    const refused = open();
    if (refused.length > 0) this.pause(refused, isCurrent, tries);
    else if (isCurrent && exchanges.length > 0) {
      this.inARow = 0;
      this.slowed = this.slowed > GAP_MS.least ? this.slowed * GAP_KEPT : 0;
    }
    return refused.length > 0;
  }

  private blame(refused: Exchange[], { refusals }: Tries): void {
    for (const [name, exchange] of new Map(refused.map((one) => [this.nameOf(one), one]))) {
      const count = (refusals.get(name) ?? 0) + 1;
      refusals.set(name, count);
      const isBroken = !exchange.response || (this.shut.size > 0 && isGatewayError(exchange.response.status));
      const asked = retryAfterMs(exchange.response?.headers) ?? 0;
      if (count < (isBroken ? BROKEN_REFUSALS : SHUT.refusals) && asked <= SHUT.ms) continue;
      this.shut.add(name);
      this.run.note(`${name} kept turning requests away, and was not waited for any longer.`);
      this.slowed = 0;
    }
  }

  private pause(refused: Exchange[], isCurrent: boolean, { isFirst }: Tries): void {
    const { run } = this;
    if (isCurrent) {
      this.round++;
      this.inARow++;
      this.slowed = Math.min(GAP_MS.most, Math.max(GAP_MS.first, this.slowed * 2));
    }
    const own = Math.min(PAUSE_MS.most, PAUSE_MS.first * 2 ** Math.max(0, this.inARow - 1));
    const asked = Math.max(...refused.map((exchange) => retryAfterMs(exchange.response?.headers) ?? own));
    // Before the whole run waits that long, a second try shows whether the whole app asks for it.
    const ms = asked > SHUT.ms && isFirst ? own : asked;
    this.until = Math.max(this.until, Date.now() + ms);
    if (!isCurrent) return;
    const status = refused[0]?.response?.status;
    const silence = refused[0]?.failure?.includes("REFUSED") ? "took no connection" : "hung up";
    const cause = `The app ${status ? `answered ${status}` : silence}`;
    run.note(`${cause} at times, so the run waited and went slower.`);
    run.settings.onNotice?.(`${cause}. Waiting ${Math.ceil(ms / 1000)} s.`);
  }

  private nameOf(exchange: Exchange): string {
    return namesOf(exchange, this.run.graph.patterns).join(", ");
  }
}

const isGatewayError = (status: number): boolean => status === 502 || status === 504;
