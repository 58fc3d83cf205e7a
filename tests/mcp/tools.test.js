import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { test } from "../support/mcp.js";
import { refIn } from "../support/mcp-client.js";

test("wrong arguments, an unknown tab and an ambiguous query each say what to do next", async ({ serve, site }) => {
  const { call, ask } = await serve();
  const reading = await ask("navigate", {
    url: site.add("<ul><li>Tea <button>Drop</button><li>Jam <button>Drop</button></ul>"),
  });
  const refusals = [
    ["navigate", {}, /url: .*Call navigate again; it takes url/],
    ["navigate", { url: "forward" }, /no page to go forward to/],
    ["interact", { selector: "a" }, /"selector".*it takes action, ref/],
    ["interact", { action: "tap", query: "Drop" }, /"tap" is unknown; expected one of click, dblclick/],
    ["interact", {}, /pass its ref, or its label as query/],
    ["interact", { query: "Drop", value: "x" }, /Pass an action such as fill/],
    ["interact", { query: "Drop", steps: [{ query: "Drop" }] }, /move query into a step/],
    [
      "interact",
      { query: "Drop" },
      new RegExp(`by its ref: \\[${refIn(reading, "button")}\\] button "Drop" for "Tea", .* for "Jam"`),
    ],
    ["read_page", { tabId: "t9" }, /no tab "t9". The open tabs are t1; pass one/],
    ["read_page", { cursor: "more7" }, /Read again without it/],
  ];
  for (const [name, args, message] of refusals)
    expect(await call(name, args)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  expect(await ask("read_page", { scope: null, tabId: "t1" })).toBe(reading);
});

test("a refusal says what has changed, and the steps after it are not taken", async ({ serve, site }) => {
  const { call, ask } = await serve();
  await ask("navigate", { url: site.add('<input aria-label="Name"><button>Save</button><input aria-label="Town">') });
  await ask("javascript_tool", {
    code: `document.body.insertAdjacentHTML("beforeend", '<div role="dialog" aria-label="Survey" style="position:fixed;inset:0"><button>Later</button></div>')`,
  });
  const { text, isError } = await call("interact", {
    steps: [{ query: "Save" }, { action: "fill", query: "Town", value: "Ely" }],
  });
  expect(isError).toBe(true);
  expect(text).toMatch(/step 1 of 2, after 0 done.*covered by dialog "Survey".*\nMeanwhile: .*button "Later"/s);
  expect(await ask("javascript_tool", { code: "document.querySelectorAll('input')[1].value" })).toBe('""');
});

test("back, forward and reload give readings, in the server's profile unless a call names another", async ({
  serve,
  site,
}) => {
  const { ask } = await serve("--profile", "stable");
  await ask("navigate", { url: site.add("<h1>One</h1>").replace("http://", "") });
  await ask("navigate", { url: site.add("<h1>Two</h1><script>alert('Hello')</script>") });
  expect(await ask("navigate", { url: "back" })).toMatch(/profile=stable.*# One/s);
  expect(await ask("navigate", { url: "forward", planningProfile: "default" })).toMatch(/profile=default.*# Two/s);
  expect(await ask("navigate", { url: "reload" })).toMatch(/# Two.*alert dialog, accepted: "Hello"/s);
  const { meta, text } = JSON.parse(await ask("read_page", { mode: "dom", format: "json" }));
  expect([meta.planningProfile, text]).toEqual(["stable", expect.stringContaining("# Two")]);
});

test("a long reading, outcome or value is cut at the budget, and its cursor gives all the rest", async ({
  serve,
  site,
}) => {
  const { ask } = await serve("--max-tokens", "400");
  const whole = async (name, args) => {
    const parts = [await ask(name, args)];
    for (let cursor; ; parts.push(await ask("read_page", { cursor }))) {
      cursor = /cursor=(\S+)$/.exec(parts.at(-1))?.[1];
      if (!cursor) break;
    }
    expect(parts.length).toBeGreaterThan(1);
    for (const part of parts) expect(countTokens(part)).toBeLessThanOrEqual(400);
    return parts.join("\n");
  };
  const rows = (word) => Array.from({ length: 150 }, (_, n) => `${word} ${n} is ready.`);
  const list = (word) => `<p>${rows(word).join("<p>")}`;
  const url = site.add(
    `<button onclick="m.hidden = false">More</button>${list("Apple")}<div id="m" hidden>${list("Bean")}</div>`,
  );
  expect((await whole("navigate", { url })).match(/Apple \d+ is ready./g)).toEqual(rows("Apple"));
  expect((await whole("interact", { query: "More" })).match(/Bean \d+ is ready./g)).toEqual(rows("Bean"));
  expect((await whole("javascript_tool", { code: "'é😀'.repeat(900)" })).match(/😀/gu)).toHaveLength(900);
});

test("javascript_tool gives values as JSON, and what it changed is in the next observe", async ({ serve, site }) => {
  const { ask, call } = await serve();
  await ask("navigate", { url: site.add("<p>Hi</p>") });
  const values = {
    "const n = 1; n + 1": "2",
    "const n = await Promise.resolve('a\\nb'); n": '"a\\nb"',
    "return { set: new Set([1n]), p: document.querySelector('p') }": '{"set":["1"],"p":"<p>Hi</p>"}',
    "() => fetch('/reply?body=ok').then((reply) => reply.text())": '"ok"',
    "void document.body.append('Bye')": "undefined",
    null: "null",
  };
  for (const [code, value] of Object.entries(values)) expect(await ask("javascript_tool", { code })).toBe(value);
  expect(await call("javascript_tool", { code: "nope()" })).toMatchObject({
    isError: true,
    text: 'The code threw "ReferenceError: nope is not defined".',
  });
  expect(await ask("observe")).toContain("Bye");
});

test("observe waits for a text, and says so if it does not come", async ({ serve, site }) => {
  const { ask, call } = await serve();
  await ask("navigate", {
    url: site.add(`<button onclick="setTimeout(() => this.after('Export is ready'), 1500)">Export</button>`),
  });
  expect(await call("observe", { waitFor: "is ready", timeout: 100 })).toMatchObject({
    isError: true,
    text: expect.stringContaining("did not appear"),
  });
  await ask("interact", { query: "Export" });
  expect(await ask("observe", { waitFor: "IS ready" })).toContain("| Export is ready");
});

test("a confirm is dismissed with advice, and accepted or answered when asked", async ({ serve, site }) => {
  const { ask } = await serve();
  await ask("navigate", {
    url: site.add(`<button onclick="confirm('Sure?') && this.after('Named ' + prompt('Name?'))">Go</button>`),
  });
  expect(await ask("interact", { query: "Go" })).toMatch(/confirm dialog, dismissed.*dialog: "accept"/s);
  expect(await ask("interact", { query: "Go", dialog: "accept", promptText: "Kale" })).toContain("| Named Kale");
});

test("a pop-up gets a tab id, and one that closes itself hands back to its opener", async ({ serve, site }) => {
  const { ask } = await serve();
  const popup = site.add(`<button onclick="opener.document.body.append('Granted'); window.close()">Allow</button>`);
  await ask("navigate", { url: site.add(`<button onclick="window.open('${popup}')">Connect</button>`) });
  expect(await ask("interact", { query: "Connect" })).toContain(`tab t2 opened at "${popup}"`);
  expect(await ask("tabs", { action: "select", tabId: "t2" })).toMatch(/^t1 "[^"]+"\nt2 "[^"]+" current$/);
  expect(await ask("read_page")).toContain('button "Allow"');
  expect(await ask("interact", { query: "Allow" })).toContain("tab t2 closed; the current tab is t1");
  expect(await ask("observe")).toContain("Granted");
  expect(await ask("tabs", { action: "new", url: popup })).toMatch(/current tab is t3.*button "Allow"/s);
  expect(await ask("tabs", { action: "close", tabId: "t1" })).toMatch(/t1 closed.*\nt3 "[^"]+" current$/);
});

test("files are uploaded from the folder, and downloads and screenshots saved there without overwriting", async ({
  serve,
  site,
  folder,
}) => {
  const { ask, call } = await serve();
  writeFileSync(join(folder, "seeds.txt"), "leek");
  const report = site.add((_, response) =>
    response.writeHead(200, { "content-disposition": 'attachment; filename="../report.csv"' }).end("a,b"),
  );
  const reading = await ask("navigate", {
    url: site.add(
      `<input type="file" aria-label="List"><a href="${report}">Report</a><a href="${report}" target="_blank">Copy</a>`,
    ),
  });
  expect(await ask("interact", { action: "upload", query: "List", value: "seeds.txt" })).toContain('"seeds.txt"');
  const saved = [];
  for (const query of ["Report", "Copy"])
    saved.push(/saved the download as "(downloads.[^"]+)"/.exec(await ask("interact", { query }))[1]);
  expect(new Set(saved).size).toBe(2);
  for (const path of saved) expect(readFileSync(join(folder, path), "utf8")).toBe("a,b");

  const { content } = await call("screenshot", { ref: refIn(reading, "link") });
  expect(Buffer.from(content[1].data, "base64").subarray(1, 4).toString()).toBe("PNG");
  await ask("screenshot", { path: "shots/page", fullPage: true });
  expect(statSync(join(folder, "shots/page.png")).size).toBeGreaterThan(0);
  expect((await call("screenshot", { path: "shots/page.png" })).text).toContain("exists. Pass another path");
});

test("logs has the requests and the faults, without a password", async ({ serve, site }) => {
  const { ask } = await serve();
  const script = "console.log('Chatter'); console.error('Bad ' + p.value); fetch('/reply?status=500&p=' + p.value)";
  await ask("navigate", {
    url: site.add(
      `<img src="a.svg"><input id="p" type="password" aria-label="Key"><button onclick="${script}">Go</button>`,
    ),
  });
  await ask("interact", { steps: [{ action: "fill", query: "Key", value: "tulip-77" }, { query: "Go" }] });
  const text = await ask("logs");
  expect(text).toMatch(/GET "[^"]+p=\*+" 500.*error "Bad \*+"/s);
  expect(text).not.toMatch(/tulip|Chatter|a\.svg/);
  expect(await ask("logs", { all: true })).toMatch(/a\.svg.*Chatter/s);
  expect(await ask("javascript_tool", { code: "p.value" })).toBe('"********"');
});

test("a saved login opens in another server, and saving overwrites no other file", async ({ serve, site, folder }) => {
  const url = site.add("<script>document.write('Seen ' + document.cookie + localStorage.plot)</script>");
  const first = await serve();
  await first.ask("navigate", { url });
  await first.ask("javascript_tool", { code: "document.cookie = 'who=ada'; localStorage.plot = 7" });
  await first.ask("login", { action: "save", path: "me.json" });
  expect(statSync(join(folder, "me.json")).mode & 0o077).toBe(0);
  writeFileSync(join(folder, "notes.json"), "{}");
  expect((await first.call("login", { action: "save", path: "notes.json" })).isError).toBe(true);
  expect(readFileSync(join(folder, "notes.json"), "utf8")).toBe("{}");

  const second = await serve();
  expect(await second.ask("navigate", { url })).toContain("Seen undefined");
  await second.ask("login", { action: "load", path: "me.json" });
  expect(await second.ask("navigate", { url: "reload" })).toContain("Seen who=ada7");
  expect(await (await serve("--storage-state", "me.json")).ask("navigate", { url })).toContain("Seen who=ada7");
});

test("metrics counts the bytes that were sent, what outcomes saved, and skipped scans", async ({ serve, site }) => {
  const { ask } = await serve();
  const reading = await ask("navigate", { url: site.add("<p>Leeks like a deep hole.</p>".repeat(20)) });
  const outcome = await ask("observe");
  const { tools, scans } = JSON.parse(await ask("metrics"));
  expect(tools.navigate.default).toMatchObject({ calls: 1, bytes: reading.length, savedBytes: 0 });
  expect(tools.observe.default).toMatchObject({ bytes: outcome.length, savedBytes: reading.length - outcome.length });
  expect(scans.skipped).toBe(1);
});

test("interact takes words, points, held keys and paths, also in steps", async ({ serve, site }) => {
  const { ask } = await serve();
  const record = "log.textContent += [event.type, event.offsetX, event.offsetY, event.shiftKey] + ' '";
  await ask("navigate", {
    url: site.add(`<p oncontextmenu="this.after('Menu')">Broad beans</p><input aria-label="Note" value="Sow">
      <canvas aria-label="Plan" style="display: block" onmousedown="${record}" onmouseup="${record}"></canvas><p id="log"></p>`),
  });
  const reply = await ask("interact", {
    steps: [
      { action: "rightclick", text: "Broad beans" },
      { action: "type", query: "Note", value: " early" },
      { action: "highlight", text: "beans" },
      { action: "drag", query: "Plan", at: { x: 10, y: 20 }, to: { x: 90, y: 60 }, modifiers: ["Shift"] },
    ],
  });
  expect(reply).toMatch(/selected: "beans".*"Sow early".*Menu.*mousedown,10,20,true mouseup,90,60,true/s);
});

test("find gives a row with a ref that works at once, and a screenshot can carry the refs", async ({ serve, site }) => {
  const { ask, call } = await serve();
  const rows = Array.from(
    { length: 300 },
    (_, bed) => `<li>Bed ${bed} <button onclick="this.after('Dug')">Dig</button>`,
  );
  await ask("navigate", { url: site.add(`<ul>${rows.join("")}</ul>`) });
  const found = await ask("find", { text: "/bed 287/" });
  expect(countTokens(found)).toBeLessThan(60);
  expect(await ask("interact", { ref: refIn(found, "button") })).toMatch(/Bed 287.*Dug/s);
  const [plain, marked] = [await call("screenshot", {}), await call("screenshot", { marks: true })];
  expect(marked.content.at(-1).data).not.toBe(plain.content.at(-1).data);
  expect(await ask("screenshot", { fullPage: true })).toMatch(/x2000, scaled to 50%, without the last \d+ px/);
});

test("a step can first wait for a pattern", async ({ serve, site }) => {
  const { ask } = await serve();
  await ask("navigate", {
    url: site.add(`<p id="price">Price 70</p><button onclick="this.after('Bought at ' + price.textContent)">Buy</button>
      <button onclick="setTimeout(() => (price.textContent = 'Price 58'), 1500)">Open</button>`),
  });
  const reply = await ask("interact", { steps: [{ query: "Open" }, { waitFor: "/price 5\\d/", query: "Buy" }] });
  expect(reply).toContain("Bought at Price 58");
});
