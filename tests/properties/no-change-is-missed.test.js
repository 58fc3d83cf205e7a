import fc from "fast-check";
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { applyEdit, NO_LIMIT, RUNS, randomEdits, randomPage } from "./random-page.js";

const withoutRef = ({ ref: _, ...element }) => JSON.stringify(element);
/** A line's words, without its controls' refs, states and rows, which `diff` keeps up. */
const wordsOf = (lines) =>
  lines.map((line) =>
    line
      .trim()
      .replace(
        /\[[a-z]{2}\d{3}\] \w+(?: (?:\w+=)?"[^"]*"| for| beside| under| (?:id|state)=\w+| draggable| options=\[.*?\]| (?:un)?checked| disabled| collapsed| expanded)*/g,
        "•",
      ),
  );
const REF = /\[[a-z]{2}\d{3}\]/g;
/** A row's words are read with the rows that the page has had, which a new observer does not know. */
const textOf = ({ text }) => text.replace(REF, "[]").replace(/ for "[^"]*"/g, "");
const bodyOf = ({ text }) => wordsOf(text.split("\n").slice(2));

/** A model reads only the text, so that must hold what the fields of an outcome do. */
function expectTextToTell(text, diff, lines) {
  const changed = diff.stateChanged.map(({ element }) => element);
  const isEmpty = [...Object.values(diff), ...Object.values(lines)].flat().length === 0;
  if (!isEmpty) expect(text).not.toContain("nothing changed");
  // A long run is folded, and a reading that is shorter than the changes stands for them.
  if (!/back as before|by themselves/.test(text)) {
    // Of a long row, the cells that were there before may be left out.
    const isOld = (cell) => text.includes("| … |") && lines.removed.some((old) => old.includes(cell));
    for (const line of lines.added.filter((one) => !text.includes(one)))
      for (const cell of line.split(/(?<= )\|/).filter((one) => !isOld(one))) expect(text).toContain(cell);
    for (const { ref } of [...diff.added, ...changed]) expect(text).toContain(`[${ref}]`);
  }
  if (!/ gone|now reads:/.test(text)) for (const { ref } of diff.removed) expect(text).toContain(`[${ref}]`);
}

/** What a reader knows who has had one reading, and only outcomes since. */
class Reader {
  constructor(reading) {
    this.controls = new Map(reading.elements.map((element) => [element.ref, element]));
    this.lines = bodyOf(reading);
    this.meanings = new Map();
    this.checkRefs();
  }

  hear({ diff, lines, change, text }) {
    expectTextToTell(text, diff, lines);
    if (change.verdict === "skip") expect([...Object.values(diff), ...Object.values(lines)].flat()).toEqual([]);
    for (const { ref } of diff.removed) expect(this.controls.delete(ref)).toBe(true);
    for (const element of [...diff.added, ...diff.stateChanged.map((one) => one.element)])
      this.controls.set(element.ref, element);
    for (const line of wordsOf(lines.removed)) {
      expect(this.lines).toContain(line);
      this.lines.splice(this.lines.indexOf(line), 1);
    }
    this.lines.push(...wordsOf(lines.added));
    this.checkRefs();
  }

  expectToKnow(reading) {
    expect([...this.controls.values()].map(withoutRef).sort()).toEqual(reading.elements.map(withoutRef).sort());
    expect(this.lines.toSorted()).toEqual(bodyOf(reading).sort());
  }

  /** A ref that has ever meant one role and label never means another. */
  checkRefs() {
    for (const { ref, role, label } of this.controls.values()) {
      expect(this.meanings.get(ref) ?? `${role} ${label}`).toBe(`${role} ${label}`);
      this.meanings.set(ref, `${role} ${label}`);
    }
  }
}

async function freshReading(page) {
  const observer = await observe(page, { settle: "quiet" });
  const reading = await observer.read();
  expect((await observer.read({ planningProfile: "stable" })).elements).toEqual(reading.elements);
  await observer.close();
  return reading;
}

test("what diffs keep up is what a new observer reads, in both profiles, and a skip hides nothing", {
  timeout: NO_LIMIT,
}, async ({ page, site }) => {
  await fc.assert(
    fc.asyncProperty(randomPage, randomEdits, fc.boolean(), async (html, edits, isEarly) => {
      // A hook that comes before the page's scripts spares a scan some of its work.
      const early = isEarly ? await observe(page) : undefined;
      await page.goto(site.add(html, "/random"));
      const observer = early ?? (await observe(page));
      try {
        const reader = new Reader(await observer.read());
        for (const [index, edit] of edits.entries()) {
          await applyEdit(page, edit);
          const outcome = await observer.changes();
          reader.hear(outcome);
          // A later scan would mend a false skip, so the first one is checked on the spot.
          const isFirstSkip = outcome.change.verdict === "skip" && observer.stats.skips === 1;
          if (!isFirstSkip && index < edits.length - 1) continue;
          const fresh = await freshReading(page);
          reader.expectToKnow(fresh);
          expect(textOf(observer.recall())).toBe(textOf(fresh));
        }
      } finally {
        await observer.close();
      }
    }),
    { ...RUNS, endOnFailure: !process.env.PAGEDELTA_SHRINK },
  );
});

