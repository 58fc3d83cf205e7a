import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { pathsOf, serveApp, test } from "../support/explore.js";

/** No string in a page holds a whole address, so only the event can find it. */
const CALL = "<script>const call = (name) => fetch(['', 'api', name].join('/'))</script>";
const list = (paths) => `<ul>${paths.map((path) => `<li><a href="${path}">${path}</a>`).join("")}</ul>`;
const range = (count) => Array.from({ length: count }, (_, n) => n + 1);
const word = (n) => `${"abcdefghijklmnopqrstuvwxyz"[n % 26]}${"xyz"[Math.floor(n / 26)]}ed`;

test("each event that an element listens for is fired", async () => {
  const events = ["mouseout", "dblclick", "contextmenu", "focus", "blur"];
  const app = await serveApp({
    "/": `${CALL}${events.map((type) => `<p tabindex=0 id="${type}_">Zone ${type}</p>`).join("")}
      <p tabindex=0 onkeydown="event.key === 'Enter' && call('key')">Keys</p>
      <p onmousedown="window.timer = setTimeout(call, 500, 'held')" onmouseup="clearTimeout(timer)">Hold</p>
      <button onclick="this.onclick = () => call('second')">Twice</button>
      <p ondblclick="call('trap')">Delete on a double click</p>
      <script>for (const type of ${JSON.stringify(events)}) window[type + "_"].addEventListener(type, () => call(type))</script>`,
  });
  await explore(app.url);
  expect(app.called()).toEqual([...events, "held", "key", "second"].sort());
});

test("hash links are clicked, forms with no button sent, frames hovered in, and a changed link followed", async () => {
  const app = await serveApp({
    "/": `${list(["/hash", "/form", "/framed", "/turning"])}<button onclick="window.open('/form')">Pop up</button>`,
    "/hash": `${CALL}<a href="#/next">Next</a><script>onhashchange = () => call("hash")</script>`,
    "/form": "<form method=post action=/api/form><input name=a aria-label=A><input name=b aria-label=B></form>",
    "/framed": '<iframe src="/menu"></iframe>',
    "/menu": `${CALL}<style>b { display: none } div:hover b { display: block }</style>
      <div><span>Menu</span><b><button onclick="call('framed')">Open</button></b></div>`,
    "/turning": `<a id=link href="/">Report</a><button onclick="link.href = ['', 'api', 'turned'].join('/')">Turn</button>`,
  });
  await explore(app.url);
  expect(app.called()).toEqual(["form", "framed", "hash", "turned"]);
  expect(app.asked).toContain("POST /api/form");
});

test("numbered pages that differ are all opened, and so is a short list of pages that are alike", async () => {
  const [numbered, alike] = [range(16).map((n) => `/level/${n}`), range(9).map((n) => `/case/0${n}-same-form`)];
  const app = await serveApp(({ pathname: path }) => {
    if (path === "/") return list(numbered) + list(alike);
    const n = Number(/\d+/.exec(path));
    if (numbered.includes(path)) return `${CALL}<button onclick="call('${word(n)}')">Do ${word(n)}</button>`;
    return alike.includes(path) ? `${CALL}<button onclick="call('${word(n + 30)}')">Go</button>` : undefined;
  });
  const result = await explore(app.url);
  expect(app.called()).toHaveLength(numbered.length + alike.length);
  expect(pathsOf(result)).toEqual(expect.arrayContaining(["/level/{id}", ...alike]));
  expect(result).toMatchObject({ sampledOut: [], complete: true });
});

test("a long list of records is sampled and folded at its own position, and the rest is listed, the same each time", async () => {
  const names = range(30).map(word);
  const app = await serveApp(({ pathname: path }) => {
    if (path === "/")
      return `${list(names.map((name) => `/herbs/${name}`))}<nav><a href="/about/${names[0]}">About</a></nav>`;
    return /^.(?:herbs|about)/.test(path) ? '<a href="/">Back</a>' : undefined;
  });
  const result = await explore(app.url);
  const opened = new Set(app.asked.filter((one) => one.includes("/herbs/"))).size;
  expect(pathsOf(result).sort()).toEqual(["/", `/about/${names[0]}`, "/herbs/{name}"]);
  expect(result.states).toHaveLength(3);
  expect(result.sampledOut).toMatchObject([
    { count: 30 - opened, tasks: expect.arrayContaining([`open ${app.url}herbs/${names[29]}`]) },
  ]);
  expect(result.complete).toBe(false);
  expect((await explore(app.url)).endpoints.map(({ url }) => url)).toEqual(result.endpoints.map(({ url }) => url));
});

test("two records with the same pages below them are one", async () => {
  const tabs = ["code", "issues", "pulls", "wiki", "stats"];
  const app = await serveApp(({ pathname: path }) => {
    const [, , name, tab] = path.split("/");
    if (path === "/") return list(["/repos/oak", "/repos/elm"]);
    return name && (tab ? tab : list(tabs.map((one) => `/repos/${name}/${one}`)));
  });
  const { states } = await explore(app.url);
  expect(states.map(({ pattern }) => pattern.replace(app.url, "")).sort()).toEqual(
    ["", "repos/{name}", ...tabs.map((tab) => `repos/{name}/${tab}`)].sort(),
  );
});
