import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { flowText } from "../../src/flow/format/file.ts";
import { exportFlow, FlowRecorder, importRecording, replay, writeFlow } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { replayReportOf } from "../../src/report/replay.ts";
import { serveApp } from "../support/explore.js";
import { test as base } from "../support/shell.js";
import { CODE_APP, KEY, keyList, OTHER_KEY, OTP, presentCode } from "../support/token-apps.js";

const PASSWORD = "Quitte+7-Gelee";
const CARD = "4000056655665556";
/** For a run that is known to fail, which would otherwise wait the whole timeout out. */
const QUICK = { timeout: 100 };

const click = (text) => ({ action: "click", text });
const fill = (text, value) => ({ action: "fill", text, value });
const type = (value, text) => ({ action: "type", text, value });
const press = (value) => ({ action: "press", value });
const SIGN_IN = `<form method="post" action="/in"><label>Nimi <input name="a" autofocus></label>
  <label>Tunnus <input name="b" type="password"></label><button>Jatka</button></form>`;

const test = base.extend({
  /** Records some steps. A function among them is given the observer. */
  record: async ({ page }, use) => {
    await use(async (url, steps, { secrets } = {}) => {
      const [observer, recorder] = [await observe(page, { secrets }), new FlowRecorder({ secrets })];
      recorder.attach(page, observer);
      await observer.goto(url);
      for (const step of steps) await (typeof step === "function" ? step(observer) : observer.act(step));
      return recorder.flow();
    });
  },
});

const written = (flow) => flowText(flow) + exportFlow(flow);

test.for([
  ["with the name, in one text", [type(`marja\t${PASSWORD}\n`)]],
  ["in two parts", [fill("Nimi", "marja"), type("Quitte+", "Tunnus"), type("7-Gelee"), press("Enter")]],
  ["as a list of keys", [fill("Nimi", "marja"), press(["Tab", ...PASSWORD, "Enter"])]],
  [
    "a key a step, with a correction",
    [type("marja"), press("Tab"), press([..."Quitte+7-Gel"]), ...["x", "Backspace", "e", "e", "Enter"].map(press)],
  ],
])("a password that is typed %s is stored as one name", async ([, steps], { record, browser }) => {
  const app = await serveApp({ "/": SIGN_IN, "/in": "<h1>Tervetuloa</h1>" });
  const flow = await record(app.url, steps);
  expect(flow.secrets).toEqual(["PASSWORD"]);
  expect(written(flow)).not.toMatch(/Quitte|Gel|"Q"|"x"/);
  expect(flowText(flow)).toContain('"a": "marja"');
  app.bodies.length = 0;
  expect((await replay(flow, { browser, secrets: { PASSWORD: "other one" } })).failure).toBeUndefined();
  expect(app.bodies).toContain("a=marja&b=other+one");
});

test("what is typed beside a password field stays as it is", async ({ record }) => {
  const app = await serveApp({
    "/": `<form action="/find"><input name="q" aria-label="Haku"></form>${SIGN_IN}`,
    "/find": "0",
  });
  const flow = await record(app.url, [type("marja"), click("Haku"), type("kaali\n")]);
  expect(flow.steps.map(({ value }) => value)).toEqual([undefined, "marja", undefined, "kaali\n"]);
});

test("a password that is a word of the app leaves that word whole, and checked", async ({ record, browser }) => {
  const admin = `<h1>admin</h1><form method="post" action="/grant"><input name="role" aria-label="Rooli"><button>Anna</button></form>`;
  const app = await serveApp({ "/": SIGN_IN.replace("/in", "/admin"), "/admin": admin, "/grant": "Valmis" });
  const steps = [fill("Nimi", "marja"), fill("Tunnus", "admin"), click("Jatka"), fill("Rooli", "admin"), click("Anna")];
  const flow = await record(app.url, steps);
  expect(flow.steps.slice(2)).toMatchObject([
    { value: "{{PASSWORD}}" },
    { effect: { url: "/admin", requests: [{ sent: { a: "marja", b: "********" } }] } },
    { value: "admin" },
    { effect: { requests: [{ sent: { role: "admin" } }] } },
  ]);
  for (const password of ["admin", PASSWORD])
    expect((await replay(flow, { browser, secrets: { PASSWORD: password } })).failure).toBeUndefined();
});

test("the answer to a prompt is a secret unless the page shows it", async ({ record, browser }) => {
  const app = await serveApp({
    "/": `<button onclick="fetch('/api/in', { method: 'POST', body: 'x=' + btoa('marja:' + prompt('Tunnus?')) })">Avaa</button>
      <button onclick="p.textContent = prompt('Nimi?')">Muuta</button><p id="p"></p>`,
  });
  const steps = [
    { ...click("Avaa"), dialogs: () => PASSWORD },
    { ...click("Muuta"), dialogs: () => "Kaalimaa" },
  ];
  const flow = await record(app.url, steps);
  expect(flow.steps.slice(1)).toMatchObject([
    { promptText: "{{PASSWORD}}", effect: { requests: [{ sent: { x: "********" } }] } },
    { promptText: "Kaalimaa" },
  ]);
  expect((await replay(flow, { browser, secrets: { PASSWORD } })).failure).toBeUndefined();
});

