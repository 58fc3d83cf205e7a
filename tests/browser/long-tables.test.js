// `table` with `all`, on lists that are slow to give their rows.
import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

test("rows that come late are waited for, though the rows before them came at once", async ({ open }) => {
  const { observer } = await open(`<div id="pane" style="height: 100px; overflow: auto">
    <div id="list" style="height: 1000px; position: relative"></div></div><script>
    let timer;
    function draw(isLoaded) {
      const first = Math.floor(pane.scrollTop / 20);
      list.innerHTML = Array.from({ length: Math.min(6, 50 - first) }, (_, n) => first + n).map((n) =>
        '<div style="position: absolute; top: ' + n * 20 + 'px"><b class="bed">Bed</b> <i class="lot">' + (isLoaded || n < 38 ? n : "…") + "</i></div>").join("");
    }
    pane.onscroll = () => { draw(false); clearTimeout(timer); timer = setTimeout(draw, 150, true) };
    draw(true)</script>`);
  const { rows, notes } = await observer.table({ all: true });
  expect([rows.map(([, lot]) => Number(lot)), notes]).toEqual([[...Array(50).keys()], []]);
});

test.for([
  ["a request that is not answered", "fetch('/hang')"],
  ["a timer that is too long to wait for", "setTimeout(() => {}, 60000)"],
])("a feed that ends with %s says that rows may be missing", async ([, loadMore], { open }) => {
  const { observer } = await open(
    `<div style="height: 100px; overflow: auto" onscroll="if (scrollTop + 101 > scrollHeight) ${loadMore}">
    <table><tr><th>Bed<th>Crop${"<tr><td>North<td>Kale".repeat(6)}</table></div>`,
    { maxWait: 500 },
  );
  expect(await observer.table({ all: true })).toMatchObject({
    rows: { length: 6 },
    notes: [expect.stringContaining("rows may be missing")],
  });
});
