// Editors and widgets, each used as a person would. `held()` in each app gives the library's own idea of its value.
import { afterAll, beforeAll, describe, expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test as base } from "../support/shared-tab.js";
import { serveWidget } from "./serve.js";

function describeWidget(name, entry, tests) {
  describe(name, () => {
    const [file, query = ""] = entry.split("?");
    let server;
    beforeAll(async () => {
      server = await serveWidget(`apps/widgets/${file}`);
    });
    afterAll(() => server?.close());
    tests(
      base.extend({
        app: async ({ page }, use) => {
          const observer = await observe(page, { maxWait: 20_000 });
          await observer.goto(`${server.url}?${query}`);
          const act = (action, text, value, more) => observer.act({ action, text, value, ...more });
          await use({ observer, act, held: () => page.evaluate("held()"), text: () => observer.recall().text });
          await observer.close();
        },
      }),
    );
  });
}

const EDITORS = {
  Monaco: "monaco.js",
  "Monaco with a textarea": "monaco.js?textarea",
  "CodeMirror 5": "codemirror5.js",
  "CodeMirror 6": "codemirror6.js",
};

for (const [name, entry] of Object.entries(EDITORS)) {
  describeWidget(name, entry, (test) => {
    test("is read, filled to the letter, and edited", async ({ app: { act, held, text } }) => {
      expect(text()).toMatch(/let first = 1;.*let second = 2;/s);
      const code = "if (wet) {\n  wait(1);\n}";
      expect((await act("fill", "Script", code)).settled).toBe(true);
      expect(await held()).toBe(code);
      expect(text()).toMatch(/^(?!.*second).*if \(wet\).* {2}wait\(1\);/s);
      await act("highlight", "wait");
      await act("type", undefined, "sow");
      expect(await held()).toBe(code.replace("wait", "sow"));
    });

    test("takes more lines than it draws, and none", async ({ app: { act, held, text } }) => {
      const code = Array.from({ length: 120 }, (_, n) => `let bed${n} = ${n};`).join("\n");
      await act("fill", "Script", code);
      expect(await held()).toBe(code);
      await act("scroll", "Script", "top");
      expect(text()).toMatch(/bed0 = 0;.*bed1 = 1;.*bed2 = 2;/s);
      await act("fill", "Script", "");
      expect(await held()).toBe("");
    });
  });
}

describeWidget("xterm.js", "xterm.js", (test) => {
  test("gets a command once, and its answer is told", async ({ app: { act, held } }) => {
    await act("fill", "Terminal", "ls -a");
    expect((await act("press", undefined, "Enter")).lines.added).toContain("| ran ls -a");
    expect(await held()).toBe("ls -a\r");
  });
});

for (const [name, entry] of Object.entries({
  SortableJS: "sortable.js",
  "SortableJS with pointer events": "sortable.js?fallback",
})) {
  describeWidget(name, entry, (test) => {
    test("has its cards dragged down, up and into an empty column", async ({ app: { act, held } }) => {
      const drag = (card, text) => act("drag", card, undefined, { to: { text } });
      expect((await drag("Dig", "Sow")).text).toMatch(/after \[\w+\] "Sow":\n~ moved here: \[\w+\] clickable "Dig"/);
      await drag("Water", "Sow");
      await drag("Rake", "Done");
      expect(await held()).toBe("Water,Sow,Dig / Weed / Rake");
    });
  });
}

describeWidget("flatpickr", "flatpickr.js", (test) => {
  test("has a day picked from its calendar, and one typed", async ({ app: { act, held } }) => {
    await act("click", "Arrival");
    await act("select", "Month", "April");
    await act("click", "April 20");
    await act("fill", "Departure", "2031-05-02");
    await act("press", undefined, "Enter");
    expect(await held()).toBe("2031-04-20,2031-05-02");
  });
});

describeWidget("noUiSlider", "nouislider.js", (test) => {
  test("is set far and near, and refuses to pass its other thumb", async ({ app: { act, held } }) => {
    await act("fill", "To", "3333");
    await act("fill", "From", "205");
    await expect(act("fill", "From", "4000")).rejects.toThrow(/cannot pass the other thumb, at 3333/);
    expect(await held()).toBe("205,3333");
  });
});

describeWidget("Tagify", "tagify.js", (test) => {
  test("makes each tag once, from text and from a suggestion", async ({ app: { act, held } }) => {
    await act("fill", "Labels", "urgent, late,");
    await act("fill", "Labels", "har");
    await act("click", "harvest");
    expect(await held()).toBe("leek,urgent,late,harvest");
  });
});

describeWidget("IMask", "imask.js", (test) => {
  test("formats what it is given, and a changed amount is refused", async ({ app: { act, held } }) => {
    await expect(act("fill", "Amount", "12,50")).rejects.toThrow(/now holds "1,250"/);
    await act("fill", "Amount", "1234.5");
    await act("fill", "Phone", "5550100199");
    await act("fill", "Born", "09.03.1990");
    expect(await held()).toBe("+1 (555) 010-0199 / 1,234.5 / 09.03.1990");
  });
});

describeWidget("Quill", "quill.js", (test) => {
  test("is filled, and has words made bold", async ({ app: { act, held } }) => {
    await act("fill", "Letter", "Dear all,\nsow at seven.");
    await act("highlight", "at seven");
    await act("click", "bold");
    expect(await held()).toBe("<p>Dear all,</p><p>sow <strong>at seven</strong>.</p>");
  });
});

describeWidget("AG Grid", "ag-grid.js", (test) => {
  test("is sorted, edited and scrolled, and a row that has left is refused", async ({
    app: { observer, act, held },
  }) => {
    const rowOf = async (order) => (await observer.find({ text: order })).elements;
    const [first] = await rowOf("1001");
    expect((await act("click", "Order")).text).toContain("ascending");
    expect((await act("scroll", "1120")).messages).toEqual([]);
    expect((await act("scroll", undefined, "bottom")).messages).toEqual([]);
    await expect(observer.act({ action: "check", ref: first.ref })).rejects.toMatchObject({ code: "stale-ref" });
    const [box, , crop] = await rowOf("1199");
    await observer.act({ action: "dblclick", ref: crop.ref });
    await act("type", undefined, "Rye\n");
    await observer.act({ action: "check", ref: box.ref });
    expect(await held()).toBe("1199 Rye");
  });
});

describeWidget("React Select", "react-select.jsx", (test) => {
  test("takes one option and several, and names those that it has", async ({ app: { act, held } }) => {
    await act("select", "Soil", "Sand");
    await act("select", "Beds", ["Clay", "Loam"]);
    await expect(act("select", "Soil", "Peat")).rejects.toThrow(/it has \["Clay","Loam","Sand","Sandy loam"\]/);
    expect(await held()).toBe("Sand / Clay,Loam");
  });
});
