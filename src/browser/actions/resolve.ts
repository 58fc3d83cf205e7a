// From the ref, the words or the target of a step to an element of the live page.

import type { Page } from "playwright-core";
import { newRecordOver } from "../../change/text/place.js";
import type { AimedPoint } from "../../model/actor.js";
import { PagedeltaError } from "../../model/errors.js";
import { mentions } from "../../model/fit.js";
import type { ControlItem, PageItem } from "../../model/item.js";
import type { ControlPiece, Snapshot } from "../../model/line.js";
import { ACTIONS, type ActionName, CLICKS, type Destination, type Point, type Step } from "../../model/step.js";
import { namesControl, type Target } from "../../model/target.js";
import { shorten, tidy } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { itemsOf } from "../../snapshot/items.js";
import { quote, withoutBrackets } from "../../snapshot/style.js";
import {
  headsOf,
  listed,
  MissingTargetError,
  nearMisses,
  onlyOfRole,
  theControl,
} from "../../snapshot/targets/choose.js";
import type { Reached } from "../../snapshot/targets/describe.js";
import { controlsFor, type MatchOptions, matchTarget } from "../../snapshot/targets/match.js";
import type { Match } from "../../snapshot/targets/query.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { bySelector } from "./by-selector.js";
import { ControlHandle, controlFor, GONE, type Handle, type Verb, WordsHandle } from "./handle.js";
import { findWords, fits, orderOf, ruledBy, type Words } from "./words.js";

const LINE_LENGTH = 60;

/** A target, a point in it, or a point in the viewport. */
export interface Aimed {
  target?: Handle;
  at?: Point;
  /** Where the target could be hit when the step began, which saves the first question. */
  sighted?: AimedPoint;
}

/** `given` is the target that the step named, whose selectors are all there is to an element with no words. */
export function reachedBy({ target, at }: Aimed, given?: Target): Reached {
  if (!(target instanceof WordsHandle)) return { ref: (target as ControlHandle | undefined)?.control.element.ref, at };
  return { ref: target.holder?.control.element.ref, words: target.words, css: given?.css, at };
}

type Naming = Pick<Step, "ref" | "text" | "query" | "role" | "in" | "target">;

/** An action prefers the controls that can take it. */
const actionOf = (verb: Verb): ActionName | undefined => ACTIONS.find((action) => action === verb);

/** Finds targets on the page as it is now. `told` is the page as the caller knows it. */
export class Resolver {
  constructor(
    private readonly page: Page,
    private readonly scanner: PageScanner,
    private readonly told: Snapshot | undefined,
    private readonly now: Snapshot,
  ) {}

  byRef(ref: string, verb: Verb): ControlHandle {
    const told =
      this.told === this.scanner.snapshot
        ? this.scanner.controls.get(ref)
        : controlsOf(this.told?.lines ?? []).find(({ element }) => element.ref === ref);
    const target = new ControlHandle(this.scanner, controlFor(this.scanner, ref, told), verb);
    // Its frame has a new document, of which the caller has not heard.
    if (told && told.document !== target.control.document) throw target.refusal(GONE);
    const title = this.told && this.told !== this.now && newRecordOver(ref, this.told.lines, this.now.lines);
    if (title)
      target.refuse("stale-ref", `now stands under ${quote(title)}, which is another record than was last reported`);
    return target;
  }

  async target(naming: Naming, verb: Verb): Promise<Handle | undefined> {
    const { ref, text, query, role, target, in: place } = naming;
    const { ledger } = this.scanner;
    if (target) return this.byTarget(target, verb);
    const holder = ref === undefined ? undefined : this.byRef(ref, verb);
    if (holder) return text === undefined ? holder : this.byWords(await this.search(text, verb, holder), text, verb);
    const wanted = text ?? query;
    if (wanted === undefined) return undefined;
    // Words that are a ref get a ref's refusal, if its control has gone.
    if (text === undefined && ledger.wasIssued(withoutBrackets(wanted)))
      return this.byRef(withoutBrackets(wanted), verb);
    if (place !== undefined && ledger.wasIssued(place)) return this.target({ ref: place, text: wanted }, verb);
    const withRole = role === undefined && text === undefined ? await this.withRole(wanted, verb) : undefined;
    const called: Target = { query: wanted, role, in: place, ...withRole };
    if (place !== undefined) return this.inPlace(called, place, verb);
    return called.role === undefined
      ? this.controlOrWords(wanted, verb, text === undefined)
      : this.control(called, verb);
  }

