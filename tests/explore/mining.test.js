import { gzipSync } from "node:zlib";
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

test.for([
  `<a href=/x onclick="return confirm('Sure?')">x</a>`,
  '<a href=/x onClick="send(this); return false">/x</a>',
  "<a href=/x data-confirm=Sure>x</a><!-- see /x -->",
  "<a href=/x data-turbo-method=post>x</a>",
  "<a href=/x data-remote=true>x</a>",
  "<a href=/x @click.prevent=send>x</a>",
  "<a href=/x wire:confirm=Sure>x</a>",
  "<a href=/x class=js-confirm>x</a>",
  "<a href=/x data-confirm-text=Sure>x</a>",
  "<button hx-get=/x hx-confirm=Sure>x</button>",
  "<button data-url=/x onclick=send(this)>x</button>",
  "<div hx-confirm=Sure><p><a href=/x>x</a></p></div>",
  '<a href=/x><button onclick="return ask()">x</button></a>',
  "<!-- <form action=/x method=POST></form> -->",
  "<!-- <form action=/x><button formmethod=post>x</button></form> -->",
  `<script>show('<a href="/x" onclick="return ask()">x</a>')</script>`,
])("%s is left to its control", (html) => {
  expect(minedFrom("text/html", `${html}<a href=/plain>plain</a>`)).toEqual(["/plain"]);
});

test("a handler hides neither what loads by itself nor the links within its element", () => {
  const html = "<div onclick=shut()><img src=/pic onclick=zoom()><a href=/in data-method=GET>in</a></div>";
  expect(minedFrom("text/html", html)).toEqual(["/pic", "/in"]);
});

const ref = (pointer) => ({ $ref: `#/${pointer}` });
const getWith = (...parameters) => ({ get: { parameters } });

test.for([
  [
    "server variables",
    {
      servers: [
        {
          url: "{scheme}://live.test/{stage}/v{major}",
          variables: { scheme: { default: "https" }, stage: { enum: ["api"] }, major: { default: 2 } },
        },
      ],
      paths: { "/beds": getWith(), "/sheds": { ...getWith(), servers: [{ url: "/old" }] } },
    },
    ["/api/v2/beds", "/old/sheds"],
  ],
  [
    "parameters, schemas and paths by reference",
    {
      components: {
        parameters: {
          alias: ref("components/parameters/a~1b%20c"),
          "a/b c": { name: "id", in: "path", schema: ref("components/schemas/id") },
        },
        schemas: { id: { example: "kale" } },
      },
      paths: { "/beds/{id}": getWith(ref("components/parameters/alias")), "/plots/{id}": ref("paths/~1beds~1{id}") },
    },
    ["/beds/kale", "/plots/kale"],
  ],
  [
    "Swagger 2's parameters",
    {
      openapi: undefined,
      swagger: "2.0",
      parameters: { sort: { name: "sort", in: "query", required: true, enum: ["age"] } },
      paths: { "/beds": { parameters: [ref("parameters/sort")], get: {} } },
    },
    ["/beds?sort=age"],
  ],
  [
    "references that are cyclic, dangling or in another file",
    {
      a: ref("b"),
      b: ref("a"),
      paths: { "/beds/{id}": getWith(ref("a"), ref("c/d"), { $ref: "more.json#/id" }), "/x": ref("a") },
    },
    ["/beds/1"],
  ],
])("an API description is read with %s", ([, api, expected]) => {
  expect(minedFrom("application/json", JSON.stringify({ openapi: "3.1.0", ...api }))).toEqual(expected);
});

test("a gzipped sitemap is read whatever its type, and one that unpacks to too much is not", async () => {
  const sitemap = (name, padding = "") => gzipSync(`<urlset>${padding}<url><loc>/api/${name}</loc></url></urlset>`);
  const maps = {
    "/plain.xml.gz": ["application/gzip", sitemap("plain")],
    "/bytes.xml.gz": ["application/octet-stream", sitemap("bytes")],
    "/mistyped.xml": ["text/xml", sitemap("mistyped")],
    "/encoded.xml.gz": ["application/x-gzip", sitemap("encoded"), { "content-encoding": "gzip" }],
    "/huge.xml.gz": ["application/gzip", sitemap("huge", " ".repeat(13e6))],
    "/cut.xml.gz": ["application/gzip", sitemap("cut").subarray(0, 20)],
  };
  const robots = Object.keys(maps).map((path) => `Sitemap: ${path}`);
  const app = await serveApp({ "/": "Home", "/robots.txt": ["text/plain", robots.join("\n")], ...maps });
  const { notes } = await explore(app.url);
  expect(app.called()).toEqual(["bytes", "encoded", "mistyped", "plain"]);
  for (const note of ["huge.xml.gz unpacks to over 12 MB", "cut.xml.gz is a broken"])
    expect(String(notes)).toContain(note);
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
  const result = await explore(app.url, { disposable: true });
  expect(app.called()).toEqual(["header", "listed", "pressed", "script", "style"]);
  expect(app.asked.filter((one) => /bye|pagedelta/.test(one))).toEqual([]);
  expect(result.heldBack.map(({ reason }) => reason).sort()).toEqual(["destructive", "sign-out"]);
  expect(
    pathsOf(result)
      .filter((path) => !path.startsWith("/api/"))
      .sort(),
  ).toEqual(["/", "/cellar", "/empty", "/robots.txt", "/sitemap.xml", "/thumb"]);
});

test("a file of which the browser keeps no body is not fetched again to be mined or recorded", async () => {
  const sized = (type, text) => [type, text, { "content-length": Buffer.byteLength(text) }];
  const app = await serveApp({
    "/": '<script src="/gone.js"></script><script src="/blank.js"></script><script src="/app.js"></script><img src="/photo.png">',
    "/gone.js": (_, reply) =>
      void reply.writeHead(404, { "content-type": "text/html", "content-length": 4 }).end("Gone"),
    "/blank.js": sized("text/javascript", "\ufeff"),
    "/app.js": sized("text/javascript", 'const load = () => fetch("/api/beds")'),
    "/photo.png": sized("text/html", "Sign in"),
  });
  await explore(app.url, { replayHar: true });
  const timesOf = (path) => app.asked.filter((one) => one === `GET ${path}`).length;
  expect(["/gone.js", "/blank.js", "/photo.png"].map(timesOf)).toEqual(Array(3).fill(timesOf("/app.js")));
  expect(app.called()).toEqual(["beds"]);
});
