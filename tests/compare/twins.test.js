import { expect, test } from "vitest";
import { ChangeCauses } from "../../src/compare/causes.ts";
import { Twins } from "../../src/compare/twins.ts";

const suspectOf = (path, steps, found) => ({
  action: {
    task: { task: { steps }, route: { steps: [] }, place: { page: { url: `http://app.test${path}` } } },
    looks: [],
  },
  found,
});
const dead = (path, hooks) =>
  suspectOf(path, [{ control: { tag: "button", hooks } }], [{ kind: "broke", subject: "response" }]);
const deadBy = (edit, hooks) => ({ ...dead("/", hooks), edit });
const lost = (words, rest) => suspectOf("/", [], [{ kind: "went", subject: "page", lost: words, ...rest }]);
const unsaved = (...names) =>
  suspectOf(
    "/",
    names.map((name, at) => ({ control: { name }, value: `sample100000${at}` })),
    [{ kind: "went", subject: "page", before: "sample1000000" }],
  );

test.for([
  ["dead buttons of one page that are built alike", dead("/", "a b row-edit"), dead("/", "a b row-edit c"), true],
  ["dead buttons that share only their style", dead("/", "btn wide save"), dead("/", "btn wide print"), false],
  ["dead buttons of two pages with the same script hooks", dead("/a", "js-tag"), dead("/b", "js-tag"), true],
  [
    "dead buttons of two pages with the same style",
    dead("/a", "btn btn-red big"),
    dead("/b", "btn btn-red big"),
    false,
  ],
  ["dead buttons that one edit of a script names", deadBy("x", "filter a"), deadBy("x", "filter b"), true],
  ["dead buttons that two edits name", deadBy("x", "filter a"), deadBy("y", "filter b"), false],
  ["a command that is gone from a menu and a list", lost("Clone this note"), lost("Clone – Clone this note"), true],
  ["two commands that begin alike", lost("Add a new bed"), lost("Add a new seed"), false],
  ["a failure and a lost line", lost("Clone this note"), lost("Clone this note", { subject: "failure" }), false],
  [
    "one field in two forms of a record",
    unsaved("first_name", "last_name"),
    unsaved("first_name", "last_name", "bio"),
    true,
  ],
  ["a note in the forms of two records", unsaved("note", "name"), unsaved("note", "name", "size"), false],
])("whether they have one cause: %s", ([, known, other, areTwins]) => {
  const twins = new Twins();
  twins.add(known, known.found, "group");
  expect([...twins.of(other, other.found).values()]).toEqual(areTwins ? ["group"] : []);
});

test.for([
  ["number", "0/2h → 2/2h", "/other", true],
  ["number", "100 → 101", "/other", false],
  ["number", "100 → 101", "/", true],
  ["page", "Open → Closed", "/", false],
])(
  "whether a %s that has changed as in %s explains the same in another line of %s",
  ([subject, swap, path, explains]) => {
    const [known, other] = ["/", path].map((page, cause) => ({
      ...suspectOf(page, [], [{ kind: "differs", subject, swap, cause }]),
      from: { local: (url) => url },
    }));
    const causes = new ChangeCauses();
    causes.add("group", known, known.found);
    expect(causes.causeOf(other, other.found[0]) !== undefined).toBe(explains);
  },
);
