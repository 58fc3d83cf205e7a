// Frameworks that draw in the browser.
import { readFileSync } from "node:fs";
import { compile } from "svelte/compiler";
import { expect } from "vitest";
import { describeApp, scan, summaryOf } from "./contract.js";
import { at, bundle, serve, serveScript } from "./serve.js";

const svelte = {
  name: "svelte",
  setup: (build) =>
    build.onLoad({ filter: /\.svelte$/ }, ({ path }) => ({
      contents: compile(readFileSync(path, "utf8"), {}).js.code,
    })),
};

const ENTRIES = { "React 19": "apps/react/main.jsx", "Vue 3": "apps/vue.js", "Svelte 5": "apps/svelte/main.js" };

for (const [name, entry] of Object.entries(ENTRIES)) {
  describeApp(
    name,
    async () => serveScript(await bundle(entry, { plugins: [svelte] })),
    (test) => {
      test("a ref follows its row through a keyed list", async ({ app: { observer, click } }) => {
        const [leek] = (await observer.read()).elements.filter(({ label }) => label === "Drop");
        expect(await click("Reverse")).toEqual(scan({}));
        const { diff, lines } = await observer.act({ action: "click", ref: leek.ref });
        expect([diff.removed, diff.added, lines.removed[0]]).toEqual([[leek], [], "| Leek"]);
      });

      test("a portal's control appears", async ({ app }) => {
        expect(await app.click("Open")).toEqual(scan({ added: ["Ported"] }));
      });

      test("a controlled input takes what its state accepts, and a value that it undoes is an error", async ({
        app,
      }) => {
        expect((await app.act("fill", "Code", "42")).lines.added).toEqual(["| Code is 42."]);
        await expect(app.act("fill", "Code", "4x")).rejects.toMatchObject({ code: "not-kept" });
      });
    },
  );
}

for (const [mode, inject] of [
  ["with zone.js", [at("node_modules/zone.js/fesm2015/zone.js")]],
  ["without zone.js", []],
]) {
  const start = async () => serveScript(await bundle("apps/angular.js", { inject }));
  describeApp(
    `Angular 21 ${mode}`,
    start,
    (test) => {
      test("a deferred block is in the outcome of its trigger", async ({ app }) => {
        expect(await app.click("Defer")).toEqual(scan({ added: ["Deferred"] }));
      });
    },
    mode,
  );
}

describeApp("AngularJS 1.8", () => serve(at("apps/angularjs")));

describeApp(
  "jQuery",
  () => serve(at("apps/jquery")),
  (test) => {
    test("an animated slide is waited for, both ways", async ({ app }) => {
      expect(await app.click("Slide")).toEqual(scan({ added: ["Slid"] }));
      expect(await app.click("Slide")).toEqual(scan({ removed: ["Slid"] }));
    });
  },
);

for (const mode of ["open", "closed"]) {
  describeApp(`Lit with ${mode} shadow roots`, async () => {
    const server = await serveScript(await bundle("apps/lit.js"));
    return { ...server, url: `${server.url}?mode=${mode}` };
  });
}

describeApp(
  "Ext JS",
  () => serve(at("apps/extjs")),
  (test) => {
    test("a window with a grid is a full scan", async ({ app }) => {
      const outcome = await app.act("click", "Grid");
      expect(summaryOf(outcome)).toMatchObject({
        verdict: "full-scan",
        settled: true,
        added: expect.arrayContaining(["Name", "Stock"]),
      });
      expect(outcome.text).toMatch(/dialog "Seeds".*Seed 14.*42/s);
    });
  },
);
