import { tookKeys } from "../../change/keeps.js";
import type { Caret } from "../../model/actor.js";
import type { PageElement } from "../../model/element.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { Filling } from "./fill.js";
import { ControlHandle, type Proof } from "./handle.js";
import { assertTypable, type Keyboard } from "./keyboard.js";

/** Enter and Tab may send what the field holds, or leave the field. */
const RUN_AND_KEY = /([^\r\n\t]*)(\r\n?|[\n\t]|$)/g;
/** A rich editor rightly turns `*`, `--` or `:)` into something else, but not a figure. */
const FIGURE = /^\P{L}*\d\P{L}*$/u;
/** A number field has no value for as long as it shows only these. */
const SIGNS_ONLY = /^[-+.,]+$/;

interface TypedRun {
  /** What the field holds, if that is not what was typed. */
  doubt(): Promise<string | undefined>;
  verify: Proof;
}

/** Types key by key, and checks that the field lost no key that matters. */
export class Typist {
  constructor(
    private readonly keyboard: Keyboard,
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly settler: Settler,
  ) {}

  async type(text: string): Promise<Proof | undefined> {
    assertTypable(text);
    let proof: Proof | undefined;
    for (const [, run = "", key = ""] of text.matchAll(RUN_AND_KEY)) {
      const typed = run === "" ? undefined : await this.checkOf(run);
      await this.keyboard.type(run);
      if (key === "") proof = typed?.verify ?? proof;
      else {
        const held = await typed?.doubt();
        // A field that shows no key at all may be collecting them for Enter, as one for a scanner does.
        if (held === "") proof = typed?.verify;
        else if (held !== undefined) {
          await this.settler.settledSnapshot();
          await typed?.verify();
        }
        await this.keyboard.type(key);
      }
    }
    return proof;
  }

  /** Call before typing. There is no check if the keys go to no field that holds them: a canvas, a terminal, a code editor. */
  private async checkOf(run: string): Promise<TypedRun | undefined> {
    const { keyboard, watchdog, scanner, settler } = this;
    // The key before may have sent a form, and a page that awaits its next document answers nothing.
    const before = await watchdog.unlessNavigating(() => scanner.refresh("check"));
    if (!before) return undefined;
    const askCarets = () => scanner.askAll(async (probe, document) => ({ document, caret: await probe.call("caret") }));
    const { document = 0, caret } = (await watchdog.unlessNavigating(askCarets))?.find((one) => one.caret) ?? {};
    const control = caret && scanner.controlAt({ document, node: caret.node });
    if (!control || !canBeChecked(control.element, caret, run)) return undefined;
    const [target, value] = [new ControlHandle(scanner, control, "type"), caret.head + run + caret.tail];
    const filling = new Filling(keyboard, scanner, settler, target, value, caret.method, before);
    const doubt = async (): Promise<string | undefined> => {
      const held = await filling.held();
      return held === undefined || tookKeys(held, run, caret) ? undefined : held;
    };
    return { doubt, verify: async () => ((await doubt()) === undefined ? undefined : filling.verify()) };
  }
}

const canBeChecked = ({ type }: PageElement, { method }: Caret, run: string): boolean =>
  method === "rich" ? FIGURE.test(run) : type !== "number" || !SIGNS_ONLY.test(run);
