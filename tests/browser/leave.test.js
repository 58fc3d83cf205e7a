import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test } from "../support/mcp.js";

const SAFE = "<script>document.write('Safe')</script>";

test.for([
  ["reloads every 30 ms", "setTimeout(() => location.reload(), 30)"],
  ["alerts every 5 ms", "setInterval(() => alert('Again'), 5)"],
  ["loops for ever", "for (;;);"],
  ["loops when it is left", "onbeforeunload = () => { for (;;); }"],
  ["waits for a server that hangs", "setTimeout(() => (location.href = '/hang'), 20)"],
])("goto gets away from a page that %s, and the next one's scripts run", async ([, script], { page, site }) => {
  const observer = await observe(page, { timeout: 3000, navigationTimeout: 3000, maxWait: 200 });
  const [restless, safe] = [site.add(`<script>${script}</script>`), site.add(SAFE)];
  for (const url of [safe, site.crossSite(safe)]) {
    // Such a page may or may not stay long enough to be read.
    await observer.goto(restless).catch((error) => expect(error.code).toMatch(/unresponsive|unreachable/));
    await observer.goto(url);
    expect((await observer.read()).text).toContain("Safe");
  }
});

const impatient = test.extend({ observerOptions: { timeout: 3000 } });

impatient("navigate replaces a tab that nothing else frees", async ({ serve, site }) => {
  const { ask } = await serve();
  let blocked;
  const isBlocked = new Promise((resolve) => (blocked = resolve));
  const request = `const request = new XMLHttpRequest(); request.open("GET", "${site.add(() => blocked())}", false); request.send()`;
  await ask("navigate", { url: site.add("Hi") });
  await ask("javascript_tool", { code: `void setTimeout(() => { ${request} })` });
  await isBlocked;
  expect(await ask("navigate", { url: site.add(SAFE) })).toMatch(/^tab t1 was stuck.*current tab is t2.*Safe/s);
});

test("goto waits its turn, and later calls wait for it", async ({ open, site }) => {
  const { observer } = await open("<p>One</p>");
  const [before, , after] = await Promise.all([
    observer.read(),
    observer.goto(`${site.origin}/reply?ms=50&body=Two`),
    observer.read(),
  ]);
  expect([before.text, after.text]).toEqual([expect.stringMatching(/One$/), expect.stringMatching(/Two$/)]);
});
