import { finished } from "node:stream/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  type Tool as ListedTool,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { recording } from "../flow/command.js";
import { PagedeltaError, VERSION } from "../index.js";
import { shorten } from "../model/words.js";
import type { Picture } from "../session/commands/capture.js";
import { interact } from "../session/commands.js";
import { SECRET_NAME } from "../session/files/secrets-file.js";
import { Session, textOf } from "../session/session.js";
import type { SharedBrowser } from "../session/shared-browser.js";
import { quote } from "../snapshot/style.js";
import { argumentsOf } from "./arguments.js";
import { inputSchemaOf } from "./input-schema.js";
import type { McpSettings } from "./settings.js";
import { INSTRUCTIONS, type Tool, toolsFor } from "./tools.js";

const NAME_LENGTH = 100;

/** The SDK's low-level server is used, so that a wrong argument gets a message that a model can act on. */
export function createServer(
  session: Session,
  settings: McpSettings,
  onCalls: (running: number) => void = () => {},
): Server {
  let running = 0;
  const tools = toolsFor(settings);
  const server = new Server(
    { name: "pagedelta", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map((tool) => listed(tool, settings)) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = tools.find(({ command }) => command.name === params.name);
    if (!tool) {
      // https://modelcontextprotocol.io/specification/2025-11-25/server/tools#error-handling
      const names = tools.map(({ command }) => command.name).join(", ");
      throw new McpError(
        ErrorCode.InvalidParams,
        `Unknown tool ${quote(shorten(params.name, NAME_LENGTH))}. Use one of ${names}.`,
      );
    }
    onCalls(++running);
    try {
      return await answer(session, tool, params.arguments, signal);
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      return { content: [{ type: "text", text: error.message }], isError: true };
    } finally {
      onCalls(--running);
    }
  });
  return server;
}

function listed({ command, description, input = command.input, readOnly }: Tool, { secrets }: McpSettings): ListedTool {
  const names = command === interact ? Object.keys(secrets).filter((name) => SECRET_NAME.test(name)) : [];
  const placeholders = names.sort().map((name) => `{{${name}}}`);
  const onSecrets =
    placeholders.length > 0 ? ` To fill in a secret, write its placeholder: ${placeholders.join(", ")}.` : "";
  return {
    name: command.name,
    description: description + onSecrets,
    inputSchema: inputSchemaOf(input),
    ...(readOnly && { annotations: { readOnlyHint: true } }),
  };
}

/** The JSON of `read_page` is its reading alone. */
const readingOf = (data: object): object => (data as { reading?: object }).reading ?? data;

/** The SDK sends no reply to a cancelled call, so one that is not cancelled by the time that it returns is delivered. */
async function answer(
  session: Session,
  tool: Tool,
  given: object | undefined,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const { command, input = command.input } = tool;
  const { format: asked, ...own }: { format?: string } = argumentsOf(command.name, input, given);
  const args = asked === "markdown" ? { ...own, markdown: true } : own;
  const format = asked === "json" ? asked : "text";
  const reply = await session.run(command, args, { signal, format, json: readingOf });
  if (reply.stack) console.error(reply.stack);
  const isJson = (command.givesJson || format === "json") && !reply.error;
  const texts = isJson ? [reply.body, reply.news.join("\n")] : [textOf(reply)];
  const content: CallToolResult["content"] = texts.filter(Boolean).map((text) => ({ type: "text", text }));
  const png = (reply.data as Picture | undefined)?.png;
  if (png) content.push({ type: "image", mimeType: "image/png", data: png.toString("base64") });
  return { content, ...(reply.error && { isError: true }) };
}

/** Serves one client until it closes stdin, or `stopped` settles. */
export async function serveStdio(
  settings: McpSettings,
  browser: SharedBrowser,
  stopped: Promise<unknown>,
): Promise<void> {
  const session = recording(new Session(settings, browser));
  const server = createServer(session, settings);
  await server.connect(new StdioServerTransport());
  try {
    await Promise.race([finished(process.stdin, { writable: false }), stopped]);
  } finally {
    await server.close();
    await session.closeWithBrowser();
  }
}
