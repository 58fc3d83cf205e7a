import type { Page } from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import { keysOf } from "../../model/keys.js";
import { MODIFIERS, type Modifier } from "../../model/step.js";
import type { Masker } from "../../secrets/masker.js";
import { quote } from "../../snapshot/style.js";
import type { PageWatchdog } from "../frames/watchdog.js";

/** Each key takes a round trip or two. */
const MOST_KEYS = 5000;

export function assertTypable(text: string): void {
  if (text.length > MOST_KEYS)
    throw new PagedeltaError(
      "bad-input",
      `At most ${MOST_KEYS} characters are typed key by key, and the value has ${text.length}.`,
    );
}

/** Sends keys to whatever has the focus. */
export class Keyboard {
  constructor(
    private readonly keys: Page["keyboard"],
    private readonly watchdog: PageWatchdog,
    private readonly masker: Masker,
  ) {}

  async press(chord: string, hold?: number): Promise<void> {
    const { watchdog, keys } = this;
    const held = keysOf(chord);
    const key = held.pop() as string;
    const modifiers = MODIFIERS.filter((modifier) => held.includes(modifier));
    if (modifiers.length < new Set(held).size) throw this.unknownKey(chord);
    try {
      await this.withModifiers(modifiers, async () => {
        // Playwright knows only the keys of a US keyboard by name, but can type any character.
        if (!hold) return watchdog.guard([...chord].length === 1 ? keys.type(key) : keys.press(key));
        await watchdog.guard(keys.down(key));
        await watchdog.pause(hold).finally(() => watchdog.guard(keys.up(key)));
      });
    } catch (error) {
      throw /Unknown key/.test(String(error)) ? this.unknownKey(chord) : error;
    }
  }

  /** One key of a long series, which ends if the call is cancelled. */
  tap(key: string): Promise<void> {
    this.watchdog.signal?.throwIfAborted();
    return this.watchdog.guard([...key].length === 1 ? this.keys.type(key) : this.keys.press(key));
  }

  /** Types key by key. A line break is Enter. */
  async type(text: string): Promise<void> {
    assertTypable(text);
    for (const character of text.replace(/\r\n?/g, "\n")) await this.tap(character === "\t" ? "Tab" : character);
  }

  /** All at once, with no key events. */
  insert(text: string): Promise<void> {
    return this.watchdog.guard(this.keys.insertText(text));
  }

  async withModifiers<T>(modifiers: Modifier[], work: () => Promise<T>): Promise<T> {
    const { watchdog, keys } = this;
    try {
      for (const modifier of modifiers) await watchdog.guard(keys.down(modifier));
      return await work();
    } finally {
      for (const modifier of watchdog.responsive ? modifiers.toReversed() : []) await watchdog.guard(keys.up(modifier));
    }
  }

  private unknownKey(chord: string): PagedeltaError {
    return new PagedeltaError(
      "bad-input",
      `Unknown key ${quote(this.masker.mask(chord))}. Keys are like Enter, ArrowDown, a or Control+a. Several go in a list, and text takes type.`,
    );
  }
}
