import { isSamePage } from "../change/told.js";
import { PagedeltaError } from "../model/errors.js";
import type { TakenStep } from "../model/item.js";
import type { Snapshot } from "../model/line.js";
import type { Outcome } from "../model/outcome.js";
import type { ActionName, DialogPolicy, Step } from "../model/step.js";
import { itemsOf } from "../snapshot/items.js";
import { urlText } from "../snapshot/style.js";
import { prepareCode } from "./actions/code.js";
import { perform } from "./actions/perform.js";
import { Resolver, takenTargetOf } from "./actions/resolve.js";
import type { Monitor } from "./monitor.js";
import type { ActOptions, ObserverSettings } from "./options.js";
import type { Reporter } from "./reporter.js";

const PRESSES: ReadonlySet<ActionName> = new Set(["click", "dblclick", "rightclick"]);

/** Takes a step from its target to its outcome, and tells its listeners of it. */
export class StepTaker {
  readonly listeners = new Set<(taken: TakenStep) => void>();

  constructor(
    private readonly monitor: Monitor,
    private readonly reporter: Reporter,
    private readonly settings: Pick<ObserverSettings, "dialogs" | "secrets">,
    private readonly dialogs: { policy: DialogPolicy | undefined },
  ) {}

  async take(step: Step, call: ActOptions): Promise<Outcome> {
    try {
      return await this.carryOut(step, call);
    } finally {
      this.dialogs.policy = this.settings.dialogs;
      await this.monitor.span.endAction();
    }
  }

  private async carryOut(step: Step, call: ActOptions): Promise<Outcome> {
    const { action, at, to } = step;
    const { monitor, reporter } = this;
    const { span, scanner } = monitor;
    await monitor.foreground.enter();
    // While the DOM stands, a ref means the same node, and the hit test of a press sees what styles have done to it.
    const isPress = PRESSES.has(action) && step.text === undefined && scanner.controls.has(step.ref ?? "");
    const hasBegun = isPress && reporter.told === scanner.snapshot && (await span.beginIfClean());
    const snapshot = (hasBegun && scanner.snapshot) || (await reporter.prepare());
    // Scrolling the page is harmless wherever it has got to.
    if (action !== "scroll" || (step.ref ?? step.text ?? step.query) !== undefined) this.assertTold(snapshot);
    const resolver = new Resolver(monitor, reporter.told, snapshot);
    const target = await resolver.target(step, action);
    const destination = to === undefined ? undefined : await resolver.destination(to);
    const cause = [action, target?.name, at && `at ${at.x},${at.y}`].filter(Boolean).join(" ");
    const writeCode = call.code ? await prepareCode(step, { target, at }, destination) : undefined;
    const tell = this.telling(step, snapshot, {
      target: takenTargetOf({ target, at }),
      to: destination && takenTargetOf(destination),
    });

    if (!hasBegun) await span.begin(true);
    this.dialogs.policy = step.dialogs ?? this.settings.dialogs;
    try {
      const proof = await perform(monitor, step, { target, at }, destination);
      const settled = await span.settle();
      if (proof && !monitor.watchdog.navigation) {
        settled.snapshot ??= await scanner.refresh("scan");
        await proof();
      }
      const outcome = await reporter.outcome({ action, text: cause }, settled, call);
      if (writeCode) outcome.code = writeCode(monitor.events.answer, scanner.masker, this.settings.secrets ?? {});
      return tell(outcome);
    } catch (error) {
      if (monitor.page.isClosed()) tell(undefined);
      throw error;
    }
  }

  /** Call it before the step, and what it gives with the outcome. */
  telling(input: Step | string, before: Snapshot | undefined, targets: Pick<TakenStep, "target" | "to">) {
    const startedAt = performance.now();
    return <O extends Outcome | undefined>(outcome: O): O => {
      const [old, now] = [before ?? { lines: [] }, (outcome && this.reporter.told) ?? { lines: [] }];
      const { answer } = this.monitor.events;
      const pages = { fromUrl: before?.url ?? "about:blank", before: () => itemsOf(old), after: () => itemsOf(now) };
      for (const listener of this.listeners) listener({ input, ...targets, answer, startedAt, outcome, ...pages });
      return outcome;
    };
  }

  private assertTold(now: Snapshot): void {
    if (this.reporter.told && isSamePage(this.reporter.told, now)) return;
    const place = urlText(now.url, { profile: "default" });
    throw new PagedeltaError(
      "stale-ref",
      `The page has navigated to ${place} since it was last reported. Read it, or ask for its changes, first.`,
    );
  }
}
