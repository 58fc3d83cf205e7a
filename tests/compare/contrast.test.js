import { expect, test } from "vitest";
import { ChangeCauses } from "../../src/compare/causes.ts";
import { Mount } from "../../src/compare/mount.ts";
import { ActionJudge } from "../../src/compare/suspects.ts";
import { markdownOf } from "../../src/compare/text.ts";

const START = "2026-05-04T10:00:00.000Z";
const judge = new ActionJudge([START, START], []);
const lookOf = ({ withheld = [], ...effect }, time) => ({ way: [], withheld, effect: { time, ...effect } });
const contrast = (before, after) =>
  judge.contrast(
    {},
    { looks: [lookOf(before, "2026-05-04T10:00:50.000Z")] },
    { looks: [lookOf(after, "2026-05-04T10:01:10.000Z")] },
  );

const texts = (...lines) => ({ url: "/", shows: lines.map((text) => ({ text })) });
const rows = (...lines) => ({ url: "/", shows: lines.map((text) => ({ text, list: 1 })) });
const controls = (...shows) => ({ url: "/", shows });
const post = (sent, status = 200) => ({ requests: [{ method: "POST", url: "/save", status, sent }] });

test.for([
  ["a mask that a stored run lacks", texts("Key"), texts("Key", "********"), []],
  ["a time in a query", { url: "/?at=2026-05-04+10%3A00%3A49" }, { url: "/?at=2026-05-04+10%3A01%3A09" }, []],
  [
    "a row that only one side lists as kept",
    rows("Kale"),
    controls({ text: "Kale", list: 1 }, { text: "Leek", list: 1, kept: true }),
    [],
  ],
  ["a line that is split", texts("Total | 5 items"), texts("Total", "5 items"), []],
  [
    "a row that is left alone",
    rows("When? | Soon"),
    controls({ role: "button", label: "When?" }, { text: "Soon" }),
    [],
  ],
  [
    "a number in a question",
    { dialogs: ["Charge $10?"] },
    { dialogs: ["Charge $100?"] },
    [expect.stringMatching(/\$10\?.* no longer comes/), expect.stringMatching(/\$100\?.* is new/)],
  ],
  [
    "a page that also sends a new write",
    texts("5 beds"),
    { ...texts("6 beds"), withheld: ["POST /track"] },
    ["POST /track is now sent", '"5" is now "6" in "5 beds"'],
  ],
  [
    "a control that has become words of the line beside it",
    controls({ role: "button", label: "Edit" }, { text: "the north bed" }),
    texts("Edit the north bed"),
    expect.arrayContaining(['button "Edit" is gone']),
  ],
  ["a link that only jumps to its anchor", { shows: [{ text: "Month" }] }, { url: "/#date" }, ["nothing happens"]],
  ["the clock", texts("Saved at 10:00"), texts("Saved at 10:01"), []],
  [
    "a time that is not the clock's",
    texts("Opens at 08:15"),
    texts("Opens at 09:15"),
    ['"08:15" is now "09:15" in "Opens at 08:15"'],
  ],
  ["a read that is new", texts("A"), { ...texts("A"), requests: [{ method: "GET", url: "/api/b", status: 200 }] }, []],
  [
    "two numbers in one line",
    texts("5 of 7"),
    texts("6 of 8"),
    ['"5" is now "6" in "5 of 7"', '"7" is now "8" in "5 of 7"'],
  ],
  [
    "numbers that two rows have swapped",
    rows("Kale | 5", "Leek | 7"),
    rows("Kale | 7", "Leek | 5"),
    ['"5" is now "7" in "Kale | 5"', '"7" is now "5" in "Leek | 7"'],
  ],
  ["a row's last cell", rows("Kale | red | 5"), rows("Kale | red"), ['"5" is gone from "Kale | red | 5"']],
  [
    "the order of rows",
    rows("Kale | 5", "Leek | 7"),
    rows("Leek | 7", "Kale | 5"),
    ['"Leek | 7" now comes before "Kale | 5"'],
  ],
  [
    "one of two equal buttons",
    controls({ role: "button", label: "Edit" }, { role: "button", label: "Edit" }),
    controls({ role: "button", label: "Edit" }),
    ['button "Edit" is gone'],
  ],
  [
    "a link's address",
    controls({ role: "link", label: "Help", url: "/help" }),
    controls({ role: "link", label: "Help", url: "/faq" }),
    ['link "Help" now leads to /faq'],
  ],
  ["a field that is not sent", post({ a: "1", b: "2" }), post({ a: "1" }), ['b="2" is no longer sent']],
  ["a write that fails", { ...post({}), shows: [{ text: "Saved" }] }, post({}, 422), ["POST /save now answers 422"]],
  [
    "a write that only one side has withheld",
    { ...post({ a: "1" }), shows: [{ text: "Saved" }] },
    { ...post({ a: "1" }, 0), withheld: ["POST /save"] },
    [],
  ],
  [
    "a script error, which explains the rest",
    { shows: [{ text: "Open" }] },
    { errors: ["x is not defined"] },
    ['a script fails with "x is not defined"'],
  ],
  [
    "a row that no longer goes",
    { ...post({}), hides: [{ text: "Kale | 5", list: 1 }] },
    post({}),
    ['"Kale | 5" no longer goes away'],
  ],
  ["a question that is gone", { ...post({}), dialogs: ["Sure?"] }, post({}), ['dialog: "Sure?" no longer comes']],
])("%s", ([, before, after, words]) => {
  expect(contrast(before, after).map((one) => one.words)).toEqual(words);
});

test.for([
  ["http://a.test:1/admin/", "http://b.test/admin/", "http://a.test:1/admin/x?y=1", "http://b.test/admin/x?y=1"],
  ["http://a.test/v1/", "http://a.test/v2/", "http://a.test/v1/x", "http://a.test/v2/x"],
  ["http://a.test:300/", "http://b.test/", "http://a.test:3000/x", "http://a.test:3000/x"],
])("from %s to %s, %s becomes %s", ([oldUrl, newUrl, url, moved]) => {
  const [old, now] = Mount.pair(oldUrl, newUrl);
  expect(now.adopt({ url }, old)).toEqual({ url: moved });
});

test("a part of a page that has gone explains most of that part elsewhere, and no line that is lost alone", () => {
  const tools = ["Bold", "Italic", "Strike", "Link", "List", "Quote", "Code", "Undo", "Redo"];
  const lossOf = (from, to) => contrast(texts("Draft", ...tools), texts("Draft", ...tools.toSpliced(from, to - from)));
  const task = { task: { steps: [] }, route: { url: "/", steps: [] }, place: { page: { url: "/" } } };
  const suspect = { action: { looks: [], task }, from: { local: (url) => url } };
  const causes = new ChangeCauses();
  causes.add("editor", suspect, lossOf(0, 9));
  expect([lossOf(1, 7), lossOf(1, 2)].map((found) => causes.unexplained(suspect, found).length)).toEqual([0, 1]);
});

test("a page's words stay text in summary.md", () => {
  const words = "`` @everyone\n\n# <img src=x> [a](b)";
  const change = { id: "c1", kind: "came", summary: words, before: [], after: [words], places: [] };
  const markdown = markdownOf({ old: "a", new: "b", changes: [change], compared: 1, notReached: [], notes: [] });
  expect(markdown.split("\n").filter((line) => line.includes("everyone"))).toEqual([
    "**c1, came:** ``` `` @everyone # <img src=x> [a](b) ```",
    "- After: ``` `` @everyone # <img src=x> [a](b) ```",
  ]);
});
