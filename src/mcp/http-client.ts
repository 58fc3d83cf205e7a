import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { recording } from "../flow/command.js";
import { Session } from "../session/session.js";
import type { SharedBrowser } from "../session/shared-browser.js";
import type { McpSettings } from "./server.js";
import { createServer } from "./server.js";

/** One session over HTTP. A client may vanish without a word, so one that stays idle is ended. */
export class HttpClient {
  readonly id = randomUUID();
  private readonly transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => this.id });
  private readonly session: Session;
  private readonly connected: Promise<void>;
  private readonly idle: NodeJS.Timeout;
  private running = 0;
  private closing: Promise<void> | undefined;

  constructor(
    settings: McpSettings,
    browser: SharedBrowser,
    idleMs: number,
    private readonly onEnd: () => void,
  ) {
    this.session = recording(new Session(settings, browser));
    const server = createServer(this.session, settings, (running) => {
      this.running = running;
      if (!this.closing) this.idle.refresh();
    });
    server.onclose = () => void this.close();
    this.connected = server.connect(this.transport);
    this.idle = setTimeout(() => (this.running === 0 ? void this.close() : undefined), idleMs);
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.idle.refresh();
    await this.connected;
    await this.transport.handleRequest(request, response);
    // The request that was to begin the session did not.
    if (this.transport.sessionId === undefined) await this.close();
  }

  close(): Promise<void> {
    const close = async (): Promise<void> => {
      clearTimeout(this.idle);
      this.onEnd();
      await this.transport.close();
      await this.session.close();
    };
    // A tick later, since closing the transport calls back into this.
    this.closing ??= Promise.resolve().then(close);
    return this.closing;
  }
}
