import { expect } from "vitest";
import { signInFormsIn } from "../../src/explore/lane/login/fields.ts";
import { verdictOn } from "../../src/explore/lane/login/verdict.ts";
import { runHere } from "../support/command.js";
import { serveApp, test } from "../support/explore.js";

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
const HOME = sight("/home", [..."abcdefghijklm"].map(link));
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
    { before: form("/in"), landing: sight("/2", [FIELD, BUTTON, link("help"), link("terms")]) },
    "unsure",
  ],
  ["every address leads to a page that waits", { before: form("/in"), landing: sight("/2", [BUTTON]) }, "unsure"],
])("a sign-in after which %s", ([, given, verdict]) => {
  const { landing } = given;
  expect(verdictOn({ startUrl: "http://app.test/", start: landing, again: landing, ...given })).toBe(verdict);
});

const passwordForm = (form, button, autocomplete) =>
  [FIELD, { ...FIELD, type: "password", autocomplete }, { role: "button", label: button, submits: true }].map(
    (control, at) => ({ ...control, ref: form + at, form, enabled: true }),
  );

test.for([
  ["only the words of their buttons differ", ["Register"], ["Sign in"], ["a", "b"]],
  ["one says that it signs in", ["Aurrera"], ["Sign in"], ["a", "b"]],
  ["markup and words disagree", ["Sign in", "new-password"], ["Aurrera"], ["a", "b"]],
  ["the markup names one", ["Aurrera"], ["Aurrera", "current-password"], ["b"]],
  ["the markup rules one out", ["Aurrera", "new-password"], ["Aurrera"], ["b"]],
  ["both register", ["Register"], ["Aurrera", "new-password"], []],
])("of two forms where %s, %j and %j, these may sign in: %j", ([, a, b, chosen]) => {
  const forms = signInFormsIn([...passwordForm("a", ...a), ...passwordForm("b", ...b)]);
  expect(forms.map(({ fields }) => fields[0].form)).toEqual(chosen);
});

const LINKS = "<a href=/help>Laguntza</a> <a href=/again>Berriro</a>";
const LONE_FIELD = "<form method=post action=/api/code><input name=k aria-label=Zer><button>Ados</button></form>";

test.for([
  ["a field and links that are public or lead back", LONE_FIELD + LINKS, 1, /still does not let the user in/],
  ["no field and such links", LINKS, 1, /may be waiting for a second factor/],
  ["a link to a page for users only", `${LINKS} <a href=/beds>Oheak</a>`, 0, /\(complete\)/],
])("a sign-in that leads every address to a page with %s", async ([, landing, status, message], { folder }) => {
  const app = await serveApp(({ pathname }, response, body) => {
    const go = (location, headers) => void response.writeHead(303, { location, ...headers }).end();
    if (pathname.includes(".")) return undefined;
    if (pathname === "/help") return "Laguntza";
    if (body.includes("p=porru")) return go("/next", { "set-cookie": "in=1" });
    if (pathname === "/in")
      return "<form method=post><input name=u aria-label=Nor><input name=p type=password aria-label=Hitza><button>Sartu</button></form>";
    if (!response.req.headers.cookie) return go("/in");
    return { "/next": landing, "/beds": "Oheak" }[pathname] ?? go("/next");
  });
  const login = { PAGEDELTA_USER: "ane", PAGEDELTA_PASSWORD: "porru-salda-7" };
  const ended = await runHere(["explore", app.url, "--out", folder], login);
  expect([ended.status, ended.stdout + ended.stderr]).toEqual([status, expect.stringMatching(message)]);
  expect(app.asked).not.toContain("POST /api/code");
});
