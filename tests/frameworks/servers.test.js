// Frameworks whose changes come from a server.
import { createRequire } from "node:module";
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { startJsf } from "./apps/jsf.js";
import { startWebForms } from "./apps/webforms/server.js";
import { describeApp, scan, summaryOf } from "./contract.js";
import { at, bundle, serve, serveBuild, serveScript, slowly } from "./serve.js";

async function startRsc() {
  // React's server build is chosen by an export condition, which a bundle can have without the process having it.
  const server = { exports: {} };
  const source = await bundle("apps/rsc/server.jsx", { platform: "node", format: "cjs", conditions: ["react-server"] });
  new Function("module", "require", source)(server, createRequire(import.meta.url));
  // The client expects webpack's loader, which an app with no client components never calls.
  const client = await bundle("apps/rsc/client.jsx", { banner: { js: "const __webpack_require__ = () => {};" } });
  return serveScript(client, { "/rsc": server.exports.respond });
}

describeApp("React Server Components", startRsc, (test) => {
  test("a streamed part is waited for, and its fallback is told as having passed", async ({ app }) => {
    const outcome = await app.act("click", "Later");
    expect([summaryOf(outcome), outcome.messages]).toEqual([scan({ added: ["Late"] }), ["Growing…"]]);
  });
});

const HTMX_ROUTES = {
  "/extra": "<button>Extra</button>",
  "/armed": '<button id="fire" hx-swap-oob="true">Fire</button>',
  "/late": (_, response) => slowly().then(() => response.end("<button>Late</button>")),
};

describeApp("htmx, with an out-of-band swap for Arm", () => serve(at("apps/htmx"), HTMX_ROUTES));

describeApp(
  "Qwik",
  () => serveBuild("apps/qwik", "node_modules/vite/bin/vite.js", slowly),
  (test) => {
    test("a handler that is downloaded on the first click is waited for", async ({ app }) => {
      const outcome = await app.act("click", "Show");
      expect(summaryOf(outcome)).toEqual(scan({ added: ["Extra"] }));
      expect(outcome.requests.map(({ type }) => type)).toContain("script");
    });
  },
);

let scriptsHeld;
const startAstro = () =>
  serveBuild("apps/astro", "node_modules/astro/astro.js", (path) => path.endsWith(".js") && scriptsHeld);

describeApp("Astro 5", startAstro, (test, server) => {
  test("an island's hydration alone is an empty diff", async ({ page }) => {
    let release;
    scriptsHeld = new Promise((resolve) => (release = resolve));
    const observer = await observe(page);
    await page.goto(server().url, { waitUntil: "domcontentloaded" });
    expect((await observer.read()).elements).toHaveLength(6);
    expect(await page.evaluate("window.hydrated")).toBeUndefined();
    const { diff, lines } = await observer.watch(() =>
      Promise.all([release(), page.waitForFunction("window.hydrated")]),
    );
    expect([...Object.values(diff), ...Object.values(lines)].flat()).toEqual([]);
  });
});

for (const [name, start] of Object.entries({ "ASP.NET WebForms": startWebForms, JSF: startJsf })) {
  describeApp(name, start, (test) => {
    test("a panel that is drawn anew as it was is an empty diff, with no new page", async ({ app }) => {
      const outcome = await app.act("click", "Redraw");
      expect(summaryOf(outcome)).toEqual(scan({}));
      expect(outcome).toMatchObject({ loaded: false, requests: [{ method: "POST", status: 200 }] });
      expect(outcome.change.signals.mutations).toBeGreaterThan(0);
    });
  });
}