test("in long lists, whose unchanged rows are passed over, each edit leaves what a new observer reads", async ({
  page,
  site,
}) => {
  const many = (write) => Array.from({ length: 30 }, (_, n) => write(n)).join("\n");
  const observer = await observe(page);
  await page.goto(
    site.add(`<style>.inline { display: inline; margin: 0 5px } .noted::after { content: "Noted" } .cut > :nth-child(2) { display: none }</style>
    <table><tr><th>Lot<th id=head>Sown<th>Picked</tr><tr><td>Spare<td><button>Set</button><td><button>Set</button></tr>
    ${many((n) => `<tr><td><span id=lot${n}>Lot ${n}</span><td><button id=order${n}>Order</button><td><a href=#${n}>Kale</a></tr>`)}</table>
    <div id=list>${many((n) => `<div id=a${n}>Bed</div><div id=b${n}>row</div>`)}</div><p id=end>End</p>`),
  );
  await observer.read();
  for (const edit of [
    "lot7.firstChild.data = 'Lot seven'",
    "head.firstChild.data = 'Planted'",
    "end.innerHTML = '<label for=order9>Reorder</label>'",
    "lot3.attachShadow({ mode: 'open' }).innerHTML = 'Hidden lot'",
    "list.className = 'cut'",
    "list.append('Last')",
    "list.lastChild.remove()",
    "list.className = 'noted'",
    "list.className = ''",
    "a4.className = b4.className = 'inline'",
  ]) {
    await page.evaluate(`void (${edit})`);
    expect((await observer.changes()).text, edit).not.toContain("nothing changed");
    expect(textOf(observer.recall()), edit).toBe(textOf(await freshReading(page)));
  }
});

test("in a list of many batches, each edit leaves what a new observer reads, and other rows keep their refs", async ({
  page,
  site,
}) => {
  const row = (n) => `<li id=row${n}><b id=lot${n}>Lot ${n}</b> <i id=note${n}>sown</i> <button>Order</button></li>`;
  const observer = await observe(page);
  await page.goto(
    site.add(`<main id=main><ul id=list>${Array.from({ length: 160 }, (_, n) => row(n)).join("\n")}</ul></main>`),
  );
  const { ref } = (await observer.read()).elements[75];
  for (const edit of [
    "note3.firstChild.data = 'picked'",
    "note75.firstChild.data = 'picked'",
    "note100.firstChild.data = 'picked'",
    "row60.remove()",
    "list.append(row20)",
    "row120.hidden = true",
    "note110.innerHTML = '<input value=Leek>'",
    "main.ariaLabel = 'Beds', list.role = 'group', list.ariaLabel = 'Lots'",
    "note130.innerHTML = '<iframe srcdoc=Inner></iframe>'",
    "note5.firstChild.data = 'picked'",
    "note6.firstChild.data = 'picked'",
    "row80.after('Between')",
  ]) {
    await observer.watch(() => page.evaluate(`void (${edit})`));
    expect(textOf(observer.recall()), edit).toBe(textOf(await freshReading(page)));
    expect(observer.recall().text, edit).toMatch(new RegExp(`Lot 75 .*\\s*\\[${ref}\\]`));
  }
});

const NAMES = ["Leek", "Kale", "Bean", "Bed 1", "Bed 2", "Bed 12"];

test(
  "however a list is reordered, recycled or drawn anew, a ref presses its own row's button or is refused",
  async ({ page, site }) => {
    const url = site.add(`<ul></ul><script>
    const list = document.querySelector("ul");
    const row = (name) => Object.assign(document.createElement("li"), { innerHTML: "<span>" + name + "</span> <button>Pick</button>" });
    const ways = {
      anew: (names) => list.replaceChildren(...names.map(row)),
      keyed: (names) => list.replaceChildren(...names.map((name) => [...list.children].find((li) => li.firstChild.textContent === name) ?? row(name))),
      recycled: (names) => list.replaceChildren(...names.map((name, at) => (list.children[at] ? (list.children[at].firstChild.textContent = name, list.children[at]) : row(name)))),
    };
    list.onclick = ({ target }) => (window.picked = target.parentNode.firstChild.textContent);
  </script>`);
    const names = fc.shuffledSubarray(NAMES, { minLength: 1 });
    const redraws = fc.array(fc.tuple(fc.constantFrom("anew", "keyed", "recycled"), names, fc.boolean()), {
      minLength: 1,
      maxLength: 3,
    });
    const observer = await observe(page);
    const ends = new Set();
    await fc.assert(
      fc.asyncProperty(names, redraws, fc.nat(), async (first, changes, choice) => {
        await page.goto(url);
        await page.evaluate(`ways.anew(${JSON.stringify(first)})`);
        const at = choice % first.length;
        const { ref } = (await observer.read()).elements[at];
        for (const [way, rows, isTold] of changes) {
          await page.evaluate(`ways.${way}(${JSON.stringify(rows)})`);
          if (isTold) await observer.changes();
        }
        const end = await observer.act({ action: "click", ref }).then(
          () => "clicked",
          ({ code }) => code,
        );
        expect([end, await page.evaluate("window.picked")]).toBeOneOf([
          ["clicked", first[at]],
          ["stale-ref", undefined],
        ]);
        ends.add(end);
      }),
      RUNS,
    );
    expect(ends.size).toBe(2);
  },
  NO_LIMIT,
);
