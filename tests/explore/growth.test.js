import { expect } from "vitest";
import { growthOf } from "../../src/explore/coordinator/growth.ts";
import { explore } from "../../src/explore.ts";
import { serveApp, test } from "../support/explore.js";

test.for([
  ["/", "/help/", "help"],
  ["/help/", "/help/help/", "help"],
  ["/a/b/", "/a/a/b/", "a/b"],
  ["/docs/page.html", "/docs/docs/page.html", "docs/page.html"],
  ["/step/1", "/step/1/2", "{id}"],
  ["/#/a", "/#/a/a", "a"],
  ["/in?next=/", "/up?next=/in%3Fnext%3D/", "up?next"],
  ["/list?tag=a", "/list?tag=a&tag=a", "list?tag"],
  ["/list?page=1", "/list?page=2", undefined],
  ["/list", "/in?next=/list", undefined],
  ["/a/b", "/c", undefined],
])("from %s, %s adds %s", ([from, to, expected]) => {
  expect(growthOf(`http://app.test${from}`, `http://app.test${to}`)).toBe(expected);
});

/** The well-known files are not there, and any other path has a page. */
const everywhere = (page) => (url) => (/^\/\w+\.(?:txt|xml|json|ico)$/.test(url.pathname) ? undefined : page(url));
const back = (url) => encodeURIComponent(url.pathname + url.search);

test.for([
  ["relative links", () => '<a href="help/">Help</a> <a href="team/">Team</a> <a href="shop/new/">New</a>'],
  ["a relative link on a page that shows its path", (url) => `<h1>${url.pathname}</h1><a href="more/">Further</a>`],
  ["relative links that no control offers", () => '<a hidden href="help/">Help</a> <link rel="help" href="a/b/">'],
  [
    "two pages that link to each other",
    ({ pathname }) => (pathname.endsWith("/a/") ? '<a href="b/">B</a>' : '<a href="a/">A</a>'),
  ],
  ["a way back", (url) => `<a href="/in?next=${back(url)}">In</a> <a href="/up?next=${back(url)}">Up</a>`],
  [
    "repeated parameters",
    ({ search }) => `<a href="${search || "?"}&tag=a">A</a> <a href="${search || "?"}&sort=b">B</a>`,
  ],
  [
    "data that names a longer address",
    ({ pathname }) =>
      pathname === "/" ? '<link rel="help" href="/feed/">' : ["application/json", '["./more/", "./else/"]'],
  ],
])("the run ends by itself, and is not complete, with %s", async ([, page]) => {
  const app = await serveApp(everywhere(page));
  const { stopReason, complete, sampledOut } = await explore(app.url, { maxActions: 40 });
  expect({ stopReason, complete }).toEqual({ stopReason: "complete", complete: false });
  expect(sampledOut).not.toEqual([]);
  expect(app.asked.length).toBeLessThan(120);
});

test("the sweep of a disposable app does not follow relative links without end", async () => {
  const app = await serveApp(everywhere(() => '<a href="help/">Help</a> <a href="team/">Team</a>'));
  const { stopReason } = await explore(app.url, { maxActions: 40, disposable: true });
  expect(stopReason).toBe("complete");
  expect(app.asked.length).toBeLessThan(120);
});

test("a tree whose folders have the same names is explored to its leaves", async () => {
  const leaf = (name) => `<button onclick="fetch('/api/${name}')">Open ${name}</button>`;
  const app = await serveApp(({ pathname }) => {
    const [top, ...below] = pathname.split("/").filter(Boolean);
    if (!top) return '<a href="deep/">deep</a> <a href="one/">one</a> <a href="two/">two</a> <a href="six/">six</a>';
    if (top === "deep") return below.length < 7 ? `<h1>Level ${below.length}</h1><a href="sub/">sub</a>` : leaf(top);
    if (/^(?:one|two|six)$/.test(top))
      return ['<a href="src/">src</a>', '<a href="main/">main</a>', leaf(top)][below.length];
  });
  const { sampledOut } = await explore(app.url);
  expect(app.called()).toEqual(["deep", "one", "six", "two"]);
  expect(sampledOut).toEqual([]);
});
