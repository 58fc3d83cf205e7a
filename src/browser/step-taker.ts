import type { Page } from "playwright-core";
import { isSamePage } from "../change/told.js";
import { MESSAGE_GROUPS } from "../effect/effect.js";
import type { AimedPoint } from "../model/actor.js";
import { PagedeltaError } from "../model/errors.js";
import type { PageItem, TakenStep } from "../model/item.js";
import type { Snapshot } from "../model/line.js";
import type { Outcome } from "../model/outcome.js";
import { CLICKS, type DialogPolicy, isCheck, type Step, type StoredStep } from "../model/step.js";
import { tidy } from "../model/words.js";
import { itemsOf } from "../snapshot/items.js";
import { urlText } from "../snapshot/style.js";
import { storedStepOf, type TakenInput } from "../snapshot/targets/describe.js";
import { prepareCode } from "./actions/code.js";
import type { Handle } from "./actions/handle.js";
import { sight } from "./actions/mouse.js";
import { Performer } from "./actions/perform.js";
import { Resolver, reachedBy } from "./actions/resolve.js";
import { WordSeeker } from "./actions/seek.js";
import { ruledBy } from "./actions/words.js";
import type { EventLog } from "./events/event-log.js";
import type { PageWatchdog } from "./frames/watchdog.js";
import { sourceOf } from "./locator.js";
import type { ActOptions } from "./options.js";
import type { PageScanner } from "./probe/page-scanner.js";
import type { Reporter } from "./reporter.js";
import type { Settler } from "./settle/settler.js";

/** Takes a step from its target to its outcome, and tells its listeners of it. */
export class StepTaker {
  readonly listeners = new Set<(taken: TakenStep) => void>();
  /** What the last step put up for a moment, or in an alert or a status. It may have gone since. */
  messages = (): string[] => [];
  private readonly performer: Performer;

  constructor(
    private readonly page: Page,
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly events: EventLog,
    private readonly settler: Settler,
    private readonly reporter: Reporter,
    private readonly secrets: Record<string, string>,
  ) {
    this.performer = new Performer(page, watchdog, scanner, settler);
  }

  async take(step: Step, call: ActOptions): Promise<Outcome> {
    try {
      return await this.carryOut(step, call);
    } finally {
      this.events.stepPolicy = undefined;
      await this.settler.endAction();
    }
  }

  private async carryOut(given: Step, call: ActOptions): Promise<Outcome> {
    const { action } = given;
    const { page, watchdog, scanner, events, settler, reporter } = this;
    const { hasBegun, sighted } = await this.beginEarly(given, call);
    const snapshot = (hasBegun && scanner.snapshot) || (await reporter.prepare());
    // Scrolling the page is harmless wherever it has got to.
    if (action !== "scroll" || (given.ref ?? given.text ?? given.query ?? given.target) !== undefined)
      this.assertTold(snapshot);
    const resolver = new Resolver(page, scanner, reporter.told, snapshot);
    const target = await resolver.target(given, action).catch((error: unknown) => this.seek(given, resolver, error));
    const step = await withPoints(given, target);
    const { at, to } = step;
    const destination = to === undefined ? undefined : await resolver.destination(to);
    const cause = [action, target?.name, at && `at ${at.x},${at.y}`].filter(Boolean).join(" ");
    const locate = (handle: Handle): Promise<string> => watchdog.guard(sourceOf(page, handle));
    const writeCode = call.code ? await prepareCode(step, { target, at }, destination, locate) : undefined;
    const reached = {
      target: reachedBy({ target, at }, step.target),
      to: destination && reachedBy(destination, typeof to === "object" ? to : undefined),
    };
    const endStep = this.beginStep({ step, ...reached }, snapshot);

    if (!hasBegun) await settler.begin(true);
    events.stepPolicy = dialogPolicyOf(step);
    try {
      const proof = await this.performer.perform(step, { target, at, sighted }, destination);
      const settled = await settler.settle();
      if (proof && !watchdog.navigation) {
        settled.snapshot ??= await scanner.refresh("scan");
        await proof();
      }
      const outcome = await reporter.outcome({ action, text: cause }, settled, call);
      if (writeCode) outcome.code = writeCode(events.answer, scanner.masker, this.secrets);
      return endStep(outcome);
    } catch (error) {
      if (page.isClosed()) endStep(undefined);
      throw error;
    }
  }

