import { type RefHolder, stemOf } from "./identity.js";

/** The stems of some controls, and the runs of text in their rows. */
export class ControlTally {
  private readonly stems = new Map<string, number>();
  private readonly runs = new Map<string, number>();

  hasStem(stem: string): boolean {
    return this.stems.has(stem);
  }

  hasRun(run: string): boolean {
    return this.runs.has(run);
  }

  /** Counts these controls in, or out. */
  count(holders: RefHolder[], step: 1 | -1): void {
    const add = (counts: Map<string, number>, key: string): void => {
      const count = (counts.get(key) ?? 0) + step;
      if (count > 0) counts.set(key, count);
      else counts.delete(key);
    };
    for (const holder of holders) {
      add(this.stems, stemOf(holder));
      for (const run of holder.row) add(this.runs, run);
    }
  }
}
