import { SHORTEST_SECRET } from "./spellings.js";

/** Replaces many texts in one pass, the longest first. Its time does not grow with their number. */
export class Replacer {
  /** How many texts it replaces. */
  size = 0;
  private readonly byPrefix = new Map<string, Map<string, string>>();

  get isEmpty(): boolean {
    return this.size === 0;
  }

  has(text: string): boolean {
    return this.byPrefix.get(text.slice(0, SHORTEST_SECRET))?.has(text) ?? false;
  }

  /** A text keeps its first replacement. One that is too short to be a secret gets none. */
  add(text: string, replacement: string): void {
    if (text.length < SHORTEST_SECRET || this.has(text)) return;
    const prefix = text.slice(0, SHORTEST_SECRET);
    this.byPrefix.set(prefix, (this.byPrefix.get(prefix) ?? new Map()).set(text, replacement));
    this.size++;
  }

  replaceIn(text: string): string {
    if (this.isEmpty) return text;
    let done = "";
    let copied = 0;
    for (let at = 0; at + SHORTEST_SECRET <= text.length; at++) {
      const candidates = this.byPrefix.get(text.slice(at, at + SHORTEST_SECRET));
      if (!candidates) continue;
      let longest = "";
      for (const one of candidates.keys()) if (one.length > longest.length && text.startsWith(one, at)) longest = one;
      if (longest === "") continue;
      done += text.slice(copied, at) + candidates.get(longest);
      copied = at + longest.length;
      at = copied - 1;
    }
    return done + text.slice(copied);
  }
}
