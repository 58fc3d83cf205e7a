import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { outputIn, serveApp, test } from "../support/explore.js";

const sentIn = (out) =>
  JSON.parse(readFileSync(join(out, "traffic.har"), "utf8")).log.entries.map(({ request }) => request.postData?.text);

test("no file has what a password field holds, a token that is shown or in a path, a card's number or a data attribute's value", async ({
  folder,
}) => {
  const [key, feed, uuid] = [
    "q8Zr2LmX4vTb9NcK1pWy6HdJ3s",
    "7c1e9b40d2a85f63e0b7a41c9d52f836",
    "3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18",
  ];
  const app = await serveApp({
    "/": `<h1>Avain ${key}</h1><a href="/syote/${feed}">Kortti 4000 0566 5566 5556</a> <label>API key <input readonly value="${uuid}"></label>
      <form action="/posti"><input type="hidden" name="palvelin" value="posti.example.org">
      <input type="password" name="a" value="lanttu" readonly aria-label="Tunnus"><input type="password" name="b" value="Nauris &amp; 77" hidden>
      <input type="hidden" name="c" value="${btoa("marja:Nauris & 77")}"><button data-owner="aino-virtanen">Kokeile</button></form>`,
    "/posti": "<h1>Toimii</h1>",
    [`/syote/${feed}`]: "<h1>Syöte</h1>",
  });
  await explore(app.url, { out: folder });
  const output = outputIn(folder);
  for (const secret of [key, feed, uuid, "0566", "virtanen", "lanttu", "Nauris", btoa("marja:Nauris").slice(8)])
    expect(output.includes(secret), secret).toBe(false);
  expect(output).toContain("palvelin=posti.example.org&a=********&b=********");
});

test("with the password admin, the role and the path admin stay whole, and its own field is masked", async ({
  folder,
}) => {
  let isIn = false;
  const app = await serveApp((url, _reply, body) => {
    isIn ||= body === "who=admin&word=admin";
    if (!isIn)
      return '<form method="post"><input name="who" aria-label="User"><input name="word" type="password" aria-label="Password"><button>Sign in</button></form>';
    return { "/": '<h1>Home</h1><a href="/admin">Desk</a>', "/admin": "<title>The admin desk</title><h1>Desk</h1>" }[
      url.pathname
    ];
  });
  const result = await explore(app.url, { out: folder, roles: [{ name: "admin", user: "admin", password: "admin" }] });
  expect(result.roles).toMatchObject([{ name: "admin" }]);
  expect(result.states).toContainEqual(
    expect.objectContaining({ url: `${app.url}admin`, title: "The admin desk", roles: ["admin"] }),
  );
  expect(sentIn(folder)).toContain("who=admin&word=********");
  for (const name of ["traffic.har", "journal.jsonl", "report.html"])
    expect(readFileSync(join(folder, name), "utf8"), name).toContain(`${app.url}admin`);
  expect(outputIn(folder)).not.toContain("word=admin");
});
