// Types key by key, and checks that the field lost no key that matters.

import { tookKeys } from "../../change/keeps.js";
import type { Caret } from "../../model/actor.js";
import type { Snapshot } from "../../model/line.js";
import { unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { Filling } from "./fill.js";
import { ControlHandle, type Proof } from "./handle.js";
import type { Keyboard } from "./keyboard.js";
import { assertTypable } from "./keyboard.js";

/** Enter and Tab may send what the field holds, or leave the field. */
const RUN_AND_KEY = /([^\r\n\t]*)(\r\n?|[\n\t]|$)/g;
/** A rich editor rightly turns `*`, `--` or `:)` into something else, but not a figure. */
const FIGURE = /^\P{L}*\d\P{L}*$/u;
/** A number field has no value for as long as it shows only these. */
const SIGNS_ONLY = /^[-+.,]+$/;

interface FocusedField {
  target: ControlHandle;
  caret: Caret;
  /** The page before the keys. */
  before: Snapshot;
}

interface TypedRun {
  /** What the field holds, if that is not what was typed. */
  doubt(): Promise<string | undefined>;
  verify: Proof;
}

export async function type(
  keyboard: Keyboard,
  watchdog: PageWatchdog,
  scanner: PageScanner,
  settler: Settler,
  text: string,
): Promise<Proof | undefined> {
  assertTypable(text);
  let proof: Proof | undefined;
  for (const [, run = "", key = ""] of text.matchAll(RUN_AND_KEY)) {
    const typed =
      run === "" ? undefined : await typeRun(keyboard, scanner, settler, await focusedField(watchdog, scanner), run);
    if (key === "") proof = typed?.verify ?? proof;
    else {
      const held = await typed?.doubt();
      // A field that shows no key at all may be collecting them for Enter, as one for a scanner does.
      if (held === "") proof = typed?.verify;
      else if (held !== undefined) {
        await settler.settledSnapshot();
        await typed?.verify();
      }
      await keyboard.type(key);
    }
  }
  return proof;
}

/** Gives nothing to check where the keys go to no field that holds them: a canvas, a terminal, a code editor. */
async function typeRun(
  keyboard: Keyboard,
  scanner: PageScanner,
  settler: Settler,
  field: FocusedField | undefined,
  run: string,
): Promise<TypedRun | undefined> {
  if (!field || !canBeChecked(field, run)) return void (await keyboard.type(run));
  const { target, caret, before } = field;
  const filling = new Filling(keyboard, scanner, settler, target, caret.head + run + caret.tail, caret.method, before);
  await keyboard.type(run);
  const doubt = async (): Promise<string | undefined> => {
    const held = await filling.held();
    return held === undefined || tookKeys(held, run, caret) ? undefined : held;
  };
  return { doubt, verify: async () => ((await doubt()) === undefined ? undefined : filling.verify()) };
}

function canBeChecked({ target, caret }: FocusedField, run: string): boolean {
  if (caret.method === "rich") return FIGURE.test(run);
  return target.control.element.type !== "number" || !SIGNS_ONLY.test(run);
}

async function focusedField(watchdog: PageWatchdog, scanner: PageScanner): Promise<FocusedField | undefined> {
  // The key before may have sent a form, and a page that awaits its next document answers nothing.
  const before = await watchdog.unlessNavigating(() => scanner.refresh("check"));
  if (!before) return undefined;
  const carets = await watchdog.unlessNavigating(() =>
    Promise.all(
      scanner.documents().map(async ({ id, probe }) => ({ id, caret: await unlessGone(probe.call("caret")) })),
    ),
  );
  const { id, caret } = carets?.find((one) => one.caret) ?? {};
  const control = id !== undefined && caret && scanner.controlAt({ document: id, node: caret.node });
  return control ? { target: new ControlHandle(scanner, control, "type"), caret, before } : undefined;
}
