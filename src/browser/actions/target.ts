import type { Page } from "playwright-core";
import type { ActionName } from "../../model/action.js";
import { type ErrorCode, PagedeltaError } from "../../model/errors.js";
import type { Control } from "../../model/line.js";
import type { Refusal } from "../../model/probe.js";
import { controlName } from "../../snapshot/control-text.js";
import { quote } from "../../snapshot/style.js";
import { unlessGone } from "../frames/gone.js";
import type { Monitor } from "../monitor.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal, type Probe } from "../probe/probe.js";

export const GONE: Refusal = { refused: "stale-ref", reason: "is no longer on the page" };

/** The control that has a ref in the latest snapshot. `told` is the one that had it when the caller last heard. */
export function controlFor(scanner: PageScanner, ref: string, told?: Control): Control {
  const control = scanner.controls.get(ref);
  if (control) return control;
  if (!scanner.ledger.wasIssued(ref)) {
    throw new PagedeltaError(
      "unknown-ref",
      `Unknown ref ${quote(ref)}: no control on this page has it. Take one from a reading.`,
    );
  }
  const name = told ? controlName(told.element) : "its control";
  throw new PagedeltaError(
    "stale-ref",
    `The ref ${ref} is stale: ${name} is no longer on the page, or has become another control.`,
  );
}

/** A tooltip that opens inside a control as the pointer arrives adds to its label, and so gives it a new ref. */
function hasGrown(before: Control, now: Control): boolean {
  const sameNode = now.document === before.document && now.node === before.node;
  const [old, label] = [before.element.label, now.element.label];
  return sameNode && label !== old && (old === "" || label.startsWith(`${old} `) || label.endsWith(` ${old}`));
}

/** The control that an action works on, and the way to it. */
export class Target {
  constructor(
    readonly monitor: Monitor,
    public control: Control,
    private readonly verb: ActionName | "locate" | "drop on",
  ) {}

  get page(): Page {
    return this.monitor.page;
  }

  get frame(): FrameReader {
    const frame = this.monitor.scanner.frameOf(this.control);
    if (!frame) throw this.refusal(GONE);
    return frame;
  }

  refusal({ refused, reason }: Refusal): PagedeltaError {
    const { element } = this.control;
    const cause = this.monitor.scanner.secrets.mask(reason);
    return new PagedeltaError(refused, `Cannot ${this.verb} [${element.ref}] ${controlName(element)}: it ${cause}.`);
  }

  refuse(refused: ErrorCode, reason: string): never {
    throw this.refusal({ refused, reason });
  }

  assertEnabled(): void {
    if (!this.control.element.enabled) this.refuse("disabled", "is disabled");
  }

  /** Asks the control's probe. A document that has left counts as a refusal. */
  async try<T>(question: (probe: Probe, node: number) => Promise<T>): Promise<T | Refusal> {
    const probe = this.frame.document?.probe as Probe;
    const answer = await this.monitor.lifeline.guard(unlessGone(question(probe, this.control.node)));
    return answer === undefined ? GONE : answer;
  }

  /** Like `try`, but a refusal is thrown. */
  async ask<T>(question: (probe: Probe, node: number) => Promise<T | Refusal>): Promise<T> {
    const answer = await this.try(question);
    if (isRefusal(answer)) throw this.refusal(answer);
    return answer as T;
  }

  /** Asks once input has been sent, when the control may rightly be gone and the page on its way elsewhere. */
  async askAfterwards<T>(question: (probe: Probe, node: number) => Promise<T>): Promise<T | undefined> {
    const probe = this.monitor.scanner.frameOf(this.control)?.document?.probe;
    return probe && this.monitor.lifeline.unlessNavigating(() => unlessGone(question(probe, this.control.node)));
  }

  /** Sends input, which a stuck page never acknowledges. */
  send<T>(input: (page: Page) => Promise<T>): Promise<T> {
    return this.monitor.lifeline.guard(input(this.page));
  }

  /** Follows the ref through whatever the page has changed, and tells whether it is still on the same node. */
  async follow(): Promise<boolean> {
    const { scanner } = this.monitor;
    const before = this.control;
    await scanner.refresh("check");
    const { ref } = before.element;
    const grown = scanner.controls.has(ref)
      ? undefined
      : [...scanner.controls.values()].find((now) => hasGrown(before, now));
    this.control = grown ?? controlFor(scanner, ref, before);
    if (this.control.document !== before.document) throw this.refusal(GONE);
    return this.control.node === before.node;
  }
}

/** Runs once the page has settled, on the control as it then is, and throws if the action did not take. */
export type Proof = (after: Control) => void;
