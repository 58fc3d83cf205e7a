import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { csvOf } from "../../src/snapshot/content/csv.ts";
import { test } from "../support/shell.js";

const bodyOf = (markdown) => markdown.split("\n").slice(3).join("\n");

test("Markdown has the visible content with its structure, in shadow roots and frames too", async ({ open, site }) => {
  const { observer, refOf } = await open(`<h2>Soil <i>care</i></h2>
    <p>Dig <b>deep</b>, see <a href="/a(1)">the <code>guide</code></a> or <a href="data:,x">this</a>.<span hidden>Hidden</span>
    <img alt="Spade" src="/spade.svg"> <img alt="Dot" width=9 height=9 src="data:image/png;base64,AAAA"></p>
    <ol start=3><li>Sow<ul><li><input type=checkbox checked> Peas<li>Beans</ul><li>Water</ol>
    <blockquote><p>One<p>Two</blockquote><pre>if (a)\n  b("\`\`\`")</pre>
    <table><tr><th>Bed<th>Sign<tr><td><b>7</b><td><code>a|b</code></table>
    <div><template shadowrootmode=closed><h3>Shed</h3></template></div>
    <iframe src="${site.crossSite(site.add("<p>Framed <em>words</em>"))}"></iframe>`);
  expect(bodyOf(await observer.markdown())).toBe(`## Soil *care*

Dig **deep**, see [the \`guide\`](/a\\(1\\)) or this. ![Spade](/spade.svg) Dot

3. Sow
   - [x] Peas
   - Beans
4. Water

> One
>
> Two

 \`\`\`\`
 if (a)
   b("\`\`\`")
 \`\`\`\`

| Bed | Sign |
| --- | --- |
| **7** | \`a\\|b\` |

### Shed

Framed *words*`);
  expect(bodyOf(await observer.markdown({ scope: "h3, em" }))).toBe("### Shed\n\n*words*");
  expect(bodyOf(await observer.markdown({ scope: await refOf("this") }))).toBe("this");
  await expect(observer.markdown({ scope: "[hidden]" })).rejects.toMatchObject({ code: "not-found" });
  await expect(observer.markdown({ scope: "p:::" })).rejects.toMatchObject({ code: "bad-input" });
});

test("page text passes neither for Markdown nor for our syntax, and shows no secret", async ({ open }) => {
  const { observer } = await open(
    `<p># *a* [ab123] &lt;b> snake_case _b_<p>1. One<p>- Two<p>page "Bank"<p>2 more lines: read with cursor=0.1
    <p>Key <b>s3cr</b>et_*x <a href="/?k=s3cret_*x">go</a><p><a href="/?k=s3cret_*x">ab123</a><p><input type=password value=hunter2!>`,
    { secrets: { KEY: "s3cret_*x" } },
  );
  expect(bodyOf(await observer.markdown()).split("\n\n")).toEqual([
    "\\# \\*a\\* \\[ab123\\] \\<b> snake_case \\_b\\_",
    "1\\. One",
    "\\- Two",
    'page \\"Bank"',
    "2 more lines: read with cursor\\=0.1",
    "Key **{{KEY}}** [go](/?k=********)",
    "[ab123 ](/?k=********)",
    "\\*".repeat(8),
  ]);
});

test("Markdown is paged, and leaves a change to be told by the next outcome", async ({ serve, site }) => {
  const { ask } = await serve("--max-tokens", "400");
  await ask("navigate", { url: site.add(Array.from({ length: 150 }, (_, n) => `<p>Line ${n}</p>`).join("")) });
  await ask("javascript_tool", { code: "document.body.innerHTML += '<button>Late</button>'" });
  const parts = [await ask("read_page", { format: "markdown" })];
  const cursorOf = (part) => /cursor=(\S+)$/.exec(part)?.[1];
  while (cursorOf(parts.at(-1))) parts.push(await ask("read_page", { cursor: cursorOf(parts.at(-1)) }));
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.join().match(/Line \d+|Late/g)).toHaveLength(151);
  expect(await ask("observe")).toMatch(/\+ \[\w+\] button "Late"/);
});

