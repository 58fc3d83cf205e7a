import { PASSWORD_MASK } from "../../model/element.js";
import { valueText } from "../../snapshot/control-text.js";
import { reach } from "./pointer.js";
import type { Proof, Target } from "./target.js";

/** Typing key by key takes a round trip for each, so it is tried only for short values. */
const TYPED_LENGTH = 200;
const SHOWN_LENGTH = 80;
const NUMBER = /^[^\p{L}\d-]*-?[\d,]*\.?\d+[^\p{L}\d]*$/u;
const PHONE = /^[\d ().-]{6,}$/;
const DIALLING_CODE = /^\+\d{1,3}(?=[ (-])/;

/** A field may trim a value, change its case or add separators or a dialling code, and has still kept it. */
export function keeps(held: string, wanted: string): boolean {
  const digitsIn = (text: string): string => text.replace(/\D/g, "");
  if (PHONE.test(wanted) && DIALLING_CODE.test(held) && digitsIn(held.replace(DIALLING_CODE, "")) === digitsIn(wanted))
    return true;
  const numberIn = (text: string): number => Number(text.replace(/[^\d.-]/g, ""));
  if (NUMBER.test(held) && NUMBER.test(wanted)) return numberIn(held) === numberIn(wanted);
  const bare = (text: string): string => text.toLowerCase().replace(/[\s()\-./_:]/g, "");
  return bare(held) === bare(wanted) && (bare(wanted) !== "" || wanted.trim() === "" || held === wanted);
}

/** Sign-in forms keep a field read-only until it has the focus, to ward off autofill. */
async function unlock(target: Target): Promise<void> {
  await target.try((probe, node) => probe.call("focus", node));
  await target.follow();
  if (target.control.element.readonly) target.refuse("read-only", "is read-only");
}

export async function fill(target: Target, value: string): Promise<Proof> {
  const { element, secret } = target.control;
  const isPassword = element.type === "password" || secret !== undefined;
  const holds = (held: string): boolean => (isPassword ? held === value : keeps(held, value));
  if (isPassword) target.monitor.scanner.secrets.add(value);
  target.assertEnabled();
  if (element.readonly) await unlock(target);
  await reach(target, async () => {}, true);
  // Scrolling may have made a virtual list reuse the node for another row.
  await target.follow();

  const select = (): Promise<"type" | "set"> => target.ask((probe, node) => probe.call("startFill", node, value));
  if ((await select()) === "type") {
    await target.send(async ({ keyboard }) => {
      await (value === "" ? keyboard.press("Delete") : keyboard.insertText(value));
      // Inserted text fires no key event, and many a suggestion list waits for a `keyup`.
      await keyboard.press("Shift");
    });
    const held = await target.askAfterwards((probe, node) => probe.call("fieldValue", node));
    // A masked field may take its input from key events alone. A line break is never typed, as Enter would submit.
    if (
      typeof held === "string" &&
      !holds(held) &&
      value !== "" &&
      value.length <= TYPED_LENGTH &&
      !/[\r\n]/.test(value)
    ) {
      await select();
      await target.send(({ keyboard }) => keyboard.type(value));
    }
  }
  return (after) => {
    const held = after.secret ?? after.element.value ?? "";
    if (holds(held) || held === target.monitor.scanner.secrets.mask(value)) return;
    const shown = isPassword && held !== "" ? PASSWORD_MASK : held;
    target.refuse("not-kept", `did not keep the value, and now holds ${valueText(shown, SHOWN_LENGTH)}`);
  };
}
