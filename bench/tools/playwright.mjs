import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AS_ROOT, BROWSER, connectTo, peer, VIEWPORT } from "./launch.mjs";

export const PLAYWRIGHT = [
  ...[process.execPath, peer("@playwright/mcp/cli.js"), "--headless", "--isolated"],
  ...["--executable-path", BROWSER, "--viewport-size", VIEWPORT, ...(AS_ROOT ? ["--no-sandbox"] : [])],
];

/** Matches the control's line of a snapshot, so that the search returns nothing else. */
const lineOf = ({ role, label }) => `${role} "${label instanceof RegExp ? `[^"]*${label.source}` : ` *${label} *"`}`;

/** With `search` it sends neither snapshots nor code, and is asked for one control at a time. */
export const playwright = ({ wait = true, search = false } = {}) => ({
  control: /- '?(?<role>\w+) "(?<label>[^"]*)".*?\[ref=(?<ref>\w+)\]/g,
  tellsOutcome: !search,
  async connect(folder) {
    const flags = [
      ...(wait ? [] : ["--timeout-settle", "0"]),
      ...(search ? ["--snapshot-mode", "none", "--codegen", "none"] : []),
    ];
    const { client, ask } = await connectTo([...PLAYWRIGHT, ...flags], folder);
    // A reply names the file that holds its snapshot, which a model must then read.
    const withSnapshot = async (...call) =>
      (await ask(...call)).replace(/- \[Snapshot\]\((.*)\)/, (_, file) => readFileSync(join(folder, file), "utf8"));
    return {
      open: (url) => withSnapshot("browser_navigate", { url }),
      click: (target) => withSnapshot("browser_click", { target }),
      fill: (target, text) => withSnapshot("browser_type", { target, text }),
      look: (control) => ask("browser_find", { regex: lineOf(control), maxResults: 1 }),
      close: () => client.close(),
    };
  },
});
