import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";
import { childrenOf } from "../support/processes.js";

test("a change is found under 10,000 mutations a second, and they are not waited for", async ({ open, page }) => {
  const { act } = await open(
    `<button onclick="this.after(Object.assign(document.createElement('button'), { textContent: 'New' }))">Go</button>
    <p id="p">${"<span>0</span> ".repeat(100)}</p>
    <script>let n = 0; setInterval(() => { for (const span of p.children) span.firstChild.data = ++n }, 10)</script>`,
    { maxWait: 30_000 },
  );
  await page.waitForFunction("n > 10000");
  const { diff, settled } = await act("click", "Go");
  expect([labelsOf(diff.added), settled]).toEqual([["New"], true]);
});

/** Makes something happen while a read is under way, at each of its protocol messages in turn. */
async function atEachMessage(page, prepare, disturb, check) {
  const context = page.context();
  const open = context.newCDPSession.bind(context);
  let [countdown, disturbed] = [-1, undefined];
  context.newCDPSession = async (target) => {
    const session = await open(target);
    const send = session.send.bind(session);
    session.send = async (...message) => {
      if (countdown-- === 0) disturbed = disturb();
      await disturbed;
      return send(...message);
    };
    return session;
  };
  for (let moment = 0; countdown < 0; moment++) {
    await prepare();
    const observer = await observe(page);
    countdown = moment;
    const first = await observer.read();
    if (countdown < 0) {
      await disturbed;
      const { diff } = await observer.changes();
      check([...first.elements.filter(({ ref }) => !diff.removed.some((gone) => gone.ref === ref)), ...diff.added]);
    } else {
      expect(moment).toBeGreaterThan(5);
      countdown = Number.POSITIVE_INFINITY;
    }
    await observer.close();
  }
}

test("a navigation at any moment of a read loses nothing", { timeout: 300_000 }, async ({ page, site }) => {
  const [first, second] = [
    site.add("<button onclick='1'>Old</button>"),
    site.crossSite(site.add("<button>New</button>")),
  ];
  await atEachMessage(
    page,
    () => page.goto(first),
    () => page.goto(second),
    (known) => expect(labelsOf(known)).toEqual(["New"]),
  );
});

test.for(["same", "another"])(
  "the removal of a frame of the %s site at any moment of a read loses nothing",
  { timeout: 300_000 },
  async (kind, { page, site }) => {
    const inner = site.add("<button>Inner</button>");
    const url = site.add(
      `<button>Outer</button><iframe src="${kind === "same" ? inner : site.crossSite(inner)}"></iframe>`,
    );
    const remove = () => page.evaluate(() => document.querySelector("iframe").remove());
    await atEachMessage(
      page,
      () => page.goto(url),
      remove,
      (known) => expect(labelsOf(known)).toEqual(["Outer"]),
    );
  },
);

test("back and forward are outcomes, and old refs work again", async ({ open, site }) => {
  const { observer, act, refOf } = await open(
    `<a href="${site.add("<button>There</button>")}">On</a><button onclick="this.after('Rung')">Ring</button>`,
  );
  const ref = await refOf("Ring");
  await act("click", "On");
  expect(labelsOf((await observer.goto("back")).diff.added)).toEqual(["On", "Ring"]);
  expect((await observer.act({ action: "click", ref })).text).toContain("Rung");
  expect(labelsOf((await observer.goto("forward")).diff.added)).toEqual(["There"]);
});

test("a reply from a service worker is waited for", async ({ open, site, page }) => {
  const source = `onactivate = () => clients.claim();
    onfetch = (event) => event.respondWith(new Promise((give) => setTimeout(give, 600, new Response("From the worker"))))`;
  const worker = site.add((_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(source));
  const { act } = await open(
    `<button onclick="fetch('/none').then((reply) => reply.text()).then((text) => this.after(text))">Ask</button>
    <script>navigator.serviceWorker.register("${worker}")</script>`,
    { maxWait: 30_000 },
  );
  await page.waitForFunction("navigator.serviceWorker.controller");
  expect((await act("click", "Ask")).text).toContain("| From the worker");
});

test("a renderer that is killed during an action is an error that says so", async ({ open, site, browser }) => {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const owner = processInfo.find(({ type }) => type === "browser").id;
  const kill = site.add(async () => {
    const now = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const own = childrenOf(owner, true);
    for (const { type, id } of now.processInfo)
      if (type === "renderer" && own.includes(id)) process.kill(id, "SIGKILL");
  });
  const { act } = await open(`<button onclick="fetch('${kill}')">Go</button>`, { maxWait: 30_000 });
  await expect(act("click", "Go")).rejects.toMatchObject({ code: "crashed" });
});
