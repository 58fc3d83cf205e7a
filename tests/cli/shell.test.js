import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { ACTIONS } from "../../src/index.ts";
import { expectOneError } from "../support/command.js";
import { refIn } from "../support/mcp-client.js";
import { test } from "../support/shell.js";

const FORM = `<input aria-label="First name"><select aria-label="Crop"><option>Pea<option>Leek</select>
  <label><input type="checkbox"> Organic</label><input type="file" aria-label="Plan"><p>Broad beans</p>
  <button onclick="confirm('Sure?') && this.replaceWith('Saved')">Save it</button>
  <canvas aria-label="Map" onclick="this.after('At ' + event.offsetX + event.shiftKey)"></canvas>`;

test("the browser stays between commands, and each action prints what it changed", async ({ shell, site, folder }) => {
  const { ask, run, begin, json } = shell;
  const reading = await ask("open", site.add(FORM).replace("http://", ""));
  const save = refIn(reading, 'button "Save');
  expect(await ask("fill", "First name", "- Ada")).toContain('""→"- Ada"');
  expect(await ask("type", "textbox", "First name", "--", "--x")).toContain('"- Ada--x"');
  expect(await ask("press", "Backspace")).toContain('→"- Ada--"');
  expect(await ask("select", "Crop", "Leek")).toContain('"Pea"→"Leek"');
  expect(await ask("check", "Organic")).toContain("unchecked→checked");
  expect(await ask("highlight", "Broad", "beans")).toContain('selected: "Broad beans"');
  expect(await ask("click", "Map", "--at", "30,40", "--with", "Shift")).toContain("At 30true");
  expect(await ask("find", "broad")).toContain("Broad beans");

  mkdirSync(join(folder, "sub"));
  writeFileSync(join(folder, "sub/plan.txt"), "Sow");
  expect((await begin(["upload", "Plan", "plan.txt"], {}, join(folder, "sub")).ended).stdout).toContain('"plan.txt"');
  expect(await ask("click", "Save", "it")).toMatch(/dismissed.*--dialog accept/s);
  const { outcomes } = await json("click", save, "--dialog", "accept");
  expect(outcomes).toMatchObject([{ diff: { removed: [{ ref: save }] } }]);
  expectOneError(await run("click", save), /is stale/);

  expect(await ask("eval", "document.body.append('Later'), 6 * 7")).toBe("42");
  expect(await ask("changes")).toContain("Later");
  expect(await ask("read", "--filter", "interactive")).not.toContain("Broad beans");
  const stopped = await run("do", "uncheck Organic", "click Nothing", "check Organic");
  expectOneError(stopped, /step 2 of 3/);
  expect(stopped.stdout).toContain("checked→unchecked");

  const shots = [await json("screenshot"), await json("screenshot")].map(({ path }) => path);
  expect(shots).toEqual([join(folder, "screenshot.png"), join(folder, "screenshot-2.png")]);
  expect(await ask("tabs", "new", site.add("<h1>Other</h1>"))).toContain("# Other");
  expect(await ask("read", "--tab", "t1")).toContain("Saved");
  expect((await json("tabs", "close")).tabs).toMatchObject([{ id: "t1", current: true }]);
  for (const args of [["read"], ["changes"], ["find", "Saved"], ["logs"], ["eval", "1"], ["reload"], ["metrics"]])
    expect(await json(...args)).not.toHaveProperty("error");

  for (const [args, message] of [
    [["fill", "First name"], /incomplete/],
    [["fill", "First name", "--jsno"], /put -- before it/],
    [["read", "--do", "click Save"], /--do needs a URL/],
    [["open", "about:blank", "--device", "Pixel 7"], /started with other flags/],
    [["changes", "--depth"], /unknown option/],
  ])
    expectOneError(await run(...args), message, 2);
  const refused = await run("click", "Nothing", "--json");
  expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([1, "not-found"]);
});

test("with no open browser an action is refused, and every action has its command", async ({ here }) => {
  const { run, ask } = here;
  expectOneError(await run("click", "Save"), /No browser is open. Start one with: pagedelta open URL/);
  expect(JSON.parse((await run("changes", "--json")).stdout).error.code).toBe("no-browser");
  expectOneError(await run("--session", "../up", "changes"), /session's name/, 2);
  const help = await ask("--help");
  for (const action of ACTIONS) expect(help).toContain(`\n  ${action} `);
});

test("an address that is a download is saved", async ({ here, site, folder }) => {
  const url = site.add((_, response) =>
    response.writeHead(200, { "content-disposition": "attachment; filename=beds.csv" }).end("a,b"),
  );
  expect(await here.ask("open", url)).toContain(`saved the download as "${join(folder, "downloads/beds.csv")}"`);
  expect(await here.ask("read", url)).toContain("beds-2.csv");
  expect(readFileSync(join(folder, "downloads/beds.csv"), "utf8")).toBe("a,b");
});

test("the skill is short, names only commands that exist, and is installed without losing an edit", async ({
  here,
  folder,
}) => {
  const { ask, run } = here;
  const [skill, help] = [await ask("skill"), await ask("--help")];
  expect(skill).toMatch(/^---\nname: pagedelta\ndescription: .+\n/);
  // `npx` would fetch whatever a registry has under the name.
  expect(skill).not.toContain("npx");
  expect(countTokens(skill)).toBeLessThan(900);
  const named = [...skill.matchAll(/(?:^pagedelta |[ \n]`)(?!pagedelta)([a-z]+)[ `]/gm)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(20);
  for (const name of named) expect(help).toContain(`\n  ${name} `);

  await ask("skill", "install");
  const path = join(folder, ".claude/skills/pagedelta/SKILL.md");
  expect([readFileSync(path, "utf8").trimEnd(), existsSync(join(folder, ".agents/skills/pagedelta"))]).toEqual([
    skill,
    true,
  ]);
  writeFileSync(path, "Mine");
  expectOneError(await run("skill", "install"), /--force/);
  expect(readFileSync(path, "utf8")).toBe("Mine");
});
