// A header line, then one line for each commit: a JSON array of facts. A last line without its newline was torn.

import { createReadStream } from "node:fs";
import { appendFile, truncate } from "node:fs/promises";
import { jsonIn } from "../../browser/network/payload.js";
import { writeWhole } from "../../browser/user-file.js";
import type { Masker } from "../../secrets/masker.js";
import { type Fact, upgraded } from "./facts.js";
import type { JournalRedactor } from "./redactor.js";

/** The whole lines of a file. It may be longer than a string can be. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8" })) {
    const lines = (chunk as string).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines;
  }
}

/** It is the owner's alone, as it holds more of the app's words than the result does. */
export const PRIVATE = 0o600;

export class DamagedJournal extends Error {}

/** Undefined if the first line is no JSON. */
export async function firstRecordOf(path: string): Promise<unknown> {
  for await (const line of linesOf(path)) return jsonIn(line);
  return undefined;
}

/** Gives the length of the whole lines, in bytes. */
export async function readFacts(path: string, redactor: JournalRedactor, apply: (fact: Fact) => void): Promise<number> {
  let [number, bytes] = [0, 0];
  for await (const line of linesOf(path)) {
    bytes += Buffer.byteLength(line) + 1;
    if (++number === 1) continue;
    try {
      for (const fact of redactor.restore(line) as Fact[]) apply(upgraded(fact));
    } catch (cause) {
      throw new DamagedJournal(`line ${number}`, { cause });
    }
  }
  return bytes;
}

export class Journal {
  private pending: Fact[] = [];
  /** Once a write has failed, no later one is tried: it would follow a torn line. */
  private writing = Promise.resolve();

  /** `onFault` words the error of a write that failed. */
  constructor(
    private readonly path: string,
    private readonly redactor: JournalRedactor,
    private readonly masker: Masker,
    private readonly onFault: (error: unknown) => Error,
  ) {}

  /** Tells the facts of all whole lines, and cuts off a torn one. */
  async replay(apply: (fact: Fact) => void): Promise<void> {
    await truncate(this.path, await readFacts(this.path, this.redactor, apply));
  }

  add(fact: Fact): void {
    this.pending.push(fact);
  }

  /** Resolves once all facts so far are on the disk. Those that gather during one write share the next. */
  commit(): Promise<void> {
    this.writing = this.writing.then(() =>
      this.write().catch((error: unknown) => {
        throw this.onFault(error);
      }),
    );
    return this.writing;
  }

  private async write(): Promise<void> {
    // The secrets first: the facts that show them to be secrets will be masked, and a resumed run would not know them.
    while (this.masker.takeLearnt().some((secret) => this.redactor.mayHaveShown(secret)))
      await writeWhole(this.path, this.redactedAgain(), PRIVATE);
    const facts = this.pending.splice(0);
    if (facts.length > 0) await appendFile(this.path, `${this.redactor.redact(facts)}\n`, { flush: true });
  }

  private async *redactedAgain(): AsyncGenerator<string> {
    let isFirst = true;
    for await (const line of linesOf(this.path)) {
      yield `${isFirst ? line : this.redactor.redact(this.redactor.restore(line))}\n`;
      isFirst = false;
    }
  }
}
