import { type ErrorCode, PagedeltaError } from "../../model/errors.js";
import type { ControlPiece } from "../../model/line.js";
import type { Refusal } from "../../model/probe.js";
import type { ActionName } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { controlName } from "../../snapshot/text/control-text.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal, type Probe } from "../probe/probe.js";

export const GONE: Refusal = { refused: "stale-ref", reason: "is no longer on the page" };

export type Verb = ActionName | "locate" | "drop on" | "picture";

/** Runs once the page has settled and been scanned, and throws if the action did not take. */
export type Proof = () => void | Promise<void>;

/** The control that has a ref in the latest snapshot. `told` is the one that had it when the caller last heard. */
export function controlFor(scanner: PageScanner, ref: string, told?: ControlPiece): ControlPiece {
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
    `The ref ${ref} is stale: ${name} is hidden or no longer on the page, or has become another control.`,
  );
}

/** A handle on what an action works on in the live page. */
export abstract class Handle {
  /** The document and the number by which its probe knows the target. */
  abstract readonly place: { document: number; node: number };
  /** As a sentence names it. */
  abstract readonly name: string;

  constructor(
    protected readonly scanner: PageScanner,
    protected readonly verb: Verb,
  ) {}

  abstract assertEnabled(): void;

  /** Follows the target through whatever the page has changed, and tells whether it is still on the same node. */
  abstract follow(): Promise<boolean>;

  get frame(): FrameReader {
    const frame = this.scanner.frameOf(this.place.document);
    if (!frame) throw this.refusal(GONE);
    return frame;
  }

  protected get head(): string {
    return this.name;
  }

  /** An element that takes the pointer on this one's behalf. */
  part(node: number): Handle {
    return new PartHandle(this.scanner, this.verb, this, node);
  }

  refusal({ refused, reason }: Refusal): PagedeltaError {
    const cause = this.scanner.masker.mask(reason);
    return new PagedeltaError(refused, `Cannot ${this.verb} ${this.head}: it ${cause}.`);
  }

  refuse(refused: ErrorCode, reason: string): never {
    throw this.refusal({ refused, reason });
  }

  /** Asks the target's probe. A document that has left counts as a refusal. */
  async try<T>(question: (probe: Probe, node: number) => Promise<T>): Promise<T | Refusal> {
    const answer = await this.scanner.ask(this.frame, (probe) => question(probe, this.place.node));
    return answer === undefined ? GONE : answer;
  }

  /** Like `try`, but a refusal is thrown. */
  async ask<T>(question: (probe: Probe, node: number) => Promise<T | Refusal>): Promise<T> {
    const answer = await this.try(question);
    if (isRefusal(answer)) throw this.refusal(answer);
    return answer as T;
  }

  /** Asks once input has been sent, when the target may rightly be gone and the page on its way elsewhere. */
  async askAfterwards<T>(question: (probe: Probe, node: number) => Promise<T>): Promise<T | undefined> {
    const frame = this.scanner.frameOf(this.place.document);
    return frame && this.scanner.askUnlessNavigating(frame, (probe) => question(probe, this.place.node));
  }
}

class PartHandle extends Handle {
  readonly name: string;
  readonly place: Handle["place"];

  constructor(
    scanner: PageScanner,
    verb: Verb,
    private readonly whole: Handle,
    node: number,
  ) {
    super(scanner, verb);
    this.name = whole.name;
    this.place = { document: whole.place.document, node };
  }

  assertEnabled(): void {
    this.whole.assertEnabled();
  }

  follow(): Promise<boolean> {
    return this.whole.follow();
  }
}

/** A tooltip that opens inside a control as the pointer arrives adds to its label, and so gives it a new ref. */
function hasGrown(before: ControlPiece, now: ControlPiece): boolean {
  const [old, label] = [before.element.label, now.element.label];
  return label !== old && (old === "" || label.startsWith(`${old} `) || label.endsWith(` ${old}`));
}

export class ControlHandle extends Handle {
  constructor(
    scanner: PageScanner,
    public control: ControlPiece,
    verb: Verb,
  ) {
    super(scanner, verb);
  }

  get place(): ControlPiece {
    return this.control;
  }

  get name(): string {
    return controlName(this.control.element);
  }

  /** The control as the latest snapshot has it, under whatever ref. */
  get latest(): ControlPiece | undefined {
    const { scanner } = this;
    const control = scanner.controls.get(this.control.element.ref) ?? scanner.controlAt(this.control);
    return control?.document === this.control.document ? control : undefined;
  }

  protected override get head(): string {
    return `[${this.control.element.ref}] ${this.name}`;
  }

  assertEnabled(): void {
    if (!this.control.element.enabled) this.refuse("disabled", "is disabled");
  }

  async follow(): Promise<boolean> {
    const { scanner } = this;
    const before = this.control;
    await scanner.refresh("check");
    const { latest } = this;
    this.control = latest && hasGrown(before, latest) ? latest : controlFor(scanner, before.element.ref, before);
    if (this.control.document !== before.document) throw this.refusal(GONE);
    return this.control.node === before.node;
  }
}

/** Words on the page. The probe refuses them once they have changed. */
export class WordsHandle extends Handle {
  readonly name: string;

  constructor(
    scanner: PageScanner,
    readonly place: { document: number; node: number },
    readonly words: string,
    verb: Verb,
    /** The control that they are in. */
    readonly holder: ControlHandle | undefined,
  ) {
    super(scanner, verb);
    const isLabel = verb !== "highlight" && holder?.control.element.label === words;
    this.name = holder && isLabel ? holder.name : quote(scanner.masker.mask(words));
  }

  assertEnabled(): void {
    this.holder?.assertEnabled();
  }

  async follow(): Promise<boolean> {
    return true;
  }
}
