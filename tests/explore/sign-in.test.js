import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { URI } from "otpauth";
import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { expectOneError, runHere } from "../support/command.js";
import { outputIn, serveApp, test } from "../support/explore.js";

// The labels are in Basque, for which there is no table of words.
const OTP = "otpauth://totp/Baratza?secret=JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP";
const ROLE = { name: "ane", user: "ane", password: "porru-salda-7" };
const LOGIN = { PAGEDELTA_USER: ROLE.user, PAGEDELTA_PASSWORD: ROLE.password };
const USER = "<input name=u aria-label=Nor>";
const PASSWORD = "<input name=p type=password aria-label=Hitza>";
const form = (fields, action = "/sarrera") =>
  `<form method=post action=${action}>${fields}<button>Aurrera</button></form>`;

/** An app whose sign-in page is `markup`. `second` is a page that follows the password, and `views` how long a login lasts. */
async function serveGarden({
  markup = form(USER + PASSWORD),
  second,
  wants = {},
  views = Number.POSITIVE_INFINITY,
} = {}) {
  const garden = { left: 0, signIns: 0 };
  const app = await serveApp(({ pathname }, response, body) => {
    const sent = new URLSearchParams(body);
    const go = (location, headers) => void response.writeHead(303, { location, ...headers }).end();
    const admit = () => {
      garden.left = garden.signIns++ === 0 ? views : Number.POSITIVE_INFINITY;
      go("/", { "set-cookie": "barruan=1" });
    };
    const isRight = Object.entries({ u: ROLE.user, p: ROLE.password, ...wants }).every(
      ([name, value]) => sent.get(name) === value,
    );
    if (pathname === "/sarrera") return isRight ? (second ? go("/bigarrena") : admit()) : `<html lang=eu>${markup}`;
    if (pathname === "/bigarrena")
      return URI.parse(OTP).validate({ token: sent.getAll("k").join("") }) === null ? second : admit();
    if (pathname.includes(".")) return undefined;
    if (!response.req.headers.cookie || garden.left-- <= 0) return go("/sarrera");
    return "<a href=/api/bat>Bat</a> <a href=/api/bi>Bi</a> <a href=/api/hiru>Hiru</a>";
  });
  return Object.assign(garden, app);
}

const NOTICE = `<div id=n style="position:fixed;inset:0;background:#fff">Cookieak <button>Gehiago</button><button onclick="n.remove()">Ados</button><button>Hobespenak</button></div>`;
const BOXES = `<div oninput="event.target.nextSibling?.focus()">${"<input name=k maxlength=1 aria-label=Zenbakia>".repeat(6)}</div>`;

test.for([
  [
    "under a modal notice",
    {
      markup: `${form(USER + PASSWORD)}<dialog id=n><button onclick="n.close()">Ados</button></dialog><script>n.showModal()</script>`,
    },
  ],
  ["under a notice", { markup: form(USER + PASSWORD) + NOTICE }],
  [
    "below a form that registers",
    {
      markup:
        form(`${USER}<input name=n type=password autocomplete=new-password>`, "/api/berria") + form(USER + PASSWORD),
    },
  ],
  [
    "with a third field",
    { markup: form(`${USER}<input name=e aria-label=Etxea required>${PASSWORD}`), wants: { e: "Goikoa" } },
  ],
  ["with a one-time code", { second: form("<input name=k autocomplete=one-time-code>", "/bigarrena") }],
  ["with a code in boxes", { second: form(BOXES, "/bigarrena") }],
  ["again when its form is back", { views: 3 }],
])("it signs in %s", async ([, setup], { folder }) => {
  const garden = await serveGarden(setup);
  const result = await explore(garden.url, {
    out: folder,
    roles: [{ ...ROLE, otp: OTP }],
    values: { Etxea: "Goikoa" },
  });
  expect([garden.called(), garden.signIns, result.complete]).toEqual([
    ["bat", "bi", "hiru"],
    setup.views ? 2 : 1,
    true,
  ]);
  expect(outputIn(folder)).not.toMatch(/porru|JBSWY/);
});

test.for([
  ["a code", { second: form("<input name=k maxlength=6>", "/bigarrena") }, /one-time code.*PAGEDELTA_OTP/],
  ["a field that says nothing", { second: form("<input name=k>", "/bigarrena") }, /still does not let the user in/],
  ["a telephone", { second: "<p>Onartu telefonoan" }, /still does not let the user in/],
  [
    "a third field",
    {
      markup: form(`${USER}<input name=e aria-label=Etxea required>${PASSWORD}`).replace(
        "name=u",
        "name=u autocomplete=username",
      ),
    },
    /"Etxea".*--values/,
  ],
  [
    "one of two like forms",
    { markup: form(`<input aria-label=Posta>${PASSWORD}`, "/api/berria") + form(USER + PASSWORD) },
    /several forms/,
  ],
])("a sign-in that stops at %s is status 1, and nothing is guessed", async ([, setup, message], { folder }) => {
  const garden = await serveGarden(setup);
  expectOneError(await runHere(["explore", garden.url, "--out", folder], LOGIN), message);
  expect(garden.asked.filter((one) => /^POST .(?!sarrera)/.test(one))).toEqual([]);
});

