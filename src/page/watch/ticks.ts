import type { Batch } from "./mutations.js";

/** Text that has changed this often with no action running changes by itself. */
const TICKS = 2;
/** A pause this long ends the ticking. */
const PAUSE_MS = 5000;

/** Learns which elements hold text that changes by itself, such as a clock. */
export class Ticks {
  private readonly unprompted = new WeakMap<Node, { count: number; at: number }>();

  /** Notes one batch of mutations, and tells whether it holds anything but ticks. */
  note({ records, at: now }: Batch, acting: boolean): boolean {
    let news = false;
    for (const { type, target } of records) {
      const holder = type === "characterData" ? target.parentNode : target;
      if (!holder) continue;
      const seen = this.unprompted.get(holder);
      const count = seen && now - seen.at < PAUSE_MS ? seen.count : 0;
      news ||= count < TICKS;
      if (seen?.at !== now && (seen || !acting))
        this.unprompted.set(holder, { count: acting ? count : count + 1, at: now });
    }
    return news;
  }

  has(holder: Node): boolean {
    return (this.unprompted.get(holder)?.count ?? 0) >= TICKS;
  }
}
