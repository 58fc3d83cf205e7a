// From the JSON of Chrome's Recorder. https://github.com/puppeteer/replay/blob/main/src/Schema.ts
import { z } from "zod";
import { readUserFile } from "../../browser/user-file.js";
import { PagedeltaError } from "../../index.js";
import { says } from "../../language/words.js";
import type { StoredStep } from "../../model/step.js";
import type { Target } from "../../model/target.js";
import type { Flow } from "../format/format.js";
import { FlowDraft } from "./draft.js";

const recorderStep = z.looseObject({
  type: z.string(),
  target: z.string().default("main"),
  url: z.string().optional(),
  selectors: z.array(z.union([z.string(), z.array(z.string())])).default([]),
  value: z.string().optional(),
  key: z.string().optional(),
  button: z.string().optional(),
  width: z.number().optional(),
  height: z.number().optional(),
});
const recording = z.looseObject({ steps: z.array(recorderStep) });

type RecorderStep = z.output<typeof recorderStep>;

const MODIFIER = /^(?:Control|Alt|Meta|Shift)$/;
/** A flow waits for its targets and scrolls to them by itself, and ends when it ends. */
const NEEDLESS = ["keyUp", "scroll", "close"];

export interface Imported {
  flow: Flow;
  /** The steps that a flow cannot have. */
  leftOut: string[];
}

/** The flow has no effects yet, and its first run adds them. */
export async function importRecording(path: string): Promise<Imported> {
  const file = await readUserFile(path, "recording");
  const { data, error } = recording.safeParse(file.json());
  const [, index] = error?.issues[0]?.path ?? [];
  if (!data)
    throw file.fault(
      typeof index === "number"
        ? `step ${index + 1} is not as Chrome's Recorder writes it`
        : "it is no JSON of Chrome's Recorder",
    );
  const converter = new Converter();
  for (const [at, step] of data.steps.entries()) converter.take(step, at + 1);
  if (converter.steps[0]?.action !== "open")
    throw new PagedeltaError("bad-input", "The recording does not begin by opening a page.");
  const draft = new FlowDraft();
  for (const step of converter.steps) {
    const isPassword = step.action === "fill" && soundsSecret(step.target ?? {});
    draft.add({ ...step, url: step.url && draft.localUrl(step.url) }, undefined, { isPassword });
  }
  return { flow: draft.flow({}), leftOut: converter.leftOut };
}

/** The Recorder does not note a field's type. The first replay sees it, and names the passwords that are missed here. */
const soundsSecret = (target: Target): boolean =>
  says("secret", target.label ?? "") || /passw(?:or)?d|passphrase|\bpwd?\b/i.test(JSON.stringify(target));

class Converter {
  readonly steps: StoredStep[] = [];
  readonly leftOut: string[] = [];
  private readonly held = new Set<string>();
  private readonly tabs = ["main"];
  private viewport: StoredStep["viewport"];

  take(step: RecorderStep, number: number): void {
    const { type, key = "", url, width, height, value = "" } = step;
    if (MODIFIER.test(key)) this.held[type === "keyDown" ? "add" : "delete"](key);
    else if (type === "setViewport" && width && height)
      this.viewport = { width: Math.round(width), height: Math.round(height) };
    else if (type === "navigate" && url) {
      if (!url.startsWith("chrome:")) this.add({ action: "open", url }, step);
    } else if (type === "click" || type === "doubleClick" || type === "hover") {
      const action = type === "doubleClick" ? "dblclick" : step.button === "secondary" ? "rightclick" : type;
      this.add({ action, target: targetOf(step) }, step);
    } else if (type === "change") this.change({ action: "fill", target: targetOf(step), value }, step);
    else if (type === "keyDown") {
      // The text that a key leaves in a field comes as a change of its own.
      const edits =
        /^(?:.|Backspace|Delete|Tab|CapsLock|Dead|Arrow(?:Left|Right))$/u.test(key) &&
        !["Control", "Meta"].some((one) => this.held.has(one));
      if (!edits) this.add({ action: "press", value: [...this.held, key].join("+") }, step);
    } else if (!NEEDLESS.includes(type)) this.leftOut.push(`step ${number} (${type})`);
  }

  /** The Recorder also notes the click that focused a field, and what it held on the way. */
  private change(fill: StoredStep, step: RecorderStep): void {
    const isOnSame = (other: StoredStep | undefined): boolean =>
      other !== undefined &&
      /^(?:click|dblclick|fill)$/.test(other.action) &&
      (other.target?.css ?? []).some((css) => fill.target?.css?.includes(css));
    while (isOnSame(this.steps.at(-1))) this.viewport = this.steps.pop()?.viewport ?? this.viewport;
    this.add(fill, step);
  }

  private add(step: StoredStep, { target }: RecorderStep): void {
    if (!this.tabs.includes(target)) this.tabs.push(target);
    const tab = this.tabs.indexOf(target) + 1;
    this.steps.push({ ...step, tab: tab > 1 ? tab : undefined, viewport: this.viewport });
    this.viewport = undefined;
  }
}

/** Each selector is a path from an ancestor, or through shadow roots. */
function targetOf({ selectors }: RecorderStep): Target {
  const paths = selectors.map((one) => [one].flat());
  const kindOf = (path: string[]): string => /^(aria|text|xpath|pierce)\//.exec(path[0] ?? "")?.[1] ?? "css";
  const bare = (part: string): string => part.replace(/^(?:aria|text|xpath|pierce)\//, "");
  const ofKind = (...kinds: string[]): string[][] =>
    paths.filter((path) => kinds.includes(kindOf(path))).map((path) => path.map(bare));
  // A click on a button's icon has the button's name first, and then the icon's role alone.
  const named = ofKind("aria")[0]?.findLast((part) => !part.startsWith("["));
  const [, label, role] = /^(.*?)(?:\[role="(\w+)"\])?$/s.exec(named ?? "") ?? [];
  const css = [
    ...ofKind("css", "pierce").map((path) => path.join(" ")),
    ...ofKind("xpath").map((path) => `xpath=${path.at(-1)}`),
  ];
  return {
    role,
    label: label?.trim() || undefined,
    text: label ? undefined : ofKind("text")[0]?.at(-1),
    css: [...new Set(css)],
  };
}