test("a token in an opened address and a card's number are named secrets", async ({ record, browser }) => {
  const app = await serveApp({
    [`/kutsu/${KEY}`]: `<label>Kortti <input id="n"></label><p id="p"></p>
      <button onclick="p.textContent = 'Maksettu ' + n.value.replace(/\\d{4}(?!$)/g, '$& ')">Maksa</button>`,
  });
  const flow = await record(`${app.url}kutsu/${KEY}?s=${OTHER_KEY}`, [fill("Kortti", CARD), click("Maksa")]);
  expect(written(flow)).not.toMatch(new RegExp(`${KEY}|${OTHER_KEY}|0566`));
  await expect(replay(flow, { browser })).rejects.toThrow("Step 1 needs the secret TOKEN");
  const secrets = { TOKEN: KEY, TOKEN_2: OTHER_KEY, CARD_NUMBER: CARD };
  expect(flow.secrets).toEqual(Object.keys(secrets));
  expect((await replay(flow, { browser, secrets })).failure).toBeUndefined();
});

test("a record that is known by a token is told from the others, though no file has it", async ({
  record,
  browser,
}) => {
  let html = keyList([OTHER_KEY, KEY]);
  const app = await serveApp({ "/": () => html });
  const second = (observer) => observer.act({ action: "click", ref: observer.recall().elements[1].ref });
  const flow = await record(app.url, [second]);
  expect(written(flow)).not.toContain(KEY);

  html = keyList([OTHER_KEY, OTHER_KEY.toLowerCase(), KEY]);
  expect((await replay(flow, { browser })).failure).toBeUndefined();
  html = keyList([OTHER_KEY]);
  expect((await replay(flow, { browser, ...QUICK })).failures.at(-1)).toMatchObject({ step: 2, wasTaken: false });
  expect(app.called()).toEqual([`drop/${KEY}`]);

  html = `${keyList([OTHER_KEY, KEY])}<script>wrong = "${OTHER_KEY}"</script>`;
  const result = await replay(flow, { browser, ...QUICK });
  expect(result).toMatchObject({ passed: false, screenshot: undefined });
  expect(JSON.stringify(result) + [...replayReportOf([{ ...result, path: "f" }])].join("")).not.toMatch(
    new RegExp(`${KEY}|${OTHER_KEY}`),
  );
});

test("a token that is new on each run is learnt as one that varies", async ({ record, browser }) => {
  let made = 0;
  const app = await serveApp({
    "/": `<button onclick="fetch('/new', { method: 'POST' }).then((reply) => reply.text()).then((key) => p.textContent = key)">Luo</button><p id="p"></p>`,
    "/new": () => ["text/plain", `Avain ${KEY}${made++}`],
  });
  const { flow, failure } = await replay(await record(app.url, [click("Luo")]), { browser, mode: "learn", ...QUICK });
  expect(failure).toBeUndefined();
  expect(flowText(flow)).toMatch(/Avain \{\{~redacted_\w+\}\}/);
  expect((await replay(flow, { browser })).failure).toBeUndefined();
});

test("an otpauth URL is typed as its code by a replay, and the flow has its name", async ({ record, browser }) => {
  const app = await serveApp(CODE_APP);
  const flow = await record(app.url, [fill("Koodi", presentCode()), click("Jatka")], { secrets: { OTP } });
  expect(flow).toMatchObject({
    secrets: ["OTP"],
    steps: [{}, { value: "{{OTP}}" }, { effect: { shows: [{ text: "Oikein {{OTP}}" }] } }],
  });
  expect((await replay(flow, { browser, secrets: { OTP } })).failure).toBeUndefined();
});

test.for([
  ["passes", "Jatka", 0],
  ["fails", "Puuttuu", 1],
])(
  "the first replay of an import takes its password out of the file when it %s",
  async ([, button, status], { here, folder }) => {
    const app = await serveApp({ "/": SIGN_IN, "/in": "<h1>Tervetuloa</h1>" });
    const [recording, path, report] = ["chrome.json", "flow.json", "report.html"].map((name) => join(folder, name));
    const steps = [
      { type: "navigate", url: app.url },
      { type: "change", selectors: [["aria/Tunnus"]], value: "lanttu" },
      { type: "click", selectors: [[`aria/${button}`]] },
    ];
    writeFileSync(recording, JSON.stringify({ steps }));
    await writeFlow(path, (await importRecording(recording)).flow);
    const ran = await here.run("replay", path, "--report", report, ...(status ? ["--timeout", "100"] : []));
    expect(ran).toMatchObject({ status, stdout: expect.stringContaining("must now have it as PASSWORD") });
    expect(readFileSync(path, "utf8") + readFileSync(report, "utf8") + ran.stdout).not.toContain("lanttu");
  },
);
