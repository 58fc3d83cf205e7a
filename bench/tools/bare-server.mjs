// An MCP server that drives the browser as pagedelta must, and tells nothing of the page. Usage: bare-server.mjs BROWSER
import { HEADLESS_ARGS } from "../../dist/browser/launch/features.js";
import { loadPlaywright } from "../../dist/browser/playwright.js";
import { bareObserver } from "../bare.mjs";

const launched = loadPlaywright().chromium.launch({
  executablePath: process.argv[2],
  args: HEADLESS_ARGS,
  chromiumSandbox: process.getuid?.() !== 0,
});
// The SDK loads while the browser starts.
await new Promise((spawned) => setTimeout(spawned, 20));
const [{ Server }, { StdioServerTransport }, { CallToolRequestSchema }] = await Promise.all([
  import("@modelcontextprotocol/sdk/server/index.js"),
  import("@modelcontextprotocol/sdk/server/stdio.js"),
  import("@modelcontextprotocol/sdk/types.js"),
]);
const opened = launched.then((browser) => browser.newPage());
let observer;

const TOOLS = {
  async open(page, { url }) {
    await page.goto(url);
    observer = await bareObserver(page);
    await observer.read();
  },
  /** A control's ref is its middle. */
  async find(page, { role, label, exact }) {
    const control = page.getByRole(role, { name: label, exact }).first();
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    return `[${x + width / 2},${y + height / 2}] ${role} "${label}"`;
  },
  async click(_, { ref }) {
    await observer.press(...ref.split(",").map(Number));
    await observer.check();
  },
};

const server = new Server({ name: "bare", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(CallToolRequestSchema, async ({ params }) => ({
  content: [{ type: "text", text: (await TOOLS[params.name](await opened, params.arguments)) ?? "" }],
}));
await server.connect(new StdioServerTransport());
process.stdin.on("end", async () => (await launched).close());
