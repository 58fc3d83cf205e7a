// Random pages and random edits, for the properties.
import fc from "fast-check";

/** `PAGEDELTA_RUNS=5000` is the long mode; `PAGEDELTA_SEED` tries other pages. */
export const RUNS = {
  seed: Number(process.env.PAGEDELTA_SEED ?? 20),
  numRuns: Number(process.env.PAGEDELTA_RUNS ?? 40),
};

export const NO_LIMIT = 2 ** 31 - 1;

const word = fc.constantFrom("Leek", "Kale", "Pick", "Sow", "Bed 1", "Bed 2");
const id = fc.constantFrom(..."abcdef");
const kind = fc.constantFrom("fold", "ghost", "pointer", "note", "block", "gone", "plain", "active", "blank", "row");

const STYLE = `<style>.fold { display: block; height: 0; overflow: hidden } .ghost { visibility: hidden } .ghost .block { visibility: visible }
  .pointer { cursor: pointer } .note::after { content: 'note' } .block { display: block } .gone, :checked ~ p, :has(> :disabled) > b { display: none }
  .blank { font-size: 0 } .swatch { display: inline-block; width: 20px; height: 20px; background: red; cursor: pointer } .active > .swatch { background: blue }
  .tool { visibility: hidden } .row:hover .tool { visibility: visible } .grip { cursor: col-resize }</style>`;

const LEAVES = [
  (text) => `${text} `,
  (text, name) => `<b id="${name}">${text}</b>`,
  (text) => `<button>${text}</button>`,
  (text, name) => `<button aria-labelledby="${name}">${text}</button>`,
  (text, name) => `<a href="#${name}">${text}</a>`,
  (text, name) => `<label for="${name}">${text}</label>`,
  (_, name) => `<input id="${name}">`,
  (text) => `<label><input type="checkbox">${text}</label><p>Dry</p>`,
  (text) => `<select aria-label="${text}"><option>One<option>Two</select>`,
  (text, name) => `<span slot="${name}">${text}</span>`,
  (text, name) => `<slot name="${name}">${text}</slot>`,
  () => "<slot></slot>",
  () => '<i class="swatch"></i>',
  (text) => `<button class="tool">${text}</button>`,
  (text) => `<a class="pointer active">${text}</a>`,
  (text) => `<input type="checkbox" hidden><span class="pointer">${text}</span>`,
];

const attribute = (html) => html.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
const shadow = (mode) => (first, second) =>
  `<div data-root="${mode}" data-html="${attribute(STYLE + first)}">${second}</div>`;

const BRANCHES = [
  (first, second, name) => `<div class="${name}">${first}</div>${second}`,
  (first, second, name) => `<span class="${name}">${first}${second}</span>`,
  (first, second) => `<ul><li>${first}</li><li>${second}</li></ul>`,
  (first, second) => `<table><tr><td>${first}</td><td>${second}</td></tr></table>`,
  (first, second) => `<details><summary>Notes</summary>${first}</details>${second}`,
  (first, second) => `<fieldset><h2>Beds</h2>${first}</fieldset>${second}`,
  shadow("open"),
  shadow("closed"),
];

/** Makes the shadow roots, and keeps them where the edits can find them. */
function attachRoots() {
  window.scopes = [document];
  for (const scope of window.scopes) {
    for (const host of scope.querySelectorAll("[data-root]")) {
      window.scopes.push(
        Object.assign(host.attachShadow({ mode: host.dataset.root }), { innerHTML: host.dataset.html }),
      );
    }
  }
}

const documentOf = (body) => `${STYLE}<main>${body}</main><script>(${attachRoots})()</script>`;

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.tuple(fc.constantFrom(...LEAVES), word, id).map(([write, ...parts]) => write(...parts)),
    {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom(...BRANCHES), tie("tree"), tie("tree"), kind)
        .map(([write, ...parts]) => write(...parts)),
    },
  ),
}));

export const randomPage = fc
  .tuple(tree, tree, fc.option(tree, { freq: 2 }))
  .map(
    ([first, second, framed]) =>
      documentOf(first + second) +
      (framed ? `<iframe srcdoc="${attribute(`<!doctype html>${documentOf(framed)}`)}"></iframe>` : ""),
  );

/** Each runs in the page, on two elements of one document and a number. */
const EDITS = {
  remove: (node) => node.remove(),
  move: (node, other) => node.contains(other) || node.getRootNode() !== other.getRootNode() || other.append(node),
  rerender: (node) => node.replaceWith(node.cloneNode(true)),
  insert: (node, _, n) => node.insertAdjacentHTML(n % 2 ? "beforeend" : "afterend", `<button>New ${n % 3}</button>`),
  append: (node) => node.append("more "),
  retext: (node, _, n) => node.firstChild?.nodeType === 3 && Object.assign(node.firstChild, { data: `Text ${n % 3} ` }),
  toggle: (node, _, n) => node.toggleAttribute(["hidden", "inert", "disabled", "open"][n % 4]),
  restyle: (node, _, n) => node.classList.toggle(["fold", "ghost", "pointer", "note", "block", "gone"][n % 6]),
  state: (node, _, n) => node.classList.toggle(["active", "is-selected", "blank", "row", "swatch", "grip"][n % 6]),
  paint: (node, _, n) =>
    node.style.setProperty(
      ...[
        ["background", "green"],
        ["color", "transparent"],
        ["opacity", "0"],
      ][n % 3],
    ),
  refer: (node, _, n) => node.setAttribute(["aria-labelledby", "id", "for", "slot", "name"][n % 5], "abcdef"[n % 6]),
  property: (node, _, n) => {
    for (const field of node.getRootNode().querySelectorAll("input, select"))
      Object.assign(field, n % 2 ? { checked: !field.checked } : { value: field.options ? "Two" : `typed ${n}` });
  },
  listen: (node) => Object.assign(node, { onclick: node.onclick ? null : () => {} }),
  rule: (node, _, n) =>
    node
      .getRootNode()
      .styleSheets[0]?.insertRule(
        `${node.localName} ${["+ * { display: none }", "{ cursor: pointer }", "> * { visibility: hidden }"][n % 3]}`,
      ),
  sheet: (node) =>
    Object.assign(node.getRootNode().styleSheets[0] ?? {}, { disabled: !node.getRootNode().styleSheets[0]?.disabled }),
};

export const randomEdits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999), fc.nat(999)), {
  minLength: 4,
  maxLength: 10,
});

/** In the page: every element below a `main` or a shadow root, in this document and its frame. */
export function editable() {
  const scopes = [...window.scopes, ...(window[0]?.scopes ?? [])];
  return scopes
    .flatMap((scope) => [...scope.querySelectorAll(scope.host ? ":not(style)" : "main *")])
    .filter(({ isConnected }) => isConnected);
}

export const applyEdit = (page, [name, a, b]) =>
  page.evaluate(
    `{ const all = (${editable})(); if (all.length) void (${EDITS[name]})(all[${a} % all.length], all[${b} % all.length], ${b}) }`,
  );
