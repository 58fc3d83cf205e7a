// From the steps of Chrome's Recorder to a flow's. What each means is what its runner does:
// https://github.com/puppeteer/replay/blob/main/src/PuppeteerRunnerExtension.ts
import { namesSomething } from "../../browser/step-schema.js";
import { readUserFile } from "../../browser/user-file.js";
import { pathOf } from "../../effect/observation.js";
import { PagedeltaError } from "../../index.js";
import { says } from "../../language/words.js";
import { MASK } from "../../model/element.js";
import { LONG_PRESS_MS } from "../../model/person-input.js";
import { isCheck, LONGEST_HOLD_MS, MODIFIERS, type Modifier, type StoredStep } from "../../model/step.js";
import { inItsFrame, type Target } from "../../model/target.js";
import { Masker } from "../../secrets/masker.js";
import type { Flow } from "../format/format.js";
import { DEFAULT_TIMEOUT_MS } from "../replay/replayer.js";
import { FlowDraft } from "./draft.js";
import { DEFAULT_VIEWPORT } from "./recorder.js";
import { type RecorderStep, recorderFile, targetOf } from "./recorder-file.js";

/** These only prepare another key. */
const SILENT_KEYS = /^(?:CapsLock|NumLock|AltGraph|Dead|Process|Unidentified)$/;
const EDITING_KEYS =
  /^(?:(?:Shift|Alt)\+)*(?:.|Space)$|(?:Backspace|Delete|Home|End|ArrowLeft|ArrowRight)$|^ControlOrMeta\+[avxz]$/u;
const KEY_NAMES: Record<string, string> = { " ": "Space", "\r": "Enter", "\n": "Enter" };
/** A longer scroll is meant to reach the end. */
const MOST_SCREENS = 10;

export interface Imported {
  flow: Flow;
  /** For each step that the flow keeps in part, or lacks: its number, and what is missing. */
  notes: string[];
}

/** The flow has no effects yet, and its first run adds them. With `skip`, a step that cannot be kept is only noted. */
export async function importRecording(path: string, { skip = false } = {}): Promise<Imported> {
  const file = await readUserFile(path, "recording");
  const { data, error } = recorderFile.safeParse(file.json());
  const [, index] = error?.issues[0]?.path ?? [];
  if (!data)
    throw file.fault(
      typeof index === "number"
        ? `step ${index + 1} is not as Chrome's Recorder writes it`
        : "it is no JSON of Chrome's Recorder",
    );
  const { steps, notes, refusals } = convert(data.steps.map((step) => ({ timeout: data.timeout, ...step })));
  if (refusals.length > 0 && !skip)
    throw new PagedeltaError("bad-input", `${refusals.join(" ")} Add --skip to import the other steps.`);
  if (steps[0]?.action !== "open")
    throw new PagedeltaError("bad-input", "The recording does not begin by opening a page.");
  const draft = new FlowDraft();
  for (const { url, effect, ...step } of steps) {
    const local = {
      url: url && draft.localUrl(url),
      effect: effect && { ...effect, url: arrival(draft.base.local(String(effect.url))) },
    };
    const isPassword = step.action === "fill" && soundsSecret(step.target ?? {});
    draft.add({ ...step, ...local, target: inItsFrame(step.target) }, undefined, { isPassword });
  }
  return { flow: draft.flow({}), notes: [...refusals, ...notes] };
}

/** The Recorder does not note a field's type. The first replay sees it, and names the passwords that are missed here. */
const soundsSecret = (target: Target): boolean =>
  says("secret", target.label ?? "") || /passw(?:or)?d|passphrase|\bpwd?\b/i.test(JSON.stringify(target));

/** The Recorder's runner accepts any address, so an id in it may be new on each run. The first replay learns it whole. */
const arrival = (url: string): string => pathOf(url).replace(/(?<=(?<!\/)\/)[^/]*\d[^/]*/g, MASK);

/** Thrown with the reason why a step cannot be kept. */
class UnkeptStepError extends Error {}

export function convert(recorded: RecorderStep[]): { steps: StoredStep[]; notes: string[]; refusals: string[] } {
  const converter = new Converter();
  const [notes, refusals]: [string[], string[]] = [[], []];
  for (const [index, step] of recorded.entries()) {
    const name = `Step ${index + 1} (${step.type})`;
    try {
      const note = converter.take(step);
      converter.assert(step);
      if (note) notes.push(`${name}: ${note}.`);
    } catch (error) {
      if (!(error instanceof UnkeptStepError)) throw error;
      refusals.push(`${name} cannot be kept: ${error.message}.`);
    }
  }
  return { steps: converter.steps, notes, refusals };
}

