import type { BrowserContext, WebSocketRoute, Worker } from "playwright-core";
import { unlessGone } from "../../../browser/frames/gone.js";
import type { GuardedRequest, Relay } from "../../../browser/network/guard.js";
import { sendOnce } from "../../../browser/network/relay.js";
import { operationsOf } from "../../graph/patterns.js";
import type { RunConfig } from "../../protocol/queue.js";
import type { HoldReason } from "../../protocol/result.js";
import { digestOf } from "../../protocol/task.js";
import { AppRequest } from "../../safety/request.js";
import type { Safety } from "../../safety/rules.js";
import type { CurrentJob } from "../current-job.js";
import type { SampleFiles } from "../tab/sample-files.js";
import type { TrafficRecorder } from "./traffic-recorder.js";

/** Playwright routes no socket of a worker, so its messages cannot be judged one by one. */
const MUTE_SOCKETS = "WebSocket.prototype.send = () => {}";

/** Applies the safety rules to all that a lane's pages send, and lists what they hold back. */
export class RequestJudge {
  /** By role. */
  private readonly contexts = new Map<string, BrowserContext>();
  /** The digests of the writes that got no answer from the app, which may yet have carried them out. */
  private readonly unanswered = new Set<string>();
  /** Those of the writes that the start page sends by itself before anyone is signed in, as to renew a token. */
  private readonly startUp = new Set<string>();

  constructor(
    private readonly safety: Safety,
    private readonly job: CurrentJob,
    private readonly traffic: TrafficRecorder,
    private readonly files: SampleFiles,
    private readonly config: Pick<RunConfig, "context">,
  ) {}

  /** The browser's own guard sees no WebSocket. */
  async watch(context: BrowserContext, role: string): Promise<void> {
    this.contexts.set(role, context);
    await context.routeWebSocket(/./, (socket) => this.routeSocket(socket));
    const mute = (worker: Worker): void => void unlessGone(worker.evaluate(MUTE_SOCKETS));
    if (!this.safety.isDisposable) context.on("page", (page) => page.on("worker", mute));
  }

  /** Whether an address gets the user's headers and credentials. */
  trusts(url: string): boolean {
    return this.safety.origins.has(url);
  }

  allows(raw: GuardedRequest): boolean | Relay {
    const { safety, job } = this;
    const request = new AppRequest(raw);
    const isWrite = safety.isWrite(request, job.situation);
    // A job that has been given up makes no report, so a resumed run would send its write again.
    if (isWrite && job.signal.aborted) return false;
    const digest = isWrite ? digestOf(`${job.role} ${raw.method} ${raw.url} ${raw.body}`) : "";
    const objection = safety.ofRequest(request, job.situation);
    if (objection === "write" && job.situation.isSignedOut) this.startUp.add(digest);
    const isStartUp = objection === "write" && !job.situation.dryRun && this.startUp.has(digest);
    const reason = (isStartUp ? undefined : objection) ?? (this.unanswered.has(digest) ? "write" : undefined);
    this.traffic.noteGuarded(raw, reason);
    job.noteRequest(request, isWrite, reason);
    if (reason) this.hold(request, raw.url, reason);
    return (
      !reason && (!isWrite || isStartUp || request.isResource || raw.type === "EventSource" || this.relayFor(digest))
    );
  }

  private relayFor(digest: string): Relay {
    const context = this.contexts.get(this.job.role) as BrowserContext;
    return async (request, pieces) => {
      const whole = pieces.map((piece, at) => piece ?? this.files.contentAfter(pieces[at - 1]));
      const body = whole.length > 0 ? Buffer.concat(whole) : undefined;
      const { context: options } = this.config;
      const isTrusted = this.trusts(request.url);
      const reply = await sendOnce(context, { ...request, body }, isTrusted ? options : { locale: options.locale });
      if (reply === "cut" || reply?.status === 502 || reply?.status === 504) this.unanswered.add(digest);
      return reply;
    };
  }

  private routeSocket(socket: WebSocketRoute): void {
    const { safety, job } = this;
    const url = socket.url();
    const requestOf = (method: string, body?: string): AppRequest =>
      new AppRequest({ url: url.replace(/^ws/, "http"), method, type: "WebSocket", headers: {}, body });
    if (safety.ofRequest(requestOf("GET")) === "out-of-scope") {
      job.hold({ what: `WS ${url}`, reason: "out-of-scope" });
      void socket.close();
      return;
    }
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      const request = requestOf("WS", String(message));
      const reason = safety.ofRequest(request, job.situation);
      job.noteRequest(request, false, reason);
      if (!reason) return server.send(message);
      this.traffic.noteWithheldMessage(url, request.body, reason);
      this.hold(request, url, reason);
    });
  }

  private hold({ method, entries }: AppRequest, url: string, reason: HoldReason): void {
    const operations = operationsOf(entries.filter((entry) => entry.in === "body"));
    this.job.hold({ what: [method, url, ...operations].join(" "), url, reason });
  }
}
