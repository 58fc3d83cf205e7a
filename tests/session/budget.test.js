import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { test } from "../support/shell.js";

const many = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");
const PAGE = `<select aria-label="Seed">${many(10_000, (n) => `<option>Seed ${n}`)}</select>
  <button onclick="more.hidden = false; for (let n = 0; n < 300; n++) console.error(n + ' wilted'.repeat(200))">More</button>
  ${many(1500, (n) => `<a href="/${"long/".repeat(20)}${n}">${n}</a> `)}
  <div id="more" hidden>${many(1500, (n) => `<p>Internationalisation notwithstanding, understanding ${n}`)}</div>`;

function expectWithinLimit(text) {
  expect(text.length).toBeLessThan(40_000);
  expect(countTokens(text)).toBeLessThanOrEqual(10_000);
  return text;
}

test.for([
  ["by default", [], /… @\d+ .*\nStopped at step 2/s],
  ["with no overviews", ["--overview-tokens", "0"], /cursor=\S+\nStopped at step 2/],
])(
  "%s, every reply keeps to the clients' limit, also as JSON and as an error",
  async ([, flags, cutBatch], { serve, site }) => {
    const { call } = await serve(...flags);
    const reply = async (name, args) => expectWithinLimit((await call(name, args)).text);
    await reply("navigate", { url: site.add(PAGE) });
    const { text, elements, meta, clipped } = JSON.parse(await reply("read_page", { format: "json" }));
    expect(elements.map(({ ref }) => `[${ref}]`)).toEqual(text.match(/\[[a-z]{2}\d{3}\]/g));
    expect(elements[0].options.length + clipped["elements.options"]).toBe(10_000);
    const next = JSON.parse(await reply("read_page", { format: "json", cursor: meta.nextCursor }));
    expect(Number(next.elements[0].label)).toBe(Number(elements.at(-1).label) + 1);

    expect(await reply("interact", { steps: [{ query: "More" }, { query: "Nothing" }] })).toMatch(cutBatch);
    await reply("logs", { all: true });
    await reply("javascript_tool", { code: "document.body.innerHTML" });
    await reply("javascript_tool", { code: "throw document.body.innerHTML" });
    await reply("request", { id: 1 });
  },
);

test("a shell's JSON is clipped to the limit, and its cursor gives the whole text", async ({ here, site }) => {
  const json = async (...args) => JSON.parse(expectWithinLimit(await here.ask(...args, "--json")));
  expect((await json("open", site.add(PAGE))).reading.meta.nextCursor).toBeDefined();
  const { clipped, cursor } = await json("click", "More");
  expect(clipped["outcomes.lines.added"]).toBeGreaterThan(1000);
  expect(expectWithinLimit(await here.ask("read", "--cursor", cursor))).toContain("understanding 500\n");
});
