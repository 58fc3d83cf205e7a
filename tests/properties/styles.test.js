// Where its sheets can be read, a scan measures only some elements, and keeps the lines of unchanged blocks.
import fc from "fast-check";
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { NO_LIMIT, RUNS } from "./random-page.js";

const SELECTORS = [
  ...[
    ".on",
    ".on > *",
    ".on b",
    "[data-x] p",
    ":not(.on) > b",
    ".on + *",
    ".on ~ * b",
    "li:nth-child(2)",
    "tr:last-child",
  ],
  ...[":has(> .on)", "section:has(:checked) p", ":checked + *", "p:empty + *", ":focus-within > p"],
  ...["input:placeholder-shown + *", ":target", ":popover-open + *", "input:invalid ~ *", ".sm\\:x, li:first-child b"],
];
const DECLARATIONS = [
  ...["display: none", "display: grid", "display: contents", "visibility: hidden", "cursor: pointer", "opacity: 0"],
  ...[
    "pointer-events: none",
    "height: 0",
    "overflow: hidden",
    "scale: 0",
    "--shown: none",
    "position: fixed; left: -999px",
  ],
  ...["&::after { content: 'note' }", "& b { display: none }", "@media (width < 700px) { display: none }"],
  ...["container-type: inline-size", "@container (width < 700px) { display: none }"],
];
const rule = fc
  .tuple(fc.constantFrom(...SELECTORS), fc.constantFrom(...DECLARATIONS))
  .map(([selector, declaration]) => `${selector} { ${declaration} }`);

const bed = (n) => `<section id="bed${n}"><h2>Bed ${n}</h2>
  <input type="checkbox" id="dry${n}"><label for="dry${n}">Dry</label><input placeholder="Seed" pattern="x"><p>Leek <b>sown</b></p>
  <div popover="manual">Tip</div><p><i style="display: var(--shown, inline)">Kale</i></p>
  <div style="overflow: hidden"><ul><li><b>One</b> <button>Pick</button></li><li><b>Two</b> <button>Pick</button></li></ul></div>
  <table><tr><td rowspan="2">Early</td><td><b>May</b></td></tr><tr><td>June</td></tr><tr><td>Late</td><td>July</td></tr></table></section>`;
// Enough controls for the tables and lists to be blocks of their own.
const pageOf = (rules) =>
  `<!doctype html><style>${rules.join("\n")}</style><main>${bed(1)}${bed(2).replace("<tr>", `<tr><td>${"<a href=#>Row</a>".repeat(31)}</td></tr><tr>`)}</main>`;

/** Each runs in the page, on an element, a number and a rule. */
const EDITS = {
  mark: (node) => node.classList.toggle("on"),
  attribute: (node) => node.toggleAttribute("data-x"),
  remove: (node) => node.remove(),
  empty: (node) => node.replaceChildren(),
  copy: (node) => node.before(node.cloneNode(true)),
  move: (node) => node.parentNode.prepend(node),
  check: (node) => node.closest("section")?.querySelector("[type=checkbox]")?.click(),
  type: (node, n) =>
    Object.assign(node.closest("section")?.querySelector("[pattern]") ?? {}, { value: ["", "x", "y"][n % 3] }),
  focus: (node) => node.closest("section")?.querySelector("input, button")?.focus(),
  target: (_, n) => location.replace(`#bed${n % 3}`),
  popover: (node) => node.closest("section")?.querySelector("[popover]")?.togglePopover(),
  animate: (node) => node.animate({ visibility: "hidden" }, { fill: "forwards" }),
  cancel: () => document.getAnimations().map((animation) => animation.cancel()),
  insertRule: (_, __, rule) => document.styleSheets[0].insertRule(rule),
  adopt: (_, __, rule) =>
    document.adoptedStyleSheets[document.adoptedStyleSheets.push(new CSSStyleSheet()) - 1].replaceSync(rule),
  replaceRule: (_, n, rule) => [document.styleSheets[0].deleteRule(n % 3), document.styleSheets[0].insertRule(rule)],
  reselect: (_, n) => Object.assign(document.styleSheets[0].cssRules[n % 3], { selectorText: "li" }),
  disable: (_, n) => Object.assign(document.styleSheets[0], { disabled: n % 2 === 0 }),
  shadow: (node) =>
    Object.assign(node.matches("p") && !node.shadowRoot ? node.attachShadow({ mode: "open" }) : {}, {
      innerHTML: "<style>:host(:focus-within) ::slotted(b)::after { content: 'slotted' }</style><input><slot></slot>",
    }),
  redeclare: (_, n) =>
    Object.assign([...document.styleSheets[0].cssRules].at(n % 3).style, { display: n % 2 ? "none" : "" }),
};
const edit = fc.tuple(fc.constantFrom("resize", ...Object.keys(EDITS)), fc.nat(999), rule);

async function apply(page, [name, n, rule]) {
  if (name === "resize") await page.setViewportSize({ width: n % 2 ? 600 : 900, height: 600 });
  else {
    const call = `(${EDITS[name]})(all[${n} % all.length], ${n}, ${JSON.stringify(rule)})`;
    await page.evaluate(`{ const all = document.querySelectorAll("main :not(a)"); if (all.length) void ${call} }`);
  }
}

const withoutRefs = ({ text }) => text.replace(/\[[a-z]{2}\d{3}\]/g, "");

test(
  "under any rules, states, media and animations, what a scan keeps up is what a full read finds",
  async ({ page, site }) => {
    const rules = fc.array(rule, { minLength: 3, maxLength: 8 });
    const series = fc.array(edit, { minLength: 6, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(rules, series, fc.boolean(), async (sheet, edits, isEarly) => {
        // Only a hook that comes before the page's scripts counts their edits to sheets.
        const early = isEarly ? await observe(page) : undefined;
        await page.goto(site.add(pageOf(sheet)));
        const [observer, witness] = [early ?? (await observe(page)), await observe(page, { settle: "quiet" })];
        try {
          await observer.read();
          await witness.read();
          for (const one of edits) {
            await apply(page, one);
            await observer.changes();
            expect(withoutRefs(observer.recall())).toBe(withoutRefs(await witness.read()));
          }
        } finally {
          await Promise.all([observer.close(), witness.close()]);
        }
      }),
      { ...RUNS, endOnFailure: !process.env.PAGEDELTA_SHRINK },
    );
  },
  NO_LIMIT,
);