const post = (path) => `fetch("${path}", { method: "POST" })`;
const LINKS = "<a href=/api/bat>Bat</a> <a href=/api/bi>Bi</a>";
const SCRIPTED = `<form onsubmit="event.preventDefault(); fetch('/sarrera', { method: 'POST', body: new URLSearchParams(new FormData(this)) })
  .then(() => fetch('/api/ikusita', { method: 'POST' }).catch(() => {})).then(() => (this.outerHTML = '${LINKS}'))">${USER}${PASSWORD}<button>Aurrera</button></form>`;

test.for([
  ["a new page", form(USER + PASSWORD), 0],
  ["a script", SCRIPTED, 0],
  ["two more requests", form(USER + PASSWORD), 2],
])("a sign-in by %s sends what it needs, and no write of the page that it leads to", async ([, markup, needs]) => {
  const exchanges = ["/trukea", "/saioa"].slice(0, needs);
  const app = await serveApp(({ pathname }, response) => {
    const admits = pathname === (exchanges.at(-1) ?? "/sarrera");
    if (admits) return void response.writeHead(303, { location: "/", "set-cookie": "barruan=1" }).end();
    if (pathname === "/sarrera") return void response.writeHead(303, { location: "/itzuli" }).end();
    if (pathname === "/itzuli")
      return `<script>${exchanges.map(post).join(".then(() => ")}).then(() => location.replace("/"))</script>`;
    if (pathname !== "/") return pathname === "/trukea" ? "" : undefined;
    return response.req.headers.cookie ? `${LINKS}<script>${post("/api/ikusita")}</script>` : markup;
  });
  const { heldBack } = await explore(app.url, { roles: [ROLE], readOnly: true });
  const writes = new Set(app.asked.filter((one) => one.startsWith("POST ")));
  expect([app.called(), [...writes]]).toEqual([
    ["bat", "bi"],
    ["/sarrera", ...exchanges].map((path) => `POST ${path}`),
  ]);
  expect(heldBack.map(({ what }) => what)).toEqual([`POST ${app.url}api/ikusita`]);
});

test("a login that cannot be renewed is status 1, and one that had expired is an error", async ({ folder }) => {
  const garden = await serveGarden();
  garden.left = 3;
  const saved = join(folder, "saved.json");
  writeFileSync(
    saved,
    JSON.stringify({ cookies: [{ name: "barruan", value: "1", domain: "127.0.0.1", path: "/" }], origins: [] }),
  );
  const run = (out) => runHere(["explore", garden.url, "--out", join(folder, out), "--storage-state", saved]);
  expect(await run("first")).toMatchObject({ status: 1, stdout: expect.stringContaining("login-lost") });
  expectOneError(await run("second"), /saved login has expired/);
});

test("a recorded flow signs in, and again when the login is lost", async ({ folder }) => {
  const tick = "<label><input type=checkbox name=t>Gizakia</label>";
  const garden = await serveGarden({ markup: form(USER + PASSWORD + tick), wants: { t: "on" }, views: 3 });
  const steps = [
    { action: "open", url: "/sarrera" },
    { action: "fill", target: { role: "textbox", label: "Nor" }, value: "ane" },
    { action: "fill", target: { role: "textbox", label: "Hitza" }, value: "{{HITZA}}" },
    { action: "check", target: { role: "checkbox", label: "Gizakia" } },
    { action: "click", target: { role: "button", label: "Aurrera" } },
  ];
  const [flow, secrets, out] = ["flow.json", "secrets.env", "map"].map((name) => join(folder, name));
  writeFileSync(
    flow,
    JSON.stringify({ format: "pagedelta flow", version: 1, baseUrl: "http://localhost:1", secrets: ["HITZA"], steps }),
  );
  writeFileSync(secrets, `HITZA=${ROLE.password}`);
  expectOneError(await runHere(["explore", garden.url, "--out", out, "--login", flow]), /needs the secret HITZA/, 2);
  const { status } = await runHere(["explore", garden.url, "--out", out, "--login", flow, "--secrets", secrets]);
  expect([status, garden.called(), garden.signIns]).toEqual([0, ["bat", "bi", "hiru"], 2]);
  expect(outputIn(out)).not.toContain("porru");
});

test("an app that keeps its token in memory is signed in to after each load", async () => {
  const app = await serveApp(({ pathname }) =>
    /^\/api\/|\./.test(pathname)
      ? undefined
      : `<div id=view>${USER}${PASSWORD}<button>Erakutsi</button><button id=go>Aurrera</button></div><script>
        const draw = () => (view.innerHTML = location.pathname === "/" ? "<a href=/a>A</a> <a href=/b>B</a>"
          : "<button onclick=\\"fetch('/api' + location.pathname)\\">Zenbatu</button>");
        go.onclick = async () => {
          await fetch("/api/token", { method: "POST" });
          history.replaceState(null, "", "/");
          view.onclick = (event) => event.target.href && (event.preventDefault(), history.pushState(null, "", event.target.href), draw());
          draw();
        }</script>`,
  );
  const { stopReason } = await explore(app.url, { roles: [ROLE] });
  expect([stopReason, app.called()]).toEqual(["complete", ["a", "b", "token"]]);
});
