import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { outputIn, serveApp, test } from "../support/explore.js";

const TOKEN = "9f86d081884c7d659a2feaa0c55ad015";
const post = (label, path, body = "") =>
  `<button onclick='fetch("${path}", { method: "POST", body: ${JSON.stringify(body)} })'>${label}</button>`;

test("a wiki's pages keep their text and its plugins their state, its token is masked, and what changed is listed", async ({
  folder,
}) => {
  const texts = { start: "Welcome.", fresh: "" };
  const app = await serveApp({
    "/": `<a href="/wiki?id=fresh&do=edit">Create</a> <a href="/wiki?id=start&do=edit">Edit</a> <a href="/plugins">Plugins</a>`,
    "/wiki": ({ searchParams }, _, body) => {
      const [id, form] = [searchParams.get("id"), new URLSearchParams(body)];
      if (form.has("do[save]")) texts[id] = form.get("text");
      return `<form method=post><input type=hidden name=guard value=${TOKEN}><input type=hidden name=plot value=row-seven>
        <button type=button onclick="text.value += '**'">Bold</button><button type=button onclick="text.value = ''">Blank</button>
        <textarea name=text id=text aria-label=Text>${texts[id]}</textarea><button name="do[save]">Save</button></form>`;
    },
    "/plugins": `<a href="/api/off?guard=${TOKEN}">Disable</a> <a href="/api/on?guard=${TOKEN}">Enable</a>
      <a href="/api/star?id=1&guard=${TOKEN}">Star</a>`,
  });
  const result = await explore(app.url, { disposable: true, out: folder, secretFields: ["plot"] });
  expect(texts).toEqual({ start: "Welcome.", fresh: expect.stringMatching(/^sample\d+$/) });
  expect(app.called()).toEqual(["star"]);
  expect(outputIn(folder)).not.toMatch(new RegExp(`${TOKEN}|row-seven`));
  expect([...new Set(result.changes.map(({ endpoint }) => endpoint.replace(app.url, "/")))].sort()).toEqual([
    "GET /api/star",
    "POST /wiki?do=edit do=save",
  ]);
});

test("a form of stored settings is sent as it is, and so is one whose button may as well apply a filter", async () => {
  const fields = ["title", "owner", "folder", "theme"].map(
    (name) => `<input name=${name} aria-label=${name} value=kept>`,
  );
  const choice = "<select name=mode aria-label=Mode><option>on<option>off</select>";
  const app = await serveApp({
    "/": `<form method=post action=/api/settings>${fields.join("")}<input name=base aria-label=Base>${choice}
      <button>Save</button></form><a href=/list>List</a>`,
    "/list": `<form method=post action=/api/mode>${choice}<button>Apply</button></form>`,
  });
  await explore(app.url, { disposable: true });
  expect([...new Set(app.bodies.filter(Boolean))].sort()).toEqual([
    "mode=on",
    "title=kept&owner=kept&folder=kept&theme=kept&base=&mode=on",
  ]);
});

test("a request is judged by its body, and a typed password is held back as a credential", async () => {
  const send = (label, query) => post(label, "/api/graphql", JSON.stringify({ query }));
  const app = await serveApp({
    "/": `${send("Tidy up", "mutation { deleteAllOrders }")}${send("Count", "{ orders }")}
      <form method=post action=/api/word><input type=password name=word aria-label=Word><button>Go</button></form>`,
  });
  const { heldBack, changes } = await explore(app.url, { disposable: true });
  expect([app.called(), app.bodies.filter(Boolean), changes]).toEqual([["graphql"], ['{"query":"{ orders }"}'], []]);
  expect(heldBack.map(({ reason, what }) => `${reason}: ${what}`).sort()).toEqual([
    `credential: POST ${app.url}api/word`,
    `destructive: POST ${app.url}api/graphql mutation deleteAllOrders`,
  ]);
});

const SHOP = {
  "/shop/": `${post("Buy", "/api/buy")}${post("Bill", "/billing/bill")}<a href="/billing/">Billing</a><img src="/billing/pixel">`,
  "/billing/": post("Settle", "/api/settle"),
};

test.for([
  [{}, ["GET /billing/", "GET /billing/pixel", "POST /api/buy", "POST /billing/bill"]],
  [{ exclude: ["/billing/**"] }, ["POST /api/buy"]],
  [{ include: ["/shop/**"] }, ["GET /billing/pixel"]],
  [
    { include: ["/**"] },
    ["GET /billing/", "GET /billing/pixel", "POST /api/buy", "POST /api/settle", "POST /billing/bill"],
  ],
])("started in a folder with %j, a run asks for %j", async ([options, asked]) => {
  const app = await serveApp(SHOP);
  const { heldBack } = await explore(`${app.url}shop/`, { disposable: true, ...options });
  expect([...new Set(app.asked.filter((one) => /billing|api\//.test(one)))].sort()).toEqual(asked);
  expect(heldBack.some(({ reason }) => reason === "out-of-scope")).toBe(asked.length < 5);
});

test("tokens in paths, nested addresses and GraphQL text are masked, and a page that shows a password has no picture", async ({
  folder,
}) => {
  const app = await serveApp({
    "/": `<a href="/api/invite/${TOKEN}">Invite</a> <a href="/api/go?next=%2Fv%3Ftoken%3Dnested-one">Go on</a>
      ${post("Connect", "/api/graphql", JSON.stringify({ query: 'mutation { connect(password: "inline-one") }' }))}
      <a href=/echo>Echo</a>`,
    "/echo": "<h1>Got given-one-9</h1>",
  });
  const { states } = await explore(app.url, { disposable: true, out: folder, values: { Passphrase: "given-one-9" } });
  expect(app.called()).toEqual(["go", "graphql", `invite/${TOKEN}`]);
  expect(outputIn(folder)).not.toMatch(
    new RegExp(`${TOKEN}|-one|picture-${states.find(({ url }) => url.endsWith("echo")).id}"`),
  );
});
