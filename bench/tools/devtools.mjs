import { AS_ROOT, BROWSER, connectTo, peer, VIEWPORT } from "./launch.mjs";

const COMMAND = [
  ...[process.execPath, peer("chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js")],
  ...["--headless", "--isolated", "--no-usage-statistics", "--no-performance-crux"],
  ...[`--executablePath=${BROWSER}`, `--viewport=${VIEWPORT}`, ...(AS_ROOT ? ["--chromeArg=--no-sandbox"] : [])],
];

export const devtools = ({ includeSnapshot }) => ({
  control: /uid=(?<ref>\w+) (?<role>\w+) "(?<label>[^"]*)"/g,
  tellsOutcome: includeSnapshot,
  async connect(folder) {
    const { client, ask } = await connectTo(COMMAND, folder, { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" });
    const onPage = (tool, args) => ask(tool, { pageId: 1, ...args });
    return {
      open: (url) => onPage("navigate_page", { url }),
      click: (uid) => onPage("click", { uid, includeSnapshot }),
      fill: (uid, value) => onPage("fill", { uid, value, includeSnapshot }),
      look: () => onPage("take_snapshot"),
      close: () => client.close(),
    };
  },
});