const TABLES = `<h2>Yield</h2><table><thead><tr><th rowspan=2>Bed<th colspan=2>Crop<th rowspan=2>Done<tr><th>Kind<th>Kg</thead>
  <tr><td rowspan=2><a href="/7">7</a><td><select><option>Peas</select><td><input value=-3><td><input type=checkbox checked>
  <tr><td colspan=2>=1+1<td><label><input type=checkbox hidden><i style="padding:9px"></i></label><tr hidden><td>8</table>
  <h2>Staff</h2><div><table><thead><tr><th>Name<th>Job<th></table></div><div><table><tr><td><td><tr><td>Ada<td>Boss</table></div>
  <div role=grid aria-label=Tools aria-rowcount=9>
  <div role=row aria-rowindex=1><p role=columnheader aria-colindex=1>Id<p role=columnheader aria-colindex=2>Tool</div>
  <div role=row aria-rowindex=2><p role=gridcell aria-colindex=1>1</div><div role=row aria-rowindex=3><p role=gridcell aria-colindex=1>2</div>
  <div role=row aria-rowindex=3><p role=gridcell aria-colindex=2>Hoe</div><div role=row aria-rowindex=2><p role=gridcell aria-colindex=2>Rake</div></div>
  <h2>Shop</h2><ul><li><h3>Kale</h3><p class=price>2<li><p class=badge>New<h3>Leek</h3><p class=price>3<li><h3>Okra</h3><p class=price>4</ul>`;

test("tables, grids and cards come as rows under their headers", async ({ serve, site, folder }) => {
  const { ask, call } = await serve();
  await ask("navigate", { url: site.add(TABLES) });
  expect(await call("table")).toMatchObject({
    isError: true,
    text: expect.stringMatching(/\n2\. table "Staff", 1 row: "Name, Job"\n.*\n4\. list "Shop", 3 rows.*\n4 tables fit/),
  });
  expect(await ask("table", { words: "yield" })).toBe("Bed,Crop / Kind,Crop / Kg,Done\n7,Peas,-3,true\n7,'=1+1,,false");
  expect(JSON.parse(await ask("table", { words: "Ada", format: "json" }))).toMatchObject({
    headers: ["Name", "Job"],
    rows: [["Ada", "Boss"]],
  });
  expect(await ask("table", { words: "3" })).toMatch(/^Id,Tool\n1,Rake\n2,Hoe\n… .* 6 more rows/);
  expect(await ask("table", { words: "Shop" })).toBe("title,price,badge\nKale,2,\nLeek,3,New\nOkra,4,");
  await ask("table", { words: "Kg", urls: true, path: "yield" });
  expect(readFileSync(join(folder, "yield.csv"), "utf8")).toContain(`\n7,${site.origin}/7,Peas`);
  expect(await call("table", { words: "Moon" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("No table has"),
  });
});

test("all follows a virtual list, keeps rows that are alike, and scrolls back", async ({ open, page }) => {
  const { observer } =
    await open(`<div id=pane style="height:200px;overflow:auto"><div id=list style="height:2000px;position:relative"></div></div>
    <script>(pane.onscroll = () => {
      const first = Math.floor(pane.scrollTop / 20);
      list.innerHTML = Array.from({ length: Math.min(12, 100 - first) }, (_, n) => first + n).map((n) =>
        '<div style="position:absolute;top:' + n * 20 + 'px"><b class=bed>Bed</b> <i class=lot>' + Math.floor(n / 25) + "</i></div>").join("");
    })()</script>`);
  await observer.watch(() => page.evaluate("pane.scrollTop = 450"));
  const { rows, notes } = await observer.table({ all: true });
  expect([rows, notes]).toEqual([Array.from({ length: 100 }, (_, n) => ["Bed", `${Math.floor(n / 25)}`]), []]);
  expect(await observer.table({ all: true, maxRows: 15 })).toMatchObject({
    rows: { length: 15 },
    notes: ["Stopped at the limit of 15 rows."],
  });
  expect([await page.evaluate("pane.scrollTop"), (await observer.changes()).text]).toEqual([450, "nothing changed."]);
});

test("the shell prints tables and Markdown, also with no session", async ({ here, site }) => {
  const url = site.add(TABLES);
  expect(await here.ask("read", url, "--format", "markdown", "--scope", "h2")).toMatch(
    /\n## Yield\n\n## Staff\n\n## Shop$/,
  );
  await here.ask("open", url);
  expect(await here.ask("table", "Staff", "--csv")).toBe("Name,Job\nAda,Boss");
  expect((await here.json("table", "Staff")).rows).toEqual([["Ada", "Boss"]]);
  expect(await here.ask("read", "--format", "markdown")).toContain("| Name | Job |\n| --- | --- |\n| Ada | Boss |");
});

test.for([
  ["-12.5", "-12.5"],
  ["-1,200", '"-1,200"'],
  ["-2+3", "'-2+3"],
  ["+1", "'+1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["＝1", "'＝1"],
  ["a;=1", `"a;'=1"`],
  ['say "hi"', '"say ""hi"""'],
  ["… Stopped", '"… Stopped"'],
])("the cell %s is written as %s", ([cell, written]) => {
  expect(csvOf({ headers: [], rows: [[cell]] })).toBe(written);
});
