import fc from "fast-check";
import { expect, test } from "vitest";
import { Masker } from "../../src/secrets/masker.ts";
import { Assembler } from "../../src/snapshot/assemble.ts";
import { control, SEEDED, text } from "../support/lines.js";

const info = { url: "http://app.test/", title: "App", status: 200 };
const documentOf = (id, lines, frames = new Map()) => ({ id, info, lines, frames });

const MAKERS = {
  text: (node) => text(`Bed ${node}`),
  button: (node) => control(node, "Order", {}, [`Lot ${node}`]),
  inner: (node) => ({ ...control(node, "Close"), depth: 1 }),
  dialog: (node) => ({ kind: "group", role: "dialog", label: `Lot ${node}`, depth: 0, pieces: [] }),
  frame: (node) => ({ kind: "frame", node, label: "Map", url: "", tiny: false, depth: 0, pieces: [] }),
};

const edits = fc.array(
  fc.record({
    isInFrame: fc.boolean(),
    at: fc.nat(12),
    count: fc.nat(2),
    kinds: fc.array(fc.constantFrom(...Object.keys(MAKERS)), { maxLength: 4 }),
    isSilent: fc.boolean(),
  }),
  { maxLength: 12 },
);

/** An old assembler has given out refs that a new one is free to choose. */
const withoutRefs = ({ lines }) => JSON.stringify(lines, (key, value) => (key === "ref" ? undefined : value));

test("a snapshot that is kept up through edits, dialogs and frames is the one that is made anew", () => {
  fc.assert(
    fc.property(edits, (steps) => {
      const assembler = new Assembler(new Masker());
      const [outer, inner] = [[], []];
      let nodes = 0;
      for (const { isInFrame, at, count, kinds, isSilent } of steps) {
        (isInFrame ? inner : outer).splice(at, count, ...kinds.map((kind) => MAKERS[kind](++nodes)));
        const frame = outer.find(({ kind }) => kind === "frame");
        const page = documentOf(1, outer, new Map(frame && !isSilent ? [[frame.node, documentOf(2, inner)]] : []));
        const snapshot = assembler.assemble(page);
        expect(withoutRefs(snapshot)).toBe(withoutRefs(new Assembler(new Masker()).assemble(page)));
        const refs = snapshot.lines.flatMap(({ pieces }) => pieces.flatMap(({ element }) => element?.ref ?? []));
        expect([...new Set(refs)].filter(Boolean)).toEqual(refs);
      }
    }),
    SEEDED,
  );
});

test("a control that has not changed itself gets a new ref when its dialog turns to another record", () => {
  const assembler = new Assembler(new Masker());
  const close = MAKERS.inner(9);
  const [before, , after] = [text("Beds"), MAKERS.dialog(1), MAKERS.dialog(2)].map(
    (title) => assembler.assemble(documentOf(1, [title, close])).lines[1].pieces[0].element.ref,
  );
  expect(after).not.toBe(before);
});
