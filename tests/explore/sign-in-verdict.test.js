import { expect, test } from "vitest";
import { verdictOn } from "../../src/explore/lane/login/verdict.ts";

const link = (label) => ({ role: "link", label, href: `http://app.test/${label}` });
const [FIELD, BUTTON] = ["textbox", "button"].map((role) => ({ role, tag: "input", label: "a" }));
const sight = (path, controls, asks = false) => ({
  url: `http://app.test${path}`,
  controls,
  asks,
});
const form = (path) =>
  sight(
    path,
    [
      { ...FIELD, label: "user" },
      { ...BUTTON, label: "go" },
    ],
    true,
  );
const HOME = sight("/home", [link("beds"), link("seeds")]);
const PUBLIC = sight("/", [link("in"), link("about")]);

test.for([
  ["the start page has opened", { before: form("/in"), landing: HOME, start: HOME }, "signed-in"],
  ["it is public, and the sign-in leads elsewhere", { before: PUBLIC, landing: HOME, start: PUBLIC }, "signed-in"],
  ["it is the form for everyone", { before: form("/"), landing: HOME, start: form("/") }, "signed-in"],
  [
    "a load loses the token",
    { before: form("/"), landing: HOME, start: form("/"), again: form("/"), mayBeInMemory: true },
    "signed-in",
  ],
  [
    "a load loses it though the form was posted",
    { before: form("/"), landing: HOME, start: form("/"), again: form("/") },
    "refused",
  ],
  ["it still leads to the form", { before: form("/in"), landing: HOME, start: form("/in") }, "refused"],
  ["a wrong password leads back to the public page", { before: PUBLIC, landing: PUBLIC, start: PUBLIC }, "refused"],
  [
    "every address leads to one field",
    { before: form("/in"), landing: sight("/2", [FIELD, BUTTON, link("help")]) },
    "refused",
  ],
  ["every address leads to a page that waits", { before: form("/in"), landing: sight("/2", [BUTTON]) }, "unsure"],
])("a sign-in after which %s", ([, given, verdict]) => {
  const { landing } = given;
  expect(verdictOn({ startUrl: "http://app.test/", start: landing, again: landing, ...given })).toBe(verdict);
});
