// Explores the old version while the new one follows. Its roles take turns, each by its own agenda.
import { setTimeout as sleep } from "node:timers/promises";
import type { RoleExplorer } from "../explore/coordinator/role-explorer.js";
import type { StopReason } from "../explore/protocol/result.js";
import { Agenda } from "./order/agenda.js";
import type { Obstacles } from "./order/obstacles.js";
import type { TimeBudget } from "./order/time-budget.js";
import type { LiveVersion } from "./version.js";

/** How soon one version learns that the other has gone on. */
export const POLL_MS = 50;
/** The most of the time that fetching pages may take. */
const SWEEP_SHARE = 0.3;
/** What the roles divide among them. The rest may be needed for the retrials. */
const LEADING_SHARE = 0.7;

export class Leader {
  private readonly agendas: Map<string, Agenda>;

  constructor(
    private readonly old: LiveVersion,
    private readonly time: TimeBudget,
    obstacles: Obstacles,
    private readonly mustStop: () => boolean,
  ) {
    this.agendas = new Map(old.explorers.map(({ role }) => [role, new Agenda(old.run, role, time, obstacles)]));
  }

  agendaOf(role: string): Agenda {
    return this.agendas.get(role) as Agenda;
  }

  stoppedBy(reason: StopReason): RoleExplorer | undefined {
    return this.old.explorers.find(({ stopReason }) => stopReason === reason);
  }

  /** What is fetched next depends on the new version's answers. `judged` tells for how many tasks those have come. */
  async sweep(judged: () => number, signal: AbortSignal): Promise<void> {
    const { observed } = this.old.run;
    for (let known = -1; known < observed.length; await this.inTurns("sweep", () => SWEEP_SHARE, signal)) {
      known = observed.length;
      while (judged() < known) await sleep(POLL_MS, undefined, { signal });
    }
  }

  /** Each role has its part of the time, and then gets what the others have left. */
  async explore(signal: AbortSignal): Promise<void> {
    await this.inTurns("rest", (index) => (LEADING_SHARE * (index + 1)) / this.old.explorers.length, signal);
    await this.inTurns("rest", () => 1, signal);
  }

  /** `until` gives the share of the time at which the turn of each role ends. */
  private async inTurns(order: "sweep" | "rest", until: (index: number) => number, signal: AbortSignal): Promise<void> {
    for (const [index, explorer] of this.old.explorers.entries()) {
      const isTimeUp = (): boolean => this.mustStop() || this.time.spent > until(index);
      await explorer.explore(signal, 1, { ...this.agendaOf(explorer.role)[order], isTimeUp });
    }
  }
}
