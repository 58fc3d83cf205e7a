import { randomUUID } from "node:crypto";
import type { CDPSession, Frame, Page } from "playwright-core";
import { HOOK, UNHOOK } from "../probe/bundles.generated.js";
import { within } from "../time-limit.js";
import { DocumentGone, isGone, unlessGone } from "./gone.js";
import { type Channel, createContext, createWorld, frameIdsOf, type World } from "./world.js";

/** A stuck process must not hold up the others, or `close`. */
const PROCESS_PATIENCE_MS = 1000;

/** A bundle is an expression whose value has a `start` function. */
const startCall = (bundle: string, hookKey: string): string => `${bundle}.start(${JSON.stringify(hookKey)})`;

/** The protocol sessions of one page. Each gets the timer hook, if that is wanted. */
export class Channels {
  readonly hookKey = randomUUID();
  private readonly attached = new Map<Frame, Promise<Channel | undefined>>();
  private readonly sessions = new Set<CDPSession>();

  constructor(
    private readonly page: Page,
    private readonly hooked: boolean,
  ) {}

  async attachMain(prepare: (session: CDPSession) => Promise<unknown>): Promise<Channel> {
    const session = await this.open(this.page);
    const [channel] = await Promise.all([this.setUp(session), prepare(session)]);
    return channel;
  }

  /** For a frame that is the top of a process of its own. */
  async worldOfRemote(frameId: string): Promise<World> {
    const frames = this.page.frames().filter((frame) => frame.parentFrame());
    const found = Promise.any(
      frames.map(async (frame) => {
        const channel = await this.attachFrame(frame);
        if (channel?.frameId !== frameId) throw new DocumentGone();
        return channel;
      }),
    );
    const channel = await found.catch(({ errors }: AggregateError) => {
      throw errors.find((error) => !isGone(error)) ?? new DocumentGone();
    });
    return createWorld(channel, frameId);
  }

  /** Detaching also ends the hook's injection into new documents. */
  async close(responsive: boolean): Promise<void> {
    const closing = [...this.sessions].map(async (session) => {
      if (this.hooked && responsive) await within(PROCESS_PATIENCE_MS, unlessGone(this.unhook(session)));
      await within(PROCESS_PATIENCE_MS, unlessGone(session.detach()));
    });
    this.sessions.clear();
    await Promise.all(closing);
  }

  private attachFrame(frame: Frame): Promise<Channel | undefined> {
    const attach = async (): Promise<Channel | undefined> => {
      try {
        const session = await this.open(frame);
        session.on("close", () => this.attached.delete(frame));
        return await this.setUp(session);
      } catch (error) {
        // It may get a process of its own with its next document, so it is asked again next time.
        this.attached.delete(frame);
        if (error instanceof Error && /does not have a separate CDP session/.test(error.message)) return undefined;
        throw error;
      }
    };
    const channel = this.attached.get(frame) ?? attach();
    this.attached.set(frame, channel);
    return channel;
  }

  private async open(target: Page | Frame): Promise<CDPSession> {
    const session = await this.page.context().newCDPSession(target);
    this.sessions.add(session);
    session.on("close", () => this.sessions.delete(session));
    return session;
  }

  private async setUp(session: CDPSession): Promise<Channel> {
    const source = startCall(HOOK, this.hookKey);
    const [{ frameTree }] = await Promise.all([
      session.send("Page.getFrameTree"),
      session.send("Page.enable"),
      session.send("DOM.enable"),
      session.send("Performance.enable"),
      this.hooked && session.send("Page.addScriptToEvaluateOnNewDocument", { source, runImmediately: true }),
    ]);
    return { session, frameId: frameTree.frame.id };
  }

  private async unhook(session: CDPSession): Promise<void> {
    const unhookFrame = async (frameId: string): Promise<void> => {
      const contextId = await createContext(session, frameId);
      await session.send("Runtime.evaluate", { expression: startCall(UNHOOK, this.hookKey), contextId });
    };
    await Promise.all((await frameIdsOf(session)).map((frameId) => unlessGone(unhookFrame(frameId))));
  }
}
