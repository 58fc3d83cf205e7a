import { PagedeltaError } from "../../model/errors.js";
import { keyName } from "../../model/keys.js";
import { MODIFIERS, type Modifier } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import type { Monitor } from "../monitor.js";
import { ControlHandle } from "./handle.js";
import { click, holdFor, reach } from "./pointer.js";
import type { Aimed } from "./resolve.js";

/** Each key takes a round trip or two. */
export const MOST_KEYS = 5000;

/** A control gets the focus directly. Anything else gets it as a person would give it, with a click. */
export async function focusOn(monitor: Monitor, aimed: Aimed, toEnd: boolean): Promise<void> {
  const { target, at } = aimed;
  if (!(target instanceof ControlHandle) || at) return target || at ? click(monitor, aimed) : undefined;
  target.assertEnabled();
  if (toEnd) await reach(target, async () => {}, { typing: true });
  await target.ask((probe, node) => probe.call("focus", node, toEnd));
}

export async function press(monitor: Monitor, chord: string, hold?: number): Promise<void> {
  const keys = chord.split(/\+(?!$)/).map(keyName);
  const key = keys.pop() as string;
  const unknownKey = new PagedeltaError(
    "bad-input",
    `Unknown key ${quote(monitor.scanner.masker.mask(chord))}. Keys are like Enter, ArrowDown, a or Control+a. Several go in a list, and text takes type.`,
  );
  const modifiers = MODIFIERS.filter((modifier) => keys.includes(modifier));
  if (modifiers.length < new Set(keys).size) throw unknownKey;
  const { watchdog, page } = monitor;
  try {
    await withModifiers(monitor, modifiers, async () => {
      // Playwright knows only the keys of a US keyboard by name, but can type any character.
      if (!hold) return watchdog.guard([...chord].length === 1 ? page.keyboard.type(key) : page.keyboard.press(key));
      await watchdog.guard(page.keyboard.down(key));
      await holdFor(monitor, hold).finally(() => watchdog.guard(page.keyboard.up(key)));
    });
  } catch (error) {
    throw /Unknown key/.test(String(error)) ? unknownKey : error;
  }
}

export function assertTypable(text: string): void {
  if (text.length > MOST_KEYS)
    throw new PagedeltaError(
      "bad-input",
      `At most ${MOST_KEYS} characters are typed key by key, and the value has ${text.length}.`,
    );
}

/** Types key by key. A line break is Enter. */
export async function typeText({ watchdog, page, span }: Monitor, text: string): Promise<void> {
  assertTypable(text);
  for (const character of text.replace(/\r\n?/g, "\n")) {
    span.signal?.throwIfAborted();
    await watchdog.guard(character === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(character));
  }
}

export async function withModifiers<T>(monitor: Monitor, modifiers: Modifier[], work: () => Promise<T>): Promise<T> {
  const { watchdog, page } = monitor;
  try {
    for (const modifier of modifiers) await watchdog.guard(page.keyboard.down(modifier));
    return await work();
  } finally {
    for (const modifier of watchdog.responsive ? modifiers.toReversed() : [])
      await watchdog.guard(page.keyboard.up(modifier));
  }
}