  async destination(to: Destination): Promise<Aimed> {
    if (typeof to === "string") return { target: await this.target({ query: to }, "drop on") };
    const { x, y, ref, ...target } = to;
    const isTarget = ref === undefined && (namesControl(target) || target.css);
    const naming = isTarget ? { target } : { ref, text: target.text };
    return {
      target: await this.target(naming, "drop on"),
      at: x === undefined || y === undefined ? undefined : { x, y },
    };
  }

  private get items(): PageItem[] {
    return itemsOf(this.now);
  }

  private match(called: Target, verb: Verb, items = this.items, among?: MatchOptions["among"]): Match | undefined {
    return matchTarget(called, items, { action: actionOf(verb), among });
  }

  private async control(called: Target, verb: Verb, match = this.match(called, verb)): Promise<ControlHandle> {
    const item = (await this.onlyUncovered(match, verb)) ?? theControl(called, this.items, actionOf(verb));
    return this.byRef(this.asTold(item, called, verb), verb);
  }

  /** Where no row, heading or group has the words of `in`, they may be a plain title. The target may be plain words too. */
  private async inPlace(called: Target, place: string, verb: Verb): Promise<Handle> {
    const { items, scanner } = this;
    const match = this.match(called, verb);
    if (fits(match)) return this.control(called, verb, match);
    const held = new Set((await ruledBy(scanner, place, scanner.listControls())).map(({ element }) => element));
    const among = (item: ControlItem): boolean => held.has(item.control);
    const unplaced = { ...called, in: undefined };
    if (fits(this.match(unplaced, verb, items, among)))
      return this.byRef(theControl(unplaced, items, actionOf(verb), among).control.ref, verb);
    const { query = "", role } = called;
    const words = role === undefined ? await ruledBy(scanner, place, await this.search(query, verb)) : [];
    return words.length > 0
      ? this.byWords(words, query, verb)
      : (this.byRole(called, verb) ?? this.control(called, verb));
  }

  /** The better fit wins. With `prefersControl`, a part of a label comes before plain words too. */
  private async controlOrWords(wanted: string, verb: Verb, prefersControl: boolean): Promise<Handle> {
    const called = { query: wanted };
    const match = this.match(called, verb);
    const isSure = fits(match) && !match.covered && (match.fit !== "part" || match.suited || prefersControl);
    if (isSure && verb !== "highlight") return this.onWords(await this.control(called, verb, match), wanted, verb);
    const words = await this.search(wanted, verb);
    const [best] = words;
    if (fits(best) && (!fits(match) || verb === "highlight" || orderOf(best) < orderOf(match)))
      return this.byWords(words, wanted, verb);
    if (fits(match)) return this.control(called, verb, match);
    const ofRole = this.byRole(called, verb);
    if (ofRole) return ofRole;
    // A control that has just gone gets a stale ref's refusal.
    const told = this.told && this.match(called, verb, itemsOf(this.told));
    if (fits(told)) this.byRef((told.controls[0] as ControlItem).control.ref, verb);
    throw await this.notFound(wanted, words, match?.controls);
  }

