import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { runHere } from "../support/command.js";
import { test } from "../support/mcp.js";

test("--allow-origin stops navigation, links, redirects, pop-ups, frames and scripts before any request", async ({
  serve,
  site,
}) => {
  let hits = 0;
  const foreign = site.crossSite(site.add((_, response) => response.end(String(++hits))));
  const redirect = site.add((_, response) => response.writeHead(302, { location: foreign }).end());
  const { call, ask } = await serve("--allow-origin", `${site.origin.replace("http://", "")}/, example.org`);
  const links = `<a href="${foreign}">Link</a><a href="${redirect}">Redirect</a><a href="${redirect}" target="_blank">Pop-up</a>`;
  const url = site.add(`${links}<iframe src="${foreign}"></iframe>`);
  const advice =
    /not allowed. Stay on http:\/\/127.0.0.1:\d+, https:\/\/example.org, or ask the user to add it with --allow-origin/;

  for (const target of [foreign, redirect, "data:text/html,hi"])
    expect(await call("navigate", { url: target })).toMatchObject({
      isError: true,
      text: expect.stringMatching(advice),
    });
  await ask("navigate", { url });
  for (const query of ["Link", "Redirect", "Pop-up"]) {
    const text = await ask("interact", { query });
    expect(text).toMatch(advice);
    expect(text).not.toContain("not settled");
  }
  await ask("javascript_tool", { code: `location.href = "${foreign}"` });
  await ask("read_page");
  expect(await ask("tabs")).toMatch(new RegExp(`t1 "${url}" current$`));
  expect(hits).toBe(0);
});

test("file: URLs, uploads and saved files stay in the folder, also through links", async ({ serve, folder }) => {
  mkdirSync(join(folder, "work"));
  writeFileSync(join(folder, "work-secret.html"), "<p>Private</p>");
  symlinkSync(folder, join(folder, "work/up"));
  symlinkSync(join(folder, "nowhere.png"), join(folder, "work/dangling.png"));
  const page =
    '<a href="../work-secret.html">Out</a><iframe src="up/work-secret.html"></iframe><input type="file" aria-label="File">';
  writeFileSync(join(folder, "work/page.html"), page);
  const { call, ask } = await serve("--folder", "work");

  expect(await ask("navigate", { url: "page.html" })).not.toContain("Private");
  expect(await ask("interact", { query: "Out" })).toMatch(/^blocked .*outside the folder/);
  const refused = [
    ["navigate", { url: pathToFileURL(join(folder, "work-secret.html")).href }],
    ["navigate", { url: "up/work-secret.html" }],
    ["interact", { action: "upload", query: "File", value: "../work-secret.html" }],
    ["screenshot", { path: "up/shot.png" }],
    ["screenshot", { path: "dangling.png" }],
    ["login", { action: "save", path: join(folder, "me.json") }],
  ];
  for (const [name, args] of refused)
    expect(await call(name, args)).toMatchObject({
      isError: true,
      text: expect.stringContaining("outside the folder"),
    });
});

test("--no-javascript removes the tool", async ({ serve }) => {
  const { client, call } = await serve("--no-javascript");
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("javascript_tool");
  await expect(call("javascript_tool", { code: "1" })).rejects.toThrow(/Unknown tool/);
});

