import { estimateTokens, type Observer, type PlanningProfile, type Stats } from "../index.js";

export interface Saving {
  bytes: number;
  tokens: number;
}

type Tally = Record<"calls" | "bytes" | "tokens" | "savedBytes" | "savedTokens", number>;

export interface MetricsReport {
  total: Tally;
  /** By tool, then by profile. */
  tools: Record<string, Partial<Record<PlanningProfile, Tally>>>;
  scans: { skipped: number; partial: number; full: number };
}

const noTally = (): Tally => ({ calls: 0, bytes: 0, tokens: 0, savedBytes: 0, savedTokens: 0 });

/** What one client has been sent, and spared. */
export class Metrics {
  private readonly total = noTally();
  private readonly tools: MetricsReport["tools"] = {};
  private readonly retired: Stats[] = [];
  private readonly waiting: (() => void)[] = [];

  /** What was saved takes a whole reading to tell, so it is counted once the reply is on its way. */
  note(tool: string, profile: PlanningProfile, text: string, saved?: () => Saving): void {
    this.waiting.push(() => this.count(tool, profile, text, saved?.()));
    setImmediate(() => this.catchUp());
  }

  private catchUp(): void {
    for (const count of this.waiting.splice(0)) count();
  }

  private count(tool: string, profile: PlanningProfile, text: string, saved: Saving = { bytes: 0, tokens: 0 }): void {
    const [bytes, tokens] = [Buffer.byteLength(text), estimateTokens(text)];
    const own = this.tools[tool]?.[profile] ?? noTally();
    this.tools[tool] = { ...this.tools[tool], [profile]: own };
    for (const tally of [this.total, own]) {
      tally.calls++;
      tally.bytes += bytes;
      tally.tokens += tokens;
      tally.savedBytes += saved.bytes;
      tally.savedTokens += saved.tokens;
    }
  }

  /** Keeps the figures of a tab that has closed. */
  retire(stats: Stats | undefined): void {
    if (stats) this.retired.push(stats);
  }

  report(open: Stats[]): MetricsReport {
    this.catchUp();
    const sum = (key: keyof Stats): number => [...this.retired, ...open].reduce((all, stats) => all + stats[key], 0);
    const scans = { skipped: sum("skips"), partial: sum("scans"), full: sum("fullScans") };
    return { total: this.total, tools: this.tools, scans };
  }
}

/** What some texts saved, each of which stands in for a whole default reading. */
export function savingOf(texts: string[], observer: Observer): Saving {
  const { meta } = observer.recall({ planningProfile: "default" });
  const sum = (saved: (text: string) => number): number => texts.reduce((all, text) => all + saved(text), 0);
  return {
    bytes: sum((text) => meta.bytes - Buffer.byteLength(text)),
    tokens: sum((text) => meta.estimatedTokens - estimateTokens(text)),
  };
}