class Converter {
  readonly steps: StoredStep[] = [];
  private readonly held = new Set<Modifier>();
  /** For the next step. */
  private viewport: StoredStep["viewport"];
  private screen = DEFAULT_VIEWPORT;
  /** Where the page and its panes have been scrolled to. */
  private readonly scrolled = new Map<string, { x: number; y: number }>();

  /** Returns what of the step is lost, if the flow can do without that. */
  take(step: RecorderStep): string | undefined {
    const { type, url, width, height } = step;
    switch (type) {
      case "setViewport":
        if (!width || !height) throw new UnkeptStepError("it has no size");
        this.viewport = this.screen = { width: Math.round(width), height: Math.round(height) };
        return step.isMobile || step.hasTouch ? "the flow keeps the size, and does not emulate a phone" : undefined;
      case "navigate":
        if (!url) throw new UnkeptStepError("it has no url");
        if (placeOf(step) || step.frame.length > 0)
          throw new UnkeptStepError("it opens an address in a pop-up or a frame");
        this.held.clear();
        return url.startsWith("chrome:") ? undefined : void this.add({ action: "open", url }, step);
      case "click":
      case "doubleClick":
        return void this.click(step);
      case "hover":
        return void this.add({ action: "hover", target: aimOf(step), modifiers: this.modifiers }, step);
      case "change":
        return void this.change(step);
      case "keyDown":
      case "keyUp":
        return void this.key(step);
      case "scroll":
        return void this.scroll(step);
      case "waitForElement":
        return void this.add({ action: "expect", ...expectationOf(step) }, step);
      case "emulateNetworkConditions":
        if (!step.download && !step.upload) throw new UnkeptStepError("a flow cannot go offline");
        return "the flow does not slow the network down";
      // A replay closes its tabs when it ends.
      case "close":
        return undefined;
      case "waitForExpression":
        throw new UnkeptStepError("a flow runs no JavaScript");
      default:
        throw new UnkeptStepError("a flow has no such step");
    }
  }

  /** A navigation that the step must cause. One that a `keyUp` asserts is the doing of its key. */
  assert({ type, assertedEvents: [event], frame }: RecorderStep): void {
    const last = this.steps.at(-1);
    if (!event || !last || type === "navigate" || frame.length > 0 || isCheck(last.action)) return;
    if (event.url?.startsWith("http")) last.effect = { url: event.url, partial: true, provisional: true };
  }

  private get modifiers(): Modifier[] | undefined {
    // A recording from a Mac may be replayed on Linux, and the other way round.
    const held = new Set([...this.held].map((key) => (key === "Control" || key === "Meta" ? "ControlOrMeta" : key)));
    return held.size > 0 ? [...held] : undefined;
  }

