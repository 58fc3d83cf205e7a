import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const secrets = { A: "482913", B: "750664" };
const closed = (html) =>
  `<div id="host"></div><script>host.attachShadow({ mode: "closed" }).innerHTML = '${html}'</script>`;
const each = (code, htmlOf) => [...code].map(htmlOf).join("");

test.for([
  ["in a closed shadow root", (code) => closed(`<p>Code ${code}</p><input value="${code}">`)],
  ["over boxes", (code) => each(code, (digit) => `<input maxlength="1" size="1" value="${digit}"> `)],
  ["over elements", (code) => each(code, (digit) => `<div>${digit}</div>`)],
  [
    "in a dropdown and a text area",
    (code) => `<select style="width: 9em"><option>${code}</select><textarea>${code}</textarea>`,
  ],
  ["below the fold", (code) => `<p style="margin-top: 1500px">${code}</p><script>scrollTo(0, 300)</script>`],
  ["in a frame", (code, site) => `<h1>Top</h1><iframe src="${site.add(`<p>${code}`)}"></iframe>`],
  [
    "in another site's frame",
    (code, site) => `<h1>Top</h1><iframe src="${site.crossSite(site.add(closed(`<p>${code}`)))}"></iframe>`,
  ],
])("a screenshot is the same whichever secret stands %s", async ([, htmlOf], { open, site }) => {
  const { observer } = await open("", { secrets });
  const pictures = [];
  for (const code of [secrets.A, secrets.B, "111111"]) {
    await observer.goto(site.add(htmlOf(code, site)));
    pictures.push((await observer.screenshot({ fullPage: true })).png);
  }
  expect([pictures[0].equals(pictures[1]), pictures[0].equals(pictures[2])]).toEqual([true, false]);
});
