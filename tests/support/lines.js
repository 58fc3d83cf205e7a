// Builds snapshots with no browser, from the records that a probe would send.

import { Masker } from "../../src/secrets/masker.ts";
import { Assembler } from "../../src/snapshot/assemble.ts";

const flow = (piece) => ({ kind: "flow", depth: 0, pieces: [piece] });

export const text = (words) => flow({ type: "text", text: words });

export const control = (node, label, facts = {}, row = undefined) =>
  flow({ type: "control", node, row, facts: { role: "button", label, tag: "button", enabled: true, ...facts } });

/** Gives a function that turns records into the next snapshot of one page. */
export function snapshots(masker = new Masker()) {
  const assembler = new Assembler(masker);
  return (lines, { id = 1, url = "http://app.test/" } = {}) =>
    assembler.assemble({ id, info: { url, title: "App", status: 200 }, lines, frames: new Map() });
}

export const SEEDED = { seed: 20, numRuns: 200 };
