import { isIP } from "node:net";
import { Redis } from "ioredis";
import { PagedeltaError } from "../../index.js";

const RECONNECT_MS = 500;
/** Answers that no waiting will change. */
const REFUSED = /^(?:WRONGPASS|NOAUTH|NOPERM|DENIED)|^ERR (?:AUTH|invalid password|DB index)/;

/** A connection to Redis that outlasts its absences, and tells of them. No message shows more of the URL than its host. */
export class RedisConnection {
  readonly redis: Redis;
  readonly address: string;
  private readonly refusal = new AbortController();
  private isMissed = false;
  private isClosed = false;

  constructor(typed: string, onNotice: ((notice: string) => void) | undefined) {
    const url = redisUrlOf(typed);
    this.address = `${url.hostname}:${url.port || 6379}`;
    // BullMQ's own connections are copies of this one, and it cannot close one that has never been up.
    const retryStrategy = (): number | null => (this.isClosed ? null : RECONNECT_MS);
    // A host that serves many names picks its certificate by this one. RFC 6066 allows no address there.
    const isNamed = url.protocol === "rediss:" && !isIP(url.hostname.replace(/^\[|\]$/g, ""));
    const tls = isNamed ? { tls: { servername: url.hostname } } : {};
    // The check sends INFO, which not every user may run. A command that fails while Redis loads is tried again anyway.
    this.redis = new Redis(url.href, { maxRetriesPerRequest: null, retryStrategy, enableReadyCheck: false, ...tls });
    this.redis.on("error", (error: NodeJS.ErrnoException) => {
      if (this.isRefusal(error) || this.isMissed || this.isClosed) return;
      this.isMissed = true;
      onNotice?.(`Redis at ${this.address} does not answer${error.code ? ` (${error.code})` : ""}. Waiting for it.`);
    });
    this.redis.on("ready", () => {
      if (this.isMissed) onNotice?.(`Redis at ${this.address} answers. Going on.`);
      this.isMissed = false;
    });
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  /** Aborted, with the error to show, once Redis has refused the login. */
  get refused(): AbortSignal {
    return this.refusal.signal;
  }

  /** For the error of a command. Any other than a refusal passes, as with a Redis that is still loading its data. */
  isRefusal({ message }: Error): boolean {
    if (!REFUSED.test(message)) return false;
    const advice = "Check the URL: redis://USER:PASSWORD@HOST:PORT/DATABASE";
    const word = message.startsWith("ERR DB") ? "no such database" : message.split(" ")[0];
    this.refusal.abort(
      new PagedeltaError("not-allowed", `Redis at ${this.address} refuses this client (${word}). ${advice}.`),
    );
    return true;
  }

  close(): void {
    this.isClosed = true;
    this.redis.disconnect();
  }
}

function redisUrlOf(typed: string): URL {
  const text = /^\w+:\/\//.test(typed) ? typed : `redis://${/^\d+$/.test(typed) ? "localhost:" : ""}${typed}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A bare / ? or # in a password makes its first part the port, and the rest a path.
  const isWhole = url && /^\/?\d*$/.test(url.pathname) && !`${url.search}${url.hash}`.includes("@");
  if (isWhole && /^rediss?:$/.test(url.protocol) && url.hostname && !/%(?![\da-f]{2})/i.test(text)) return url;
  const form = "redis://localhost:6379 or rediss://USER:PASSWORD@HOST:PORT/0, with the password percent-encoded";
  throw new PagedeltaError("bad-input", `The Redis URL cannot be read. Write it like ${form}.`);
}
