// Learns which elements hold text that changes by itself, such as a clock.
import type { Batch } from "./mutations.js";

/** Text that has changed this often with no action running changes by itself. */
const TICKS = 2;
/** A pause this long ends the ticking. */
const PAUSE_MS = 5000;

let unprompted = new WeakMap<Node, { count: number; at: number }>();
/** Those that the running action has changed too. What they show now is its result. */
let prompted = new WeakSet<Node>();

const holderOf = ({ type, target }: MutationRecord): Node | null =>
  type === "characterData" ? target.parentNode : target;

const hasTicked = (holder: Node | null): boolean => holder !== null && (unprompted.get(holder)?.count ?? 0) >= TICKS;

export const isTicking = (holder: Node): boolean => hasTicked(holder) && !prompted.has(holder);

export function forgetTicks(): void {
  unprompted = new WeakMap();
}

export function forgetPrompted(): void {
  prompted = new WeakSet();
}

/** For mutations as they arrive in an action, while `isCaused` can still tell what made them. */
export function notePrompted(records: MutationRecord[], isCaused: () => boolean): void {
  const holders = records.map(holderOf).filter(hasTicked) as Node[];
  if (holders.length > 0 && isCaused()) for (const holder of holders) prompted.add(holder);
}

/** Notes one batch of mutations, and tells whether it holds anything but ticks. */
export function noteTicks({ records, at: now, isLoading }: Batch, acting: boolean): boolean {
  if (isLoading) return true;
  let news = false;
  for (const record of records) {
    const holder = holderOf(record);
    if (!holder) continue;
    const seen = unprompted.get(holder);
    const count = seen && now - seen.at < PAUSE_MS ? seen.count : 0;
    news ||= count < TICKS;
    if (seen?.at !== now && (seen || !acting)) unprompted.set(holder, { count: acting ? count : count + 1, at: now });
  }
  return news;
}
