import { expect } from "vitest";
import { test } from "../support/browser.js";

const EDITS = 30;

test("nodes that have left the page are let go, though a part that was once shown stays hidden", async ({
  open,
  page,
}) => {
  const { observer } =
    await open(`<nav id=menu><a href=#>Beds</a></nav><p id=left><b>Leek</b></p><p id=right><b>Kale</b></p>
    <script>
      const gone = [];
      function replace(n) {
        const holder = n % 2 ? left : right;
        gone.push(new WeakRef(holder.firstChild));
        holder.innerHTML = "<b>Lot " + n + "</b>";
      }
    </script>`);
  await page.evaluate("void (menu.hidden = true)");
  for (let n = 0; n < EDITS; n++) {
    await observer.changes();
    await page.evaluate(`replace(${n})`);
  }
  await observer.changes();
  await page.requestGC();
  expect(await page.evaluate("gone.filter((node) => node.deref()).length")).toBeLessThan(EDITS / 3);
});
