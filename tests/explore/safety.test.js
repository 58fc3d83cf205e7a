import { expect, test } from "vitest";
import { permitsFor } from "../../src/explore/safety/permit.ts";
import { AppRequest } from "../../src/explore/safety/request.ts";
import { Safety } from "../../src/explore/safety/rules.ts";

const safetyIn = (mode) =>
  new Safety({
    mode,
    startUrl: "http://app.test/?token=given",
    origins: ["http://app.test"],
    include: [],
    exclude: [],
    allowWrites: [],
  });
const request = (method, path, body = undefined, headers = {}) => ({
  method,
  url: `http://app.test${path}`,
  type: "Fetch",
  body,
  headers,
});

test.for([
  [request("GET", "/users/sign_out"), "sign-out"],
  [request("DELETE", "/api/session"), "sign-out"],
  [request("GET", "/auth/end"), "sign-out"],
  [request("GET", "/?action=logout"), "sign-out"],
  [request("POST", "/posts/1", "_method=delete"), "destructive"],
  [request("POST", "/posts/1", undefined, { "X-HTTP-Method-Override": "DELETE" }), "destructive"],
  [request("POST", "/graphql", '{"operationName":"DeletePost"}'), "destructive"],
  [request("POST", "/api/account/close"), "destructive"],
  [request("POST", "/graphql", '{"query":"mutation { deleteAllOrders }"}'), "destructive"],
  [
    request("POST", "/graphql", '[{"query":"mutation Tidy { orders { ...F } } fragment F on O { purge }"}]'),
    "destructive",
  ],
  [request("POST", "/rpc", '{"method":"orders.removeAll","params":[]}'), "destructive"],
  [request("POST", "/wiki", "do%5Bdelete%5D=1"), "destructive"],
  [request("GET", "/wiki?page=extension&fn[enable][gallery]=1"), "destructive"],
  [request("GET", "/plugins.php?action=activate&plugin=seo"), "destructive"],
  [request("POST", "/graphql", '{"query":"{ trash { id } }"}'), undefined],
  [request("POST", "/settings", "delete_old=0&auto_delete=on"), undefined],
  [request("GET", "/deleteuser.php?id=4"), "destructive"],
  [request("GET", "/item/5/%64elete"), "destructive"],
  [request("GET", "/mail/deleted"), undefined],
  [request("GET", "/icons/delete.svg"), undefined],
  [request("POST", "/notes", "text=delete"), undefined],
  [request("GET", "/blog/outlook"), undefined],
])("%j is held back as %s", ([given, reason]) => {
  expect(safetyIn("disposable").ofRequest(new AppRequest(given))).toBe(reason);
  expect(safetyIn("destructive").ofRequest(new AppRequest(given))).toBe(reason === "destructive" ? undefined : reason);
});

test.for([
  ["Log off", "sign-out"],
  ["Exit", "sign-out"],
  ["Abmelden", "sign-out"],
  ["Cancel my subscription", "destructive"],
  ["Deutsch", "language"],
  ["Charge all customers", "destructive"],
  ["Disable", "destructive"],
  ["Enable 2FA", undefined],
  ["Cancel", undefined],
  ["Close", undefined],
  ["Clear all filters", undefined],
])("the button %j is held back as %s", ([label, reason]) => {
  const step = { action: "click", control: { role: "button", label } };
  expect(safetyIn("disposable").ofStep(step, { controls: [], question: "", lines: [], otherUsers: [] })).toBe(reason);
});

test("a button is also judged by its row, if it only runs what the row says or the row is another role's user", () => {
  const setting = { controls: [], question: "", lines: [], otherUsers: ["bob"] };
  const reasonOf = (label, row) =>
    safetyIn("disposable").ofStep({ action: "click", control: { role: "button", label, row } }, setting);
  expect(reasonOf("Run", "Delete all idle accounts Run")).toBe("destructive");
  expect(reasonOf("Toggle", "bob bob@example.test Toggle")).toBe("other-role");
  expect(reasonOf("Edit", "bobby Edit Delete")).toBeUndefined();
});

test.for([
  [request("GET", "/list?page=2&id=3f2504e0-4f89-11d3-9a0c-0305e82c3301"), false],
  [request("GET", "/star?pageToken=12ab"), true],
  [request("GET", "/star?access_token=12ab"), true],
  [request("GET", "/star?id=9f86d081884c7d659a2feaa0c55ad015"), true],
  [request("GET", "/list?token=given"), false],
  [request("POST", "/graphql", '{"query":"{ orders }"}'), false],
  [request("GET", "/graphql?operationName=Orders"), false],
  [{ ...request("GET", "/js.php?seed=9f86d081884c7d659a2feaa0c55ad015"), type: "Script" }, false],
  [request("GET", "/star?_wpnonce=12ab"), true],
  [request("GET", "/star?z=9f86d081884c7d659a2feaa0c55ad015"), true],
  [request("GET", "/star?_method=put"), true],
  [request("GET", "/graphql?query=mutation{star}"), true],
  [request("POST", "/graphql", '{"operationName":"Orders"}'), true],
  [request("POST", "/search", "query=kale"), true],
])("%j is a write: %s", ([given, isWrite]) => {
  for (const mode of ["read-only", "default"])
    expect(safetyIn(mode).ofRequest(new AppRequest(given))).toBe(isWrite ? "write" : undefined);
});

