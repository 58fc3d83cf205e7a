import fc from "fast-check";
import { expect, test } from "vitest";
import { mine } from "../../src/explore/mining/response.ts";
import { explore } from "../../src/explore.ts";
import { pathsOf, serveApp } from "../support/explore.js";
import { SEEDED } from "../support/lines.js";

const minedFrom = (type, text, headers = {}, path = "/dir/file") =>
  mine({
    url: `http://app.test${path}`,
    pageUrl: "http://app.test/",
    headers: { "content-type": type, ...headers },
    text,
  }).addresses.map(({ url }) => url.replace("http://app.test", ""));

const API = {
  openapi: "3.0.0",
  servers: [{ url: "https://live.test/v1" }],
  paths: {
    "/beds/{id}": {
      get: {
        parameters: [
          { name: "id", in: "path", example: 7 },
          { name: "q", in: "query", required: true },
        ],
      },
    },
    "/beds": { post: {} },
  },
};

test.for([
  ["text/html", '<a href="next"></a><link rel=help href=/help><q cite="/why"></q>', ["/dir/next", "/help", "/why"]],
  ["text/html", '<img srcset="/s1 1x,/s2 2x" longdesc=/long><a ping="/p1 /p2">', ["/s1", "/s2", "/long", "/p1", "/p2"]],
  ["text/html", '<base href="/app/"><noscript><a href="plain">x</a></noscript>', ["/app/", "/app/plain"]],
  [
    "text/html",
    "<!-- old: <a href=/old>x</a> --><!-- see /notes/todo. --><div id=top></div><!-- /top -->",
    ["/old", "/notes/todo"],
  ],
  [
    "text/html",
    '<meta http-equiv=refresh content="9; URL=later"><p>Write &lt;/td&gt;, or see /faq.',
    ["/dir/later", "/faq"],
  ],
  [
    "text/html",
    '<iframe srcdoc="<img src=/inner>"></iframe><i style="background: url(bg)"></i>',
    ["/inner", "/dir/bg"],
  ],
  ["text/html", `<form action=/send></form><a href=/x data-method=delete></a><b onclick="fetch('/act')"></b>`, []],
  [
    "text/javascript",
    `const root = "/api/", url = root + "beds"; get(\`/find?q=\${q}\`); get("/api/" + id) // /old/one`,
    ["/api/", "/api/beds", "/find?q=", "/old/one"],
  ],
  ["text/javascript", 'import "./part.js"; type === "text/html"; show("<a href=/view>x</a>")', ["/view"]],
  ["text/css", '@import "more.css"; a { content: "/no"; background: url( "/pic" ) }', ["/dir/more.css", "/pic"]],
  ["application/xml", "<urlset><url><loc> http://app.test/a?x=1&amp;y=2 </loc></url></urlset>", ["/a?x=1&y=2"]],
  ["application/json", '{"next":"/page/2","name":"kale"}', ["/page/2"]],
  ["application/json", JSON.stringify(API), ["/v1/beds/7?q=1"]],
  ["application/yaml", 'swagger: "2.0"\nbasePath: /v2\npaths:\n  /sheds:\n    get: {}', ["/v2/sheds"]],
])("%s: %s names %j", ([type, text, expected]) => {
  expect(minedFrom(type, text)).toEqual(expected);
});

test("headers and robots.txt name addresses", () => {
  const headers = { link: '</one>; rel="next", </two>', refresh: "60;url=/three", "content-location": "four" };
  expect(minedFrom("image/png", "", headers)).toEqual(["/one", "/two", "/three", "/dir/four"]);
  const robots = "User-agent: *\r\ndisallow:/cellar/*.bak # old\r\nDisallow:\r\nSitemap: http://app.test/map.xml";
  expect(minedFrom("text/plain", robots, {}, "/robots.txt")).toEqual(["/cellar/", "/map.xml"]);
});

test("no body, however broken, makes a miner throw", () => {
  const pieces =
    `<a |href=|"|'|>|</|<!--|-->|<script>|</script>|<style>|url(|\`|\${|+|{|}|[|:|/x|%|//[|data:text/html,|&|*|\n|<base `.split(
      "|",
    );
  const types = ["text/html", "text/javascript", "text/css", "text/xml", "application/json", "text/yaml"];
  const bodies = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  const property = fc.property(fc.constantFrom(...types), bodies, (type, text) => Array.isArray(minedFrom(type, text)));
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});

test("mined addresses are fetched with GET under the safety rules, and one that is a page is explored", async () => {
  const app = await serveApp({
    "/": `<link rel=stylesheet href=/look.css?v=3><script src=/app.js></script><img src="/thumb?size=40"><a href=/empty></a>
      <a hidden href=/bye>Sign out</a><!-- <a href=/api/x1>Delete it</a> <a href=/api/x2?sectok=abc>x</a> --><q cite=/missing></q>`,
    "/look.css": ["text/css", "b { background: url(/api/style) }"],
    "/app.js": ["text/javascript", 'const never = () => fetch("/api/script") + fetch("/api/users/remove")'],
    "/thumb": ["image/svg+xml", '<svg xmlns="http://www.w3.org/2000/svg"/>'],
    "/empty": ["text/html", "Empty", { link: "</api/header>" }],
    "/robots.txt": ["text/plain", "Disallow: /cellar"],
    "/cellar": `<button onclick="fetch('/api/' + 'pressed', { method: 'POST' })">Press</button>`,
    "/sitemap.xml": ["application/xml", "<urlset><url><loc>/api/listed</loc></url></urlset>"],
  });
  const result = await explore(app.url);
  expect(app.called()).toEqual(["header", "listed", "pressed", "script", "style"]);
  expect(app.asked.filter((one) => /bye|pagedelta/.test(one))).toEqual([]);
  expect(result.heldBack.map(({ reason }) => reason).sort()).toEqual(["destructive", "sign-out"]);
  expect(
    pathsOf(result)
      .filter((path) => !path.startsWith("/api/"))
      .sort(),
  ).toEqual(["/", "/cellar", "/empty", "/robots.txt", "/sitemap.xml", "/thumb"]);
});
