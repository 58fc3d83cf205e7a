// What a person sees on a page that says little in its markup.
import { expect } from "vitest";
import { bodyOf, labelsOf, test } from "../support/browser.js";

const BOX = "display: inline-block; width: 30px; height: 30px";

test.for([
  [
    "chips",
    '<style>i { padding: 0 6px }</style><i>urgent</i><i>late</i> Har<mark style="padding: 4px">b</mark>our',
    ["| urgent late Harbour"],
  ],
  [
    "an icon font's words",
    `<style>i { font-family: "Material Icons" }</style><button><i>delete</i> Remove</button><button><i>add</i></button><p><i>check</i></p>`,
    ['button "Remove"', 'button hint="add"', 'icon "check"'],
  ],
  [
    "a round swatch",
    `<i onclick="0" style="${BOX}; border-radius: 50%; background: oklch(0.63 0.26 29)"></i>`,
    [expect.stringMatching(/hint="red circle #/)],
  ],
  [
    "a shape of a drawing",
    '<svg width="90" height="90"><polygon onclick="0" points="10,30 20,10 30,30" fill="purple"/></svg>',
    ["drawing with no name", 'clickable hint="purple triangle 20x20 at 28,28"'],
  ],
  [
    "the plain shapes of a drawing that is one control",
    '<body style="margin: 0"><svg width="90" height="90" onclick="0"><circle cx="30" cy="40" r="5" fill="blue"/><line x2="50" y2="60"/></svg>',
    ["drawing size=90x90", 'shape "blue circle 10x10 at 30,40"', 'shape "line from 0,0 to 50,60"'],
  ],
  ["a canvas", '<canvas aria-label="Map" onclick="0"></canvas>', ['canvas "Map" size=300x150']],
  [
    "a resize handle",
    `<div style="${BOX}; cursor: se-resize"></div>`,
    ['clickable hint="resize handle (se)" draggable'],
  ],
  [
    "a separator that takes the focus",
    '<hr><div role="separator" tabindex="0" aria-label="Split" aria-valuenow="40"></div>',
    ['separator "Split" value="40"'],
  ],
  ["an unknown contenteditable", '<p contenteditable="bogus">Fixed</p>', ["| Fixed"]],
  ["a cursor that only hovering gives", "<style>b:hover { cursor: pointer }</style><b>More</b>", ['clickable "More"']],
  [
    "the class of a wrapper",
    '<ul><li class="nav-item--active"><a href="#">Beds</a><li class="inactive"><a href="#">Seeds</a></ul>',
    ['link "Beds" state=active', 'link "Seeds"'],
  ],
  [
    "the one tab that is painted otherwise",
    '<style>.x1 { font-weight: bold }</style><div><b onclick="0">.</b></div><p><i onclick="0">A</i> <i onclick="0" class="x1">B</i> <i onclick="0">C</i></p>',
    ['clickable "."', 'clickable "A"', 'clickable "B" state=highlighted', 'clickable "C"'],
  ],
  [
    "labels that are only beside their fields",
    "<div>Name: <input></div><div><input type=checkbox> Gift <input type=checkbox> Card</div>",
    [
      "| Name:",
      'textbox beside "Name"',
      'checkbox beside "Gift" unchecked',
      "| Gift",
      'checkbox beside "Card" unchecked',
      "| Card",
    ],
  ],
  [
    "a dropdown that shows only its value",
    '<p>Size</p><div><div onclick="0">M</div><div hidden><p>S</p><p>M</p></div></div>',
    ["| Size", 'clickable "M" beside "Size"'],
  ],
  [
    "lines that their styles put in another order",
    '<div><p style="position: absolute; top: 40px">Second</p><p style="position: absolute; top: 0">First</p></div>',
    ["| First", "| Second"],
  ],
  [
    "text with a gradient for its ink",
    '<p style="color: transparent; background: linear-gradient(red, blue) text">Sale</p>',
    ["| Sale"],
  ],
])("a reading has %s", async ([, html, lines], { open }) => {
  expect(bodyOf((await open(html)).reading)).toEqual(lines);
});

test.for([
  ["has no size", '<b style="font-size: 0">Q7</b>'],
  ["has no colour", '<b style="color: transparent">Q7</b>'],
  ["has the card's colour", '<b style="color: navy">Q7</b>'],
  ["has no opacity", '<b style="opacity: 0">Q7</b>'],
  ["is turned away", '<b style="display: block; backface-visibility: hidden; transform: rotateY(180deg)">Q7</b>'],
  ["lies under a cover", '<b>Q7</b><i style="position: absolute; inset: 0; background: red"></i>'],
])("the value of a card is not read while it %s", async ([, face], { open }) => {
  const { reading, observer } = await open(
    `<div onclick="innerHTML = 'Q7'" style="${BOX}; position: relative; color: white; background: navy">${face}</div>`,
  );
  expect(JSON.stringify(reading)).not.toContain("Q7");
  expect((await observer.act({ action: "click", ref: reading.elements[0].ref })).text).toContain("Q7");
});

test.for([
  ["display: none", "display: inline"],
  ["visibility: hidden", "visibility: visible"],
  ["opacity: 0; pointer-events: none", "opacity: 1; pointer-events: auto"],
])("a row's button with %s is offered before the pointer comes, and is clicked", async ([hidden, shown], { open }) => {
  const row = (name) => `<li>${name} <span><button onclick="this.closest('li').remove()">Drop</button></span>`;
  const { observer, reading } = await open(
    `<style>span { ${hidden} } li:hover span { ${shown} }</style><ul style="margin-top: 2000px">${row("Tea")}${row("Jam")}</ul>`,
  );
  expect(labelsOf(reading.elements)).toEqual(["Drop", "Drop"]);
  expect((await observer.act({ action: "click", ref: reading.elements[1].ref })).lines.removed[0]).toBe("| Jam");
});

test.for([
  ["a label", '<label><input type="checkbox" style="width: 0; height: 0; opacity: 0"><i></i></label>'],
  ["a script", '<span><input type="checkbox" hidden><i onclick="previousSibling.click()"></i></span>'],
])(
  "the slider of a switch that %s serves is offered with its words and its state",
  async ([, html], { open, page }) => {
    const { observer, reading } = await open(
      `<style>i { ${BOX}; background: grey }</style><div><b>Dark mode</b>${html}</div>`,
    );
    expect(reading.elements).toMatchObject([{ caption: "Dark mode", checked: false }]);
    await observer.act({ action: "check", text: "Dark mode" });
    expect(await page.isChecked("input")).toBe(true);
  },
);

test("a namesake is told by its record's title, and not by a neighbour's label or a value", async ({ open }) => {
  const row = (name) =>
    `<div><div>${name}</div><div><b>$4</b><button>Change</button></div><ul><li><a href="#">edit</a><li><a href="#">delete</a></ul></div>`;
  const { reading } = await open(row("Rent") + row("Food"));
  expect(bodyOf(reading).slice(2, 5)).toEqual(
    ["Change", "edit", "delete"].map((label) => expect.stringContaining(`"${label}" for "Rent $4"`)),
  );
});

test("namesakes in one row are told apart by their columns", async ({ open }) => {
  const { click } = await open(
    "<table><tr><th>Item<th>May<th>June<tr><td>Rent<td><button>Set</button><td><button>Set</button></table>",
  );
  await expect(click("Set")).rejects.toThrow(/for "Rent" under "May", .* for "Rent" under "June"/);
});

test("a pill with a knob is a switch, with the words beside it", async ({ open }) => {
  const { observer, reading } =
    await open(`<style>button { width: 44px; border: 0; border-radius: 12px; background: teal;
    display: flex } i { width: 18px; height: 18px; border-radius: 50%; background: white }</style>
    <div><p>Frost alerts</p><button onclick="firstChild.style.marginLeft = 'auto'"><i></i></button></div>`);
  expect(bodyOf(reading).at(-1)).toBe('button beside "Frost alerts" unchecked');
  const { diff } = await observer.act({ action: "check", text: "Frost alerts" });
  expect(diff.stateChanged.map(({ changes }) => changes)).toEqual([["unchecked→checked"]]);
});

test("a radio button that is a swatch has its colour, and an unlit star is not highlighted", async ({ open }) => {
  const star = (colour) => `<b onclick="0" style="color: ${colour}">*</b>`;
  const { reading } =
    await open(`<p>Colour</p><label><input type="radio" hidden><span style="${BOX}; background: red"></span></label>
    <div>${["gold", "gold", "grey"].map(star).join("")}</div>`);
  expect(reading.text).toMatch(/radio hint="red square/);
  expect(reading.text).not.toContain("highlighted");
});

test("a library's prefix is not taken for the name of its icon", async ({ open }) => {
  const button = (classes) => `<button style="width: 20px; height: 20px"><i class="${classes}"></i></button>`;
  const { reading } = await open(button("ui-icon ui-caret") + button("trash-icon trash-icon--small"));
  expect(reading.elements.map(({ hint }) => hint)).toEqual([expect.stringContaining("ui-caret"), "trash"]);
});
