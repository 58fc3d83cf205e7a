// From the ref or the words of a step to its target.

import { newRecordOver } from "../../change/diff/retitled.js";
import type { WordsMatch } from "../../model/actor.js";
import { PagedeltaError } from "../../model/errors.js";
import { FITS, fitOf, mentions } from "../../model/fit.js";
import type { TakenTarget } from "../../model/item.js";
import type { ControlPiece, Snapshot } from "../../model/line.js";
import type { Destination, Point, Step } from "../../model/step.js";
import { shorten, tidy } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { findControl, listed, type Match, matchControls, nearMisses, theOnly } from "../../snapshot/find.js";
import { quote } from "../../snapshot/style.js";
import { controlHead } from "../../snapshot/text/control-text.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import { ControlHandle, controlFor, GONE, type Handle, type Verb, WordsHandle } from "./handle.js";

const LINE_LENGTH = 60;

/** A target, a point in it, or a point in the viewport. */
export interface Aimed {
  target?: Handle;
  at?: Point;
}

export function takenTargetOf({ target, at }: Aimed): TakenTarget {
  const control = target instanceof WordsHandle ? target.holder : (target as ControlHandle | undefined);
  return { ref: control?.control.element.ref, words: target instanceof WordsHandle ? target.words : undefined, at };
}

export type Words = WordsMatch & { document: number };

type Naming = Pick<Step, "ref" | "text" | "query" | "role"> & Partial<Pick<Step, "action">>;

/** Lower is better. */
const orderOf = ({ fit, covered }: Pick<Match, "fit" | "covered">): number =>
  fit === "inside" ? Number.POSITIVE_INFINITY : FITS.indexOf(fit) + (covered ? FITS.length : 0);

/** The places where the page shows some words, best first. */
export async function findWords(
  scanner: PageScanner,
  text: string,
  within?: ControlPiece,
  inFields = false,
): Promise<Words[]> {
  const answers = await scanner.askAll(async (probe, id) => {
    if (within && id !== within.document) return [];
    const found = await probe.call("findWords", text, within?.node ?? null, inFields);
    return isRefusal(found) ? [] : found.map((match) => ({ ...match, document: id }));
  });
  return (
    answers
      .flat()
      .map((match) => ({ ...match, line: scanner.masker.mask(match.line) }))
      // Whether a guess is found must not tell how a secret goes on.
      .filter(({ line }) => !scanner.masker.any || fitOf(line, text) !== undefined)
      .sort((a, b) => Math.sign(orderOf(a) - orderOf(b)) || 0)
  );
}

/** Finds targets on the page as it is now. `told` is the page as the caller knows it. */
export class Resolver {
  constructor(
    private readonly scanner: PageScanner,
    private readonly told: Snapshot | undefined,
    private readonly now: Snapshot,
  ) {}

  byRef(ref: string, verb: Verb): ControlHandle {
    const told = controlsOf(this.told?.lines ?? []).find(({ element }) => element.ref === ref);
    const target = new ControlHandle(this.scanner, controlFor(this.scanner, ref, told), verb);
    // Its frame has a new document, of which the caller has not heard.
    if (told && told.document !== target.control.document) throw target.refusal(GONE);
    const title = this.told && this.told !== this.now && newRecordOver(ref, this.told.lines, this.now.lines);
    if (title)
      target.refuse("stale-ref", `now stands under ${quote(title)}, which is another record than was last reported`);
    return target;
  }

  async target(naming: Naming, verb: Verb): Promise<Handle | undefined> {
    const { ref, text, query, role, action } = naming;
    const holder = ref === undefined ? undefined : this.byRef(ref, verb);
    if (holder) return text === undefined ? holder : this.byWords(await this.search(text, verb, holder), text, verb);
    const wanted = text ?? query;
    if (wanted === undefined) return undefined;
    const copied = wanted.replace(/^\[(.*)\]$/, "$1");
    // Words that are a ref get a ref's refusal, if its control has gone.
    if (text === undefined && this.scanner.ledger.wasIssued(copied)) return this.byRef(copied, verb);
    const match = matchControls(this.now.lines, wanted, { role, action });
    const control = (): Handle => this.byRef(this.asTold(theOnly(match?.controls ?? [], wanted), wanted, naming), verb);
    if (role !== undefined) return this.byRef(findControl(this.now.lines, wanted, { role, action }).element.ref, verb);

    const fits = match !== undefined && match.fit !== "inside";
    const isSure = fits && !match.covered && (match.fit !== "part" || match.suited || query !== undefined);
    if (isSure && action !== "highlight") return control();
    const words = await this.search(wanted, verb);
    const [best] = words;
    const wordsWin =
      best && best.fit !== "inside" && (!fits || action === "highlight" || orderOf(best) < orderOf(match));
    if (fits && !wordsWin) return control();
    if (!wordsWin && this.told) this.assertNotJustGone(this.told, wanted, naming, verb);
    return this.byWords(words, wanted, verb, match?.controls);
  }

