import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";

const withHandler = (handler, setUp = "") => `<button>Go</button><p id="note"></p><script>
  const done = () => (note.textContent = "Done");
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  ${setUp};
  document.querySelector("button").onclick = async () => { ${handler} };
</script>`;

test.for([
  [
    "an XMLHttpRequest, then a timer",
    "const x = new XMLHttpRequest(); x.open('GET', '/reply?ms=200'); x.onload = () => setTimeout(done, 200); x.send()",
  ],
  [
    "a job that is polled until it ends",
    "for (let n = 0; n < 4; n++) { await fetch('/reply?ms=30'); await sleep(80) } done()",
  ],
  [
    "an interval that clears itself",
    "let n = 0; const id = setInterval(() => ++n === 5 && (clearInterval(id), done()), 80)",
  ],
  [
    "a chain over a MessageChannel",
    "const { port1, port2 } = new MessageChannel(), end = Date.now() + 300; port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : done(); port2.postMessage(0)",
  ],
  [
    "a worker's answer",
    "const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(0), 100)']))); w.onmessage = done; w.postMessage(0)",
  ],
  ["a finite animation", "await note.animate({ translate: '9px' }, 400).finished; done()"],
  ["a scheduled task", "scheduler.postTask(done, { delay: 400 })"],
  [
    "an IndexedDB transaction",
    "const r = indexedDB.open('a'); r.onupgradeneeded = () => r.result.createObjectStore('s'); r.onsuccess = () => { const t = r.result.transaction('s', 'readwrite'), end = Date.now() + 300; (function put() { if (Date.now() < end) t.objectStore('s').put(0, 0).onsuccess = put })(); t.oncomplete = done }",
  ],
  [
    "a key that is derived",
    "const key = await crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']); await crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(8), iterations: 6e5 }, key, 256); done()",
  ],
  [
    "a file that is read",
    "const r = new FileReader(); r.onload = done; r.readAsDataURL(new Blob([new Uint8Array(2e7)]))",
  ],
  [
    "what a new connection starts as it opens",
    "const s = new EventSource('/events'); s.onopen = () => setTimeout(done, 600)",
  ],
  ["a redirected request", "await fetch('/moved'); done()"],
])("an action waits for %s", async ([, handler], { open, site }) => {
  site.add((_, response) => response.writeHead(302, { location: "/reply?ms=300" }).end(), "/moved");
  site.add((_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(":\n\n"), "/events");
  const { act } = await open(withHandler(handler));
  expect(await act("click", "Go")).toMatchObject({ settled: true, lines: { added: ["| Done"] } });
});

test.for([
  ["a polling chain", "(async () => { for (;;) { await (await fetch('/reply?ms=5')).text(); await sleep(60) } })()"],
  [
    "polling by XMLHttpRequest",
    "(function poll() { const x = new XMLHttpRequest(); x.open('GET', '/reply?ms=90'); x.onload = poll; x.send() })()",
  ],
  ["an animation loop", "(function frame() { requestAnimationFrame(frame) })()"],
])("%s that was there before neither holds up an action nor counts as its request", async ([, loop], { open }) => {
  const { act } = await open(withHandler("await sleep(300); done()", loop));
  expect(await act("click", "Go")).toMatchObject({ settled: true, requests: [], lines: { added: ["| Done"] } });
});

test.for([
  ["a reply whose body nobody reads", "fetch('/reply?body=unread')"],
  ["a stream that stays open", "new EventSource('/events')"],
  ["a timer that was cancelled", "clearTimeout(setTimeout(done, 900))"],
  [
    "a task that was aborted",
    "const c = new AbortController(); scheduler.postTask(done, { delay: 900, signal: c.signal }).catch(() => {}); c.abort()",
  ],
  ["a time-out far ahead", "setTimeout(done, 50_000)"],
])("%s does not hold up an action", async ([, handler], { open, site }) => {
  site.add((_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(":\n\n"), "/events");
  const { act } = await open(withHandler(handler));
  expect(await act("click", "Go")).toMatchObject({ settled: true, lines: { added: [] } });
});

test.for([
  ["changes the page", "done()", "Done"],
  ["sets a field", "document.querySelector('input').value = 'Leek'", "Leek"],
  ["adds a listener", "bean.onclick = () => {}", "Bean"],
  ["starts more work", "sleep(100).then(done)", "Done"],
])(
  "work that no hook sees is in the outcome, if it %s within a frame's time",
  async ([, work, text], { page, site }) => {
    const script = withHandler(`unhooked(() => { ${work} }, 15)`, "const unhooked = setTimeout.bind(window)");
    await page.goto(site.add(`<input aria-label="Bed"><p id="bean">Bean</p>${script}`));
    const observer = await observe(page);
    const outcome = await observer.act({ action: "click", ref: (await observer.find("Go")).ref });
    expect(outcome.text).toContain(text);
  },
);

test("a wait that runs out names what is pending, and the rest is in the next outcome", async ({
  open,
  page,
  site,
}) => {
  const asked = new Promise((resolve) => site.add((_, response) => resolve(response), "/slow"));
  const { act, observer } = await open(withHandler("await fetch('/slow'); done()"), { maxWait: 300 });
  const outcome = await act("click", "Go");
  expect(outcome.settled).toBe(false);
  expect(outcome.text).toMatch(/not settled, still waiting for GET \S+\/slow/);
  (await asked).writeHead(500).end();
  await page.getByText("Done").waitFor();
  expect(await observer.changes()).toMatchObject({ lines: { added: ["| Done"] }, requests: [{ status: 500 }] });
});

test("a navigation outlasts maxWait, and the new page's own start-up is awaited", async ({ open, site }) => {
  const app =
    "<script>setInterval(() => {}, 100); fetch('/reply?ms=100').then(() => document.body.innerHTML = '<button>Ready</button>')</script>";
  const { act } = await open(
    `<a href="${site.origin}/reply?ms=1800&body=${encodeURIComponent(app).replaceAll("'", "%27")}">Go</a>`,
    { maxWait: 1500 },
  );
  const { settled, diff, change } = await act("click", "Go");
  expect([settled, labelsOf(diff.added), change.verdict]).toEqual([true, ["Ready"], "full-scan"]);
});

test("a navigation that is never answered ends unsettled", async ({ open }) => {
  const { act, observer } = await open('<a href="/hang">Go</a>', { navigationTimeout: 600, maxWait: 300 });
  expect(await act("click", "Go")).toMatchObject({ settled: false, pending: [expect.stringContaining("/hang")] });
  expect((await observer.changes()).settled).toBe(false);
});

test("the work of a frame that the action added is awaited", async ({ open, site }) => {
  const frame = site.add("<script>setTimeout(() => (document.body.innerHTML = '<button>Pay</button>'), 500)</script>");
  const { act } = await open(withHandler(`note.innerHTML = '<iframe src="${frame}"></iframe>'`));
  expect(labelsOf((await act("click", "Go")).diff.added)).toEqual(["Pay"]);
});

test("quiet mode waits out requests and mutations with no hook in the page", async ({ page, site }) => {
  await page.goto(
    site.add(withHandler("await fetch('/reply?ms=700'); await sleep(100); done()", "window.native = setTimeout")),
  );
  const observer = await observe(page, { settle: "quiet" });
  const outcome = await observer.watch(() => page.getByText("Go").click());
  expect(outcome).toMatchObject({ settled: true, lines: { added: ["| Done"] } });
  expect(await page.evaluate("setTimeout === window.native")).toBe(true);
});

test("the hook is transparent, adds no global, and is gone from every frame after close", async ({ page, site }) => {
  const note =
    "<script>window.natives = () => [setTimeout, clearTimeout, requestAnimationFrame, fetch, XMLHttpRequest.prototype.send]; window.before = natives()</script>";
  const url = site.add(
    `${note}<iframe src="${site.crossSite(site.add(note))}"></iframe><iframe hidden src="${site.add(note)}"></iframe>`,
  );
  await page.goto(url);
  const untouched = () =>
    Promise.all(page.frames().map((frame) => frame.evaluate("natives().every((now, n) => now === before[n])")));
  const globals = () => page.evaluate("Reflect.ownKeys(window).map(String).sort()");
  const before = await globals();

  const observer = await observe(page);
  await observer.read();
  expect(await untouched()).toEqual([false, false, false]);
  expect(await globals()).toEqual(before);
  expect(
    await page.evaluate(
      "new Promise((done) => setTimeout((...args) => done([setTimeout.name, setTimeout.length, ...args]), 0, 'a', 'b'))",
    ),
  ).toEqual(["setTimeout", 1, "a", "b"]);

  await observer.close();
  expect(await untouched()).toEqual([true, true, true]);
  await page.reload();
  expect(await page.evaluate("String(setTimeout)")).toBe("function setTimeout() { [native code] }");
});

test("a slight transition is not waited out, unless the page listens for its end", async ({ open, page }) => {
  const { click } = await open(
    `<style>p { transition: transform 2s } .up { transform: translateY(-4px) }</style><p id=a>Leek</p><p id=b>Kale</p>
     <button onclick="a.className = 'up'">Lift</button>
     <button onclick="b.addEventListener('transitionend', () => b.after('Lifted')); b.className = 'up'">Lift and tell</button>`,
    { maxWait: 60_000 },
  );
  await page.addStyleTag({ content: "#a { transition-duration: 50s }" });
  await click("Lift");
  expect(await page.evaluate(() => document.querySelector("#a").getAnimations().length)).toBe(1);
  expect((await click("Lift and tell")).text).toContain("Lifted");
});

test("a closed root is found when nodes that were made earlier are put into it", async ({ open, page }) => {
  const { observer } = await open(`<div id=host>Leek</div><script>
    const [root, button] = [host.attachShadow({ mode: "closed" }), document.createElement("button")];
    button.textContent = "Sow";
  </script>`);
  await observer.read();
  await page.evaluate("void root.append(button)");
  expect((await observer.changes()).text).toContain('button "Sow"');
});

test("a tab that lies behind another is drawn for an action, so work that takes many frames ends", async ({
  page,
  open,
}) => {
  await page.context().newPage();
  const { click } = await open(`<button onclick="count(20)">Count</button><script>
    const count = (left) => (left ? requestAnimationFrame(() => count(left - 1)) : document.body.append("Counted"))</script>`);
  await page.context().pages()[1].bringToFront();
  expect(await click("Count")).toMatchObject({ settled: true, text: expect.stringContaining("Counted") });
});

test("a repeating timer that changes nothing is not waited out", async ({ open }) => {
  const { act } = await open('<button onclick="setInterval(() => {}, 50)">Go</button>', { maxWait: 600_000 });
  expect((await act("click", "Go")).settled).toBe(true);
});

test("an app that has drawn nothing is waited for while it works", async ({ page, site }) => {
  const observer = await observe(page);
  // The start-up of a page is followed only a few timers deep.
  const app = `let n = 0; const id = setInterval(() => ++n < 12 ? fetch("/reply") : (clearInterval(id), document.body.append("Ready")), 100)`;
  expect((await observer.goto(site.add(`<body><script>fetch("/reply"); ${app}</script>`))).text).toContain("Ready");
});

test("work that yields over a port is followed, however long a slice keeps the page busy", async ({ open }) => {
  const { act } = await open(
    `<button onclick="port2.postMessage(0)">Go</button><script>
    const { port1, port2 } = new MessageChannel(); let slices = 0;
    port1.onmessage = () => {
      if (++slices === 12) return document.body.append("Done");
      port2.postMessage(0);
      for (const end = Date.now() + 40; Date.now() < end; );
    }</script>`,
    { maxWait: 60_000 },
  );
  expect((await act("click", "Go")).text).toContain("Done");
});

test("a frame that has navigated since the reading is watched for the click's messages", async ({
  open,
  page,
  site,
}) => {
  const toast =
    "document.body.innerHTML = '<p role=alert>Declined</p>'; setTimeout(() => document.body.replaceChildren(), 300)";
  const { act } = await open(
    `<button onclick="frames[0].postMessage(0)">Pay</button><iframe src="${site.add("Card")}"></iframe>`,
  );
  await page.frames()[1].goto(site.add(`<body><script>onmessage = () => { ${toast} }</script>`));
  expect((await act("click", "Pay")).messages).toEqual(["Declined"]);
});

test("a frame that an action hides and empties is no news afterwards", async ({ open, site }) => {
  const { act, observer } = await open(
    `<button onclick="film.hidden = true; film.src = 'about:blank'">Close</button><iframe id="film" src="${site.add("Film")}"></iframe>`,
  );
  await act("click", "Close");
  for (let n = 0; n < 5; n++) expect((await observer.changes()).change.verdict).toBe("skip");
});