const SAMPLE = "sample1234567";
const field = (ref, more) => ({ ref, role: "textbox", tag: "input", label: "", landmarks: [], form: "f", ...more });
const SEND = field("send", { role: "button", tag: "button", submits: true });
const NOTE = field("note", { value: SAMPLE });

test.for([
  ["an empty form", {}, "POST /notes", undefined],
  ["one below a parent", {}, "POST /beds/3/notes?bed_id=3", undefined],
  ["a request without what was typed", { body: "seen=1" }, "POST /notes", "write"],
  ["a PUT", {}, "PUT /notes", "write"],
  ["a record in the path", {}, "POST /notes/3/", "write"],
  ["a record in a field", { body: `note[id]=3&note[t]=${SAMPLE}` }, "POST /notes", "write"],
  ["a path that edits", {}, "POST /?action=update", "write"],
  ["a page of settings", { title: "Ustawienia" }, "POST /notes", "write"],
  ["a replaced choice", { hasReplaced: true }, "POST /notes", "write"],
  [
    "a styled dropdown",
    {
      others: [
        field("a", { role: "combobox", tag: "select", value: "Red" }),
        field("b", { tag: "span", value: "Red" }),
      ],
    },
    "POST /notes",
    undefined,
  ],
  ["a stored text", { others: [field("name", { value: "Kale" })] }, "POST /notes", "write"],
  [
    "one from another form",
    { others: [field("name", { value: "Kale", form: "g" })], body: `a=Kale&t=${SAMPLE}` },
    "POST /notes",
    "write",
  ],
  ["a sample that the app has stored", { typed: [], sent: [SAMPLE] }, "PUT /notes/3", undefined],
  ["a draft that it never got", { typed: [] }, "PUT /notes/3", "write"],
  ["the run's own record", { typed: [], sent: [SAMPLE], title: SAMPLE, body: "" }, "POST /api/beds/3/water", undefined],
  [
    "a parent that shows it",
    { typed: [], sent: [SAMPLE], older: ["3"], title: SAMPLE, body: "" },
    "POST /beds/3/water",
    "write",
  ],
  ["a parent in an object", { body: `{"t":"${SAMPLE}","bed":{"id":3}}` }, "POST /notes", undefined],
  ["a page that renames", { title: "Zmień nazwę" }, "POST /beds/3/name", "write"],
  ["a path that rejects", {}, "POST /beds/3/reject", "write"],
  ["the user's account", {}, "POST /account/email", "write"],
  ["another with its number", { typed: [], sent: [SAMPLE], title: SAMPLE, body: "" }, "POST /users/3/water", "write"],
  ["its own and another", { typed: [], sent: [SAMPLE], title: SAMPLE, body: "" }, "POST /beds/3/take?plant=9", "write"],
])("by default, the write of %s", ([, given, line, reason]) => {
  const {
    title = "Bed",
    others = [],
    typed = [["note", SAMPLE]],
    older = [],
    sent,
    hasReplaced,
    body = `t=${SAMPLE}`,
  } = given;
  const view = { page: { url: "http://app.test/beds/3", title }, controls: [...others, NOTE, SEND] };
  const evidence = {
    view,
    lines: [],
    typed: new Map(typed),
    sent: new Map(sent?.map((sample) => [sample, older])),
    hasReplaced,
  };
  const permits = permitsFor({ action: "click", control: SEND }, evidence);
  const write = new AppRequest(request(...line.split(" "), body));
  expect(safetyIn("default").ofRequest(write, { permits })).toBe(reason);
  expect(safetyIn("read-only").ofRequest(write, { permits })).toBe("write");
});

test.for([
  ["Datos del cliente", "es", "/clientes/datos-del-cliente", undefined],
  ["English muffins", "en", "/muffins", undefined],
  ["Password reset history", "en", "/?action=passwordReset", undefined],
  ["Plants", "en-GB", "/plants?locale=en", undefined],
  ["Plants", "en", "/plants?locale=fr", "language"],
  ["Usuń", "pl", "/a", "destructive"],
  ["ログアウト", "en", "/a", "sign-out"],
  ["", "pl", "/zadania/3/usun", "destructive"],
])("the link %j on a page in %s, to %s, is held back as %s", ([label, language, path, reason]) => {
  const control = { role: "link", label, language, href: `http://app.test${path}`, landmarks: [] };
  const context = { controls: [control], lines: [], question: "", otherUsers: [], url: "http://app.test/" };
  expect(safetyIn("default").ofStep({ action: "click", control }, context)).toBe(reason);
});

test.for([
  ["/beds?lang=hu-HU", "language"],
  ["/beds?lang=de", undefined],
  ["/translations?lang=en", undefined],
])("a script on a German page that asks for %s is held back as %s", ([path, reason]) => {
  const asked = new AppRequest(request("GET", path, undefined, { Referer: "http://app.test/beds" }));
  expect(safetyIn("disposable").ofRequest(asked, { language: "de-DE" })).toBe(reason);
});
