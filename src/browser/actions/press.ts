import { PagedeltaError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";
import type { Monitor } from "../monitor.js";
import type { Target } from "./target.js";

const KEY_NAMES = [
  ..."Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown".split(" "),
  ..."ArrowUp ArrowDown ArrowLeft ArrowRight Control Shift Alt Meta".split(" "),
];
/** Keys as people write them, in lower case, and Playwright's names for them. */
const SPELLINGS = new Map([
  ...KEY_NAMES.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({ esc: "Escape", return: "Enter", del: "Delete", ctrl: "Control", cmd: "Meta" }),
  ...Object.entries({ up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" }),
]);
const MODIFIERS = new Set(["Control", "Shift", "Alt", "Meta", "ControlOrMeta"]);

export async function press(monitor: Monitor, target: Target | undefined, chord: string): Promise<void> {
  const keys = chord.split(/\+(?!$)/).map((key) => SPELLINGS.get(key.toLowerCase()) ?? key);
  const unknownKey = new PagedeltaError(
    "bad-input",
    `Unknown key ${quote(chord)}. Keys are like Enter, ArrowDown, a or Control+a.`,
  );
  if (!keys.slice(0, -1).every((key) => MODIFIERS.has(key))) throw unknownKey;
  target?.assertEnabled();
  await target?.ask((probe, node) => probe.call("focus", node));
  const { keyboard } = monitor.page;
  // Playwright knows only the keys of a US keyboard by name, but can type any character.
  const isCharacter = [...chord].length === 1;
  try {
    await monitor.lifeline.guard(isCharacter ? keyboard.type(chord) : keyboard.press(keys.join("+")));
  } catch (error) {
    if (!/Unknown key/.test(String(error))) throw error;
    for (const modifier of keys.slice(0, -1)) await monitor.lifeline.guard(keyboard.up(modifier));
    throw unknownKey;
  }
}