test("the page gets a secret for its placeholder, and no reply shows it", async ({ serve, site, folder }) => {
  const key = 'k3y & "quince" #9';
  writeFileSync(join(folder, ".env"), `\uFEFF# Test\r\nexport KEY='${key}'\r\nCARD=4000123412341234\r\n`);
  let received;
  const target = site.add((request, response) => {
    received = new URL(request.url, site.origin).searchParams.get("key");
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<title>${received}</title><p>Got ${received}</p><select><option>${received}</select>`);
  });
  const card = `<input aria-label="Card" oninput="this.value = this.value.replace(/\\d{4}(?=\\d)/g, '$& ')">`;
  const { client, call, ask } = await serve("--secrets", ".env");
  expect(JSON.stringify(await client.listTools())).toContain("{{CARD}}, {{KEY}}");

  const replies = [
    await ask("navigate", {
      url: site.add(`<form action="${target}"><input name="key" aria-label="Key">${card}<button>Send</button></form>`),
    }),
  ];
  const fill = (query, value) => ({ action: "fill", query, value });
  expect((await call("interact", fill("Key", "{{KYE}}"))).text).toContain("no secret KYE");
  replies.push(await ask("interact", { steps: [fill("Key", "{{KEY}}"), fill("Card", "{{CARD}}")] }));
  replies.push(await ask("javascript_tool", { code: "[...document.forms[0]].map((field) => field.value)" }));
  replies.push(await ask("interact", { query: "Send" }));
  for (const [name, args] of [["read_page", { format: "json" }], ["logs"], ["tabs"]])
    replies.push(await ask(name, args));
  expect(received).toBe(key);
  expect(replies.join("\n")).toMatch(/"\{\{CARD\}\}".*Got \{\{KEY\}\}/s);
  expect(replies.join("\n")).not.toMatch(/quince|1234 ?1234/);
});

test("a screenshot is the same whichever secret the page shows", async ({ serve, site, folder }) => {
  writeFileSync(join(folder, "secrets.json"), '{ "A": "alpha-one", "B": "bravo-two" }');
  const { ask, call } = await serve("--secrets", "secrets.json");
  await ask("navigate", {
    url: site.add('<input aria-label="Key" oninput="p.textContent = this.value"><p id="p"></p>'),
  });
  const shots = [];
  for (const value of ["{{A}}", "{{B}}", "plain"]) {
    await ask("interact", { action: "fill", query: "Key", value });
    shots.push((await call("screenshot")).content[1].data);
  }
  expect(shots[1]).toBe(shots[0]);
  expect(shots[2]).not.toBe(shots[0]);
});

test.for([
  ["PASS=abc#def", "the value of PASS has a #; put it in quotes"],
  ["PASS=", "PASS has no value"],
  ["PASS: abc", "write one NAME=value on each line"],
  ["A=1\nPASS abc\nB=2", "write one NAME=value on each line"],
  ['{ "PASS": "abc", }', "it is not JSON"],
])("the secrets file %j is refused without being quoted", async ([content, cause], { folder }) => {
  writeFileSync(join(folder, "s"), content);
  const { status, stdout, stderr } = await runHere(["mcp", "--secrets", "s"], {}, folder);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("abc");
});

test("a script's value loses the secret, however it is written, and nothing else", async ({ serve, site, folder }) => {
  writeFileSync(join(folder, "s"), JSON.stringify({ KEY: 'a&b <"quince">!', PLAIN: "tok123abc" }));
  const { ask } = await serve("--secrets", "s");
  await ask("navigate", {
    url: site.add('<input aria-label="Key" oninput="p.title = p.textContent = this.value"><p id="p"></p>'),
  });
  for (const value of ["{{KEY}}", "{{PLAIN}}"]) {
    await ask("interact", { action: "fill", query: "Key", value });
    const code = "[p, JSON.stringify([p.title]), String(new URLSearchParams({ k: p.title })).slice(2)]";
    expect(JSON.parse(await ask("javascript_tool", { code }))).toEqual([
      `<p id="p" title="${value}">${value}</p>`,
      `["${value}"]`,
      value,
    ]);
  }
});

test("an option that shows as a placeholder can be selected by it", async ({ serve, site, folder }) => {
  writeFileSync(join(folder, "s"), "LAND=Norway");
  const { ask } = await serve("--secrets", "s");
  await ask("navigate", { url: site.add('<select aria-label="Land"><option>Peru<option>Norway</select>') });
  expect(await ask("interact", { action: "select", query: "Land", value: "{{LAND}}" })).toContain('"Peru"→"{{LAND}}"');
});