  async destination(to: Destination): Promise<Aimed> {
    if (typeof to === "string") return { target: await this.target({ query: to }, "drop on") };
    const at = to.x === undefined || to.y === undefined ? undefined : { x: to.x, y: to.y };
    return { target: "ref" in to || "text" in to ? await this.target(to, "drop on") : undefined, at };
  }

  /** The caller means the control that it was told of, and not a namesake that has taken its place since. */
  private asTold(control: ControlPiece, wanted: string, { role, action }: Naming): string {
    const { ref, label } = control.element;
    if (!this.told || this.told === this.now) return ref;
    const [told, other] = matchControls(this.told.lines, wanted, { role, action })?.controls ?? [];
    return told && !other && told.element.label === label && !this.scanner.controls.has(told.element.ref)
      ? told.element.ref
      : ref;
  }

  private assertNotJustGone(told: Snapshot, wanted: string, { action }: Naming, verb: Verb): void {
    const match = matchControls(told.lines, wanted, { action });
    if (match && match.fit !== "inside") this.byRef((match.controls[0] as ControlPiece).element.ref, verb);
  }

  private search(text: string, verb: Verb, within?: ControlHandle): Promise<Words[]> {
    return findWords(this.scanner, tidy(text), within?.control, verb === "highlight");
  }

  private async byWords(found: Words[], text: string, verb: Verb, nearControls: ControlPiece[] = []): Promise<Handle> {
    const [best] = found;
    if (!best || best.fit === "inside") throw await this.notFound(text, found, nearControls);
    const equals = found.filter((one) => orderOf(one) === orderOf(best));
    const holder = this.holderOf(best);
    const isOneControl =
      holder !== undefined && verb !== "highlight" && equals.every((one) => this.holderOf(one) === holder);
    if (equals.length > 1 && !isOneControl) {
      const candidates = listed(equals.map((one) => this.candidateText(one)));
      throw new PagedeltaError(
        "ambiguous",
        `${this.quoted(text)} stands in ${equals.length} places; give more of its words, a ref or a point: ${candidates}.`,
      );
    }
    return new WordsHandle(this.scanner, best, tidy(text), verb, holder && this.byRef(holder.element.ref, verb));
  }

  private async notFound(text: string, near: Words[], nearControls: ControlPiece[]): Promise<PagedeltaError> {
    const candidates = [
      ...nearControls.map((control) => controlHead(control)),
      ...near
        .filter((one) => !nearControls.includes(this.holderOf(one) as ControlPiece))
        .map((one) => this.candidateText(one)),
    ];
    const isHidden = (await this.scanner.askAll((probe) => probe.call("hides", tidy(text)))).includes(true);
    const message = isHidden
      ? `${this.quoted(text)} is hidden. Open or hover over what holds it first.`
      : `No control on the page is labelled ${this.quoted(text)}, and no text says it.`;
    return new PagedeltaError("not-found", message + this.shapeAdvice(text) + nearMisses(candidates));
  }

  /** A reading describes shapes in words that the page does not show. */
  private shapeAdvice(text: string): string {
    const shapes = this.now.lines
      .flatMap((line) => ("pieces" in line ? line.pieces : []))
      .flatMap((piece) =>
        piece.type === "image" && piece.medium === "shape" && mentions(piece.label, text) ? quote(piece.label) : [],
      );
    return shapes.length > 0 ? ` It describes a shape, which takes a point: ${listed(shapes)}.` : "";
  }

  private quoted(text: string): string {
    return quote(this.scanner.masker.mask(tidy(text)));
  }

  private holderOf({ document, control: node }: Words): ControlPiece | undefined {
    return node === undefined ? undefined : this.scanner.controlAt({ document, node });
  }

  private candidateText(words: Words): string {
    const holder = this.holderOf(words);
    const { line, middle } = words;
    const where = holder ? ` in [${holder.element.ref}]` : middle ? ` at ${middle.x},${middle.y}` : "";
    return quote(shorten(line, LINE_LENGTH)) + where;
  }
}