  private async byTarget(target: Target, verb: Verb): Promise<Handle | undefined> {
    const { css, text } = target;
    const isNamed = namesControl(target);
    if (css && !(isNamed && this.match(target, verb)?.controls.length === 1)) {
      const element = await bySelector(this.page, this.scanner, target);
      const holder = element && this.holderOf(element);
      if (holder && holder.node === element.node) return this.byRef(holder.element.ref, verb);
      if (element) return this.handleOf(element, shorten(this.scanner.masker.mask(element.line), LINE_LENGTH), verb);
      if (text === undefined) throw new MissingTargetError(target);
    }
    const ref = isNamed ? theControl(target, this.items, actionOf(verb)).control.ref : undefined;
    return this.target({ ref, text }, verb);
  }

  /** A query may begin with a role and no quotes, as in `button Save`, unless the page says just that. */
  private async withRole(wanted: string, verb: Verb): Promise<Pick<Target, "role" | "query"> | undefined> {
    const [, role, query] = /^([a-z]+) +"?(.+?)"?$/.exec(wanted) ?? [];
    if (!role || controlsFor({ role, query }, this.items).length === 0) return undefined;
    const isSaid = matchTarget({ query: wanted }, this.items) || (await this.search(wanted, verb)).length > 0;
    return isSaid ? undefined : { role, query };
  }

  /** A role alone names the only such control, as in `checkbox` in a row. */
  private byRole(called: Target, verb: Verb): Handle | undefined {
    const item = onlyOfRole(called, this.items);
    return item && this.byRef(item.control.ref, verb);
  }

  /** A plain control may be a whole drawing or a row, whose parts each answer a press in their own way. */
  private async onWords(handle: ControlHandle, text: string, verb: Verb): Promise<Handle> {
    if (!/^(?:generic|row)$/.test(handle.control.element.role) || !CLICKS.some((click) => click === verb))
      return handle;
    const [words, other] = (await this.search(text, verb, handle)).filter(fits);
    return words && !other ? this.handleOf(words, tidy(text), verb) : handle;
  }

  /** Of namesakes, the one in a dialog that lies over all the others, though it does not say that it is modal. */
  private async onlyUncovered(match: Match | undefined, verb: Verb): Promise<ControlItem | undefined> {
    const controls = fits(match) ? match.controls : [];
    const [inDialog, another] = controls.filter(({ groups }) => groups.some((role) => role.endsWith("dialog")));
    if (!inDialog || another || controls.length === 1) return undefined;
    for (const { control } of controls.filter((one) => one !== inDialog)) {
      const handle = new ControlHandle(this.scanner, controlFor(this.scanner, control.ref), verb);
      if ((await handle.try((probe, node) => probe.call("isCovered", node))) !== true) return undefined;
    }
    return inDialog;
  }

  /** The caller means the control that it was told of, and not a namesake that has taken its place since. */
  private asTold({ control: { ref, label } }: ControlItem, called: Target, verb: Verb): string {
    if (!this.told || this.told === this.now) return ref;
    const [told, other] = this.match(called, verb, itemsOf(this.told))?.controls ?? [];
    return told && !other && told.text === label && !this.scanner.controls.has(told.control.ref)
      ? told.control.ref
      : ref;
  }

  private search(text: string, verb: Verb, within?: ControlHandle): Promise<Words[]> {
    return findWords(this.scanner, tidy(text), within?.control, verb === "highlight");
  }

  async byWords(found: Words[], text: string, verb: Verb): Promise<Handle> {
    const [best] = found;
    if (!fits(best)) throw await this.notFound(text, found);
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
    return this.handleOf(best, tidy(text), verb);
  }

  private handleOf(found: Words, words: string, verb: Verb): WordsHandle {
    const holder = this.holderOf(found);
    return new WordsHandle(this.scanner, found, words, verb, holder && this.byRef(holder.element.ref, verb));
  }

  private async notFound(text: string, near: Words[], nearControls: ControlItem[] = []): Promise<PagedeltaError> {
    const isListed = (one: Words): boolean =>
      nearControls.some(({ control }) => control === this.holderOf(one)?.element);
    const candidates = [
      ...headsOf(nearControls, this.items),
      ...near.filter((one) => !isListed(one)).map((one) => this.candidateText(one)),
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
      .flatMap((line) => line.pieces)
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
