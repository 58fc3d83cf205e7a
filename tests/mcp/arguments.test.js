import { expect } from "vitest";
import { test } from "../support/mcp.js";

test("blank arguments count as left out, but an empty value clears a field", async ({ serve, site }) => {
  const { ask } = await serve();
  await ask("navigate", { url: site.add('<input aria-label="Name" value="Ada">'), tabId: "", planningProfile: "" });
  expect(await ask("read_page", { scope: "", cursor: "" })).toContain("Ada");
  const fill = { action: "fill", query: "Name", value: "", ref: "", role: "", steps: [] };
  expect(await ask("interact", fill)).toContain('"Ada"→""');
});

test("Gemini CLI's own argument is passed over, and an unknown tool is an error of the protocol", async ({ serve }) => {
  const { ask, call } = await serve();
  expect(await ask("metrics", { wait_for_previous: true })).toContain('"calls":0');
  await expect(call("click", {})).rejects.toMatchObject({
    code: -32602,
    message: expect.stringMatching(/Unknown tool "click". Use one of navigate, read_page/),
  });
});

test("a url alone opens a tab, and a move may be in any letter case", async ({ serve, site }) => {
  const { ask } = await serve("--allow-origin", site.origin);
  expect(await ask("tabs", { url: site.add("<h1>Here</h1>") })).toContain("# Here");
  expect(await ask("navigate", { url: "Reload" })).toContain("# Here");
});

test("maxTokens cannot raise the budget of a reply", async ({ serve, site }) => {
  const { ask } = await serve("--max-tokens", "300");
  await ask("navigate", { url: site.add(Array.from({ length: 500 }, (_, n) => `<p>Line ${n}</p>`).join("")) });
  expect(await ask("read_page", { maxTokens: 100_000 })).not.toContain("Line 499");
});