  private click(step: RecorderStep): void {
    const { type, button, offsetX: x, offsetY: y, duration = 0 } = step;
    if (button === "back" || button === "forward") {
      this.add({ action: button }, step);
      return;
    }
    const target = aimOf(step);
    const isLink = target.role === "link" || target.css?.some((css) => /(?:^|[\s/])a(?:[.:#[]\S*)?$/.test(css));
    if (button === "auxiliary" && !isLink)
      throw new UnkeptStepError("a flow uses the middle button only to open a link");
    const action = button === "secondary" ? "rightclick" : type === "click" ? "click" : "dblclick";
    const at =
      x === undefined || y === undefined ? undefined : { x: Math.max(0, Math.floor(x)), y: Math.max(0, Math.floor(y)) };
    const hold =
      duration >= LONG_PRESS_MS && action !== "dblclick" ? Math.min(Math.round(duration), LONGEST_HOLD_MS) : undefined;
    // Words alone do not give the corner that the offsets are measured from.
    const aim = { target, at: target.css || target.label ? at : undefined };
    this.add({ action, ...aim, hold, modifiers: button === "auxiliary" ? ["ControlOrMeta"] : this.modifiers }, step);
  }

  private key(step: RecorderStep): void {
    const { type, key } = step;
    if (!key) throw new UnkeptStepError("it has no key");
    const modifier = MODIFIERS.find((name) => key.replace(/(?:Left|Right)$/, "") === name);
    if (modifier) this.held[type === "keyDown" ? "add" : "delete"](modifier);
    else if (type === "keyDown" && !SILENT_KEYS.test(key)) {
      // A character other than a letter is already what Shift has made of its key.
      const held = (this.modifiers ?? []).filter((one) => one !== "Shift" || !/^[^a-z ]$/iu.test(key));
      this.add({ action: "press", value: [...held, KEY_NAMES[key] ?? key].join("+") }, step);
    }
  }

  /** A change has the field's whole value, so it replaces the click that focused the field and the keys that edited it. */
  private change(step: RecorderStep): void {
    const [target, value] = [aimOf(step), step.value ?? ""];
    const { steps } = this;
    const isEdit = (one: StoredStep): boolean =>
      one.action === "press" && !one.effect && EDITING_KEYS.test(String(one.value));
    const isOnSame = (one: StoredStep | undefined): boolean =>
      /^(?:click|fill)$/.test(one?.action ?? "") &&
      !one?.effect &&
      one?.url === placeOf(step) &&
      String(one?.target?.frame) === String(target.frame) &&
      (target.css?.some((css) => one?.target?.css?.includes(css)) ??
        JSON.stringify(one?.target) === JSON.stringify(target));
    const dropFrom = (index: number): void => {
      for (const one of steps.splice(index)) this.viewport ??= one.viewport;
    };
    const lastOther = (): number => steps.findLastIndex((one) => !isEdit(one));
    while (isOnSame(steps[lastOther()])) dropFrom(lastOther());
    // Other keys may be shortcuts, unless they spell the end of the value.
    const spelt = (from: number): string =>
      steps
        .slice(from)
        .map((one) =>
          String(one.value)
            .replace(/^Shift\+/, "")
            .replace("Space", " "),
        )
        .join("");
    const first = steps.findIndex((_, index) => index > lastOther() && value.endsWith(spelt(index)));
    if (first >= 0) dropFrom(first);
    // The browser hides a file's folder. https://html.spec.whatwg.org/multipage/input.html#fakepath-srsly
    const [, file] = /^C:\\fakepath\\(.+)/.exec(value) ?? [];
    this.add(file ? { action: "upload", target, value: [file] } : { action: "fill", target, value }, step);
  }

  /** A flow scrolls by screens, and the Recorder to a position. */
  private scroll(step: RecorderStep): void {
    const { x = 0, y = 0, selectors, frame } = step;
    const target = selectors.length > 0 ? aimOf(step) : frame.length > 0 ? { css: [":root"], frame } : undefined;
    const key = JSON.stringify([target, step.target]);
    const from = this.scrolled.get(key) ?? { x: 0, y: 0 };
    this.scrolled.set(key, { x, y });
    const screens = (distance: number, size: number, forth: string, back: string): string[] =>
      Array(Math.min(Math.ceil(Math.abs(distance) / size), MOST_SCREENS)).fill(distance > 0 ? forth : back);
    const down = screens(y - from.y, this.screen.height, "down", "up");
    const vertical = y === 0 && from.x === x ? ["top"] : down.length === MOST_SCREENS && y > from.y ? ["bottom"] : down;
    for (const value of [...vertical, ...screens(x - from.x, this.screen.width, "right", "left")])
      this.add({ action: "scroll", target, value }, step);
  }

  private add(step: StoredStep, recorded: RecorderStep): void {
    // The Recorder's own default is no longer than a replay's.
    const timeout = (recorded.timeout ?? 0) > DEFAULT_TIMEOUT_MS ? recorded.timeout : undefined;
    this.steps.push({ url: placeOf(recorded), ...step, viewport: this.viewport, timeout });
    this.viewport = undefined;
  }
}

/** The address of the pop-up or the frame that a step is in. Only a replay can tell which of the two it is. */
function placeOf({ target = "main" }: RecorderStep): string | undefined {
  if (target === "main" || target === "") return undefined;
  return Masker.strict().maskKnown(target) === target ? target : pathOf(target);
}

function aimOf(step: RecorderStep): Target {
  const target = targetOf(step);
  if (!namesSomething(target)) throw new UnkeptStepError("it has no selector that a flow can use");
  return target;
}

/** `visible: false` turns the whole condition round. */
function expectationOf(step: RecorderStep): Pick<StoredStep, "target" | "absent" | "count"> {
  const { operator, count, visible, properties = {}, attributes = {} } = step;
  if (Object.keys({ ...properties, ...attributes }).length > 0)
    throw new UnkeptStepError("a flow checks no properties or attributes");
  const { label, text = label, css, frame } = aimOf(step);
  // The name may be a heading's or an alert's, and `text` finds those too.
  const target = css ? { css, frame } : { text, frame };
  if (operator === "==" && count > 0) {
    if (!visible) throw new UnkeptStepError("a flow cannot check that a count is any but one");
    return { target, count };
  }
  // Every other condition is about whether there is an nth element.
  const nth = operator === ">=" ? count : count + 1;
  const absent = (operator === ">=") !== visible || undefined;
  if (nth === 1) return { target, absent };
  if (!css || nth === 0) throw new UnkeptStepError(`a flow cannot check for ${operator} ${count} of these`);
  return { target: { css: css.map((one) => `${one} >> nth=${nth - 1}`), frame }, absent };
}
