import { Driver } from "./driver.js";
import { type Errand, Frontier } from "./frontier.js";
import type { State } from "./graph.js";
import { Login } from "./login.js";
import { Mapper } from "./mapper.js";
import { Novelty } from "./novelty.js";
import type { Role } from "./options.js";
import { Performer } from "./performer.js";
import { pointOf } from "./plan.js";
import type { ActionRecord, StopReason } from "./result.js";
import { resembles } from "./roles.js";
import type { Run } from "./run.js";
import { Surveyor } from "./surveyor.js";
import { isRefusal } from "./wayfinder.js";
import { stepText } from "./wording.js";

/** The loop, for one role: take an errand, do it, and judge what it found. */
export class Explorer {
  readonly frontier = new Frontier();
  readonly driver: Driver;
  readonly login: Login;
  private readonly novelty: Novelty;
  private readonly surveyor: Surveyor;
  private readonly mapper: Mapper;
  private readonly performer: Performer;

  constructor(
    private readonly run: Run,
    readonly role: Role,
    signal: AbortSignal,
  ) {
    this.driver = new Driver(run, role, signal);
    this.login = new Login(run, role, this.driver);
    this.novelty = new Novelty(run, role.name);
    this.surveyor = new Surveyor(run, this.driver, this.frontier, this.login.expected);
    this.mapper = new Mapper(run, this.driver, this.surveyor, this.novelty);
    this.performer = new Performer(run, this.driver, this.mapper, this.login.expected);
  }

  /** Explores from where signing in has left the tab, until nothing is left or a budget is spent. An aborted signal is thrown. */
  async explore(budget: { states: number; actions: number }): Promise<StopReason> {
    const { run, driver, frontier, mapper } = this;
    const [states, actions] = [run.graph.states.length, run.actions.length];
    run.traffic.cause = { description: "open the start page" };
    await mapper.arrive({ url: driver.sight.page.url, steps: [] }, undefined, 0);
    this.surveyor.addAddress(run.startUrl, mapper.position);
    await this.surviving(() => this.performer.linger());
    for (;;) {
      driver.signal.throwIfAborted();
      // What came after the last outcome is put down to the steps that led here.
      if (mapper.isCurrent) await this.surviving(async () => mapper.digest(await driver.catchUp()));
      if (frontier.size > 0 && run.graph.states.length - states >= budget.states) return "max-states";
      if (frontier.size > 0 && run.actions.length - actions >= budget.actions) return "max-actions";
      const errand = frontier.take((waiting) => this.performer.wayfinder.isAtHand(waiting));
      if (!errand) return this.surveyor.cutByDepth ? "max-depth" : "complete";
      if (!(await this.attend(errand, this.recordOf(errand)))) return "login-lost";
    }
  }

  /** Tries the address of a state that only other roles have seen. */
  async crossCheck(state: State): Promise<void> {
    const { run, driver } = this;
    run.traffic.cause = { state: state.id, description: "open a page that another role has" };
    await this.surviving(async () => {
      await driver.load(state.sight.page.url);
      if (run.graph.find(driver.sight) === state && resembles(driver.sight, state.sight))
        run.graph.note(state, this.role.name, driver.sight);
    });
  }

  private recordOf({ task, state, destination }: Errand): ActionRecord {
    const { run, role } = this;
    const description = task.steps.length > 0 ? stepText(pointOf(task)) : `open ${destination}`;
    const id = `a${run.actions.length + 1}`;
    const record = {
      id,
      role: role.name,
      from: state.id,
      description,
      steps: task.steps.map(stepText),
      appeared: [],
      vanished: [],
    };
    run.actions.push(record);
    run.settings.onProgress?.({
      role: role.name,
      states: run.graph.states.length,
      endpoints: this.novelty.endpoints.size,
      actions: run.actions.length,
      queued: this.frontier.size,
      doing: run.redactor.text(description),
    });
    return record;
  }

  /** Does an errand, and again if the login or the browser was lost under it. Tells whether the role is still signed in. */
  private async attend(errand: Errand, record: ActionRecord): Promise<boolean> {
    const { run, login, frontier } = this;
    const [found, began] = [this.novelty.mark(), Date.now()];
    for (const isRetry of [false, true]) {
      const { unauthorized } = run.traffic;
      const isSignedOut = (): boolean => login.isInDoubt(unauthorized);
      record.error = await this.surviving(() => this.performer.perform({ errand, record, isSignedOut }));
      let lost = false;
      if (run.browser.connected && isSignedOut()) await this.surviving(async () => (lost = await login.isLost()));
      if (run.browser.connected && !lost) {
        const idle = record.verdict === "skip" && !record.error;
        frontier.note(errand, found() ?? (idle ? "no-effect" : "nothing-new"), Date.now() - began);
        return true;
      }
      if (!lost) run.notes.add("The browser crashed, and was started again.");
      if (!(await login.renew())) return false;
      // A login may run out once by chance.
      if (isRetry && lost) run.hold(`${record.description}, once it had ended the login`, "sign-out", errand.state.id);
    }
    frontier.families.giveUp(errand.families);
    return true;
  }

  /** One broken page never ends a run. Gives what went wrong. */
  private async surviving(work: () => Promise<unknown>): Promise<string | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      this.driver.signal.throwIfAborted();
      if (!isRefusal(error)) await this.driver.discard();
      return String(error instanceof Error ? error.message : error).split("\n")[0];
    }
  }
}
