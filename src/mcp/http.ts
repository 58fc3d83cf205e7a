import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { recording } from "../flow/command.js";
import { PagedeltaError } from "../index.js";
import { Session } from "../session/session.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { createServer } from "./server.js";
import type { McpSettings } from "./settings.js";

interface HttpSettings {
  port: number;
  token: string;
  maxClients: number;
  idleMs: number;
  /** Called with the server's URL once it listens. */
  onListening(url: string): void;
}

type Rejection = [status: number, message: string];

const PATH = "/mcp";
const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d+))?$/i;

/** Serves Streamable HTTP on the loopback until `stopped` settles. Each client gets a browser context of its own. */
export async function serveHttp(settings: McpSettings, http: HttpSettings, stopped: Promise<unknown>): Promise<void> {
  const browser = new SharedBrowser(settings, false);
  const clients = new Map<string, HttpClient>();

  function clientFor(request: IncomingMessage): HttpClient | Rejection {
    const id = request.headers["mcp-session-id"];
    if (id !== undefined)
      return clients.get(String(id)) ?? [404, "This session has ended, perhaps for being idle. Initialize a new one."];
    if (clients.size >= http.maxClients)
      return [503, `The server has its limit of ${http.maxClients} clients. End a session, or raise --max-clients.`];
    const client = new HttpClient(settings, browser, http.idleMs, () => clients.delete(client.id));
    clients.set(client.id, client);
    return client;
  }

  const server = createHttpServer((request, response) => {
    const client = rejectionOf(request, http.token) ?? clientFor(request);
    if (Array.isArray(client)) reject(response, client);
    else client.handle(request, response).catch((error: Error) => response.destroy(error));
  });
  await once(server.listen(http.port, "127.0.0.1"), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "it is in use" : code;
    throw new PagedeltaError("bad-input", `Cannot listen on port ${http.port}: ${cause}. Pass another --port.`);
  });
  http.onListening(`http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`);

  await stopped;
  server.close().closeAllConnections();
  await Promise.all([...clients.values()].map((client) => client.close()));
  await browser.close();
}

/** A web page can reach the loopback, under its own host name or with its own origin. https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#security-warning */
function rejectionOf({ headers, socket, url }: IncomingMessage, token: string): Rejection | undefined {
  if (!LOOPBACK.test(headers.host ?? "")) return [403, "The Host is not the loopback. Connect to 127.0.0.1."];
  const originPort = LOOPBACK.exec(headers.origin?.replace(/^http:\/\//, "") ?? "")?.[1];
  if (headers.origin !== undefined && Number(originPort) !== socket.localPort)
    return [403, "Requests from web pages are refused. Use a client that sends no Origin."];
  const given = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (!timingSafeEqual(digestOf(given), digestOf(token))) {
    const advice = 'Send "Authorization: Bearer TOKEN", with PAGEDELTA_TOKEN or the token that the server printed.';
    return [401, `The token is ${given ? "wrong" : "missing"}. ${advice}`];
  }
  return url?.replace(/\/?(?:\?.*)?$/, "") === PATH ? undefined : [404, `Nothing is here. Connect to ${PATH}.`];
}

/** Digests have one length, which a comparison in constant time needs. */
const digestOf = (text: string): Buffer => createHash("sha256").update(text).digest();

function reject(response: ServerResponse, [status, message]: Rejection): void {
  response
    .writeHead(status, { "content-type": "application/json", ...(status === 401 && { "www-authenticate": "Bearer" }) })
    .end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}

/** One session over HTTP. A client may vanish without a word, so one that stays idle is ended. */
class HttpClient {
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