  /**
   * A click on a ref needs no scan first if the DOM has not changed: the ref still means the same node, and the click's own
   * hit test notices if a style has hidden or covered it.
   */
  private async beginEarly(step: Step, call: ActOptions): Promise<{ hasBegun: boolean; sighted?: AimedPoint }> {
    const { scanner, settler, reporter } = this;
    const isClick = CLICKS.includes(step.action) && (step.text ?? step.target) === undefined;
    const clicked = isClick && reporter.told === scanner.snapshot ? scanner.controls.get(step.ref ?? "") : undefined;
    if (!clicked) return { hasBegun: false };
    // The page may change when a key goes down, or while a locator is sought, so such a click is aimed afterwards.
    const pressesNext = !step.modifiers?.length && !call.code;
    const [hasBegun, sighted] = await Promise.all([
      settler.beginIfClean(),
      pressesNext ? sight(scanner, clicked, step.at) : undefined,
    ]);
    return hasBegun ? { hasBegun, sighted } : { hasBegun };
  }

  /** Call before the step. Returns a callback that takes the step's outcome, and passes the step to the listeners. */
  beginStep(taken: Omit<TakenInput, "answer"> | StoredStep, before: Snapshot | undefined) {
    const startedAt = performance.now();
    return <O extends Outcome | undefined>(outcome: O): O => {
      const [old, now] = [before ?? { lines: [] }, (outcome && this.reporter.told) ?? { lines: [] }];
      const { answer } = this.events;
      const pages = { fromUrl: before?.url ?? "about:blank", before: () => itemsOf(old), after: () => itemsOf(now) };
      const step = (): StoredStep => ("step" in taken ? storedStepOf({ ...taken, answer }, itemsOf(old)) : taken);
      const ref = "step" in taken ? taken.target.ref : undefined;
      if (!("action" in taken && isCheck(taken.action))) {
        const isMessage = ({ groups }: PageItem): boolean => groups.some((role) => MESSAGE_GROUPS.test(role));
        this.messages = () => [
          ...(outcome?.messages ?? []),
          ...pages.after().flatMap((item) => (isMessage(item) ? item.text : [])),
        ];
      }
      for (const listener of this.listeners) listener({ step, ref, startedAt, outcome, ...pages });
      return outcome;
    };
  }

  /** A scroll to words that are not on the page looks for them in its lists. */
  private async seek(step: Step, resolver: Resolver, error: unknown): Promise<Handle> {
    const words =
      step.action === "scroll" && !step.value && !step.ref && (step.text ?? step.query ?? step.target?.text);
    if (!words || !(error instanceof PagedeltaError && error.code === "not-found")) throw error;
    await this.settler.begin(true);
    const seeker = new WordSeeker(this.scanner, this.settler, tidy(words), this.watchdog.signal);
    const found = await seeker.seek(async (panes) =>
      step.in === undefined ? panes : ruledBy(this.scanner, step.in, panes),
    );
    if (found.length > 0) return resolver.byWords(found.slice(0, 1), words, "scroll");
    const ending = seeker.isOutOfTime
      ? "The time ran out while lists were scrolled for it."
      : "Scrolling did not bring it.";
    throw new PagedeltaError("not-found", `${error.message} ${ending}`);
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

/** A drag `by` a distance is one between two points of its target. */
async function withPoints({ by, ...step }: Step, target: Handle | undefined): Promise<Step> {
  if (!by) return step;
  const at = step.at ?? (await target?.ask((probe, node) => probe.call("holdOn", node)));
  return { ...step, at, to: at && { x: at.x + by.x, y: at.y + by.y } };
}

const dialogPolicyOf = ({ dialogs, dialog, promptText }: Step): DialogPolicy | undefined =>
  promptText === undefined || dialog === "dismiss" ? (dialog ?? dialogs) : () => promptText;
