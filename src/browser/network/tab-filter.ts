import type { CDPSession, Frame, Page } from "playwright-core";
import { unlessGone } from "../frames/gone.js";
import { frameIdsOf } from "../frames/world.js";
import { within } from "../time-limit.js";

/** A process that is stuck must not hold up the requests of the others. */
const PROCESS_PATIENCE_MS = 2000;
const FRAMES_REMEMBERED = 10_000;

/** Whether a frame belongs to one of our tabs, or to a pop-up of theirs. */
export class TabFilter {
  private readonly pages = new Set<Page>();
  private readonly known = new Map<string, boolean>();
  /** A tab has the id of its main frame. */
  private readonly tabs = new Set<string>();

  /** `everyTab`: the browser is ours alone. */
  constructor(
    private readonly browser: CDPSession,
    private readonly everyTab: boolean,
  ) {}

  async include(page: Page): Promise<void> {
    if (this.everyTab) return;
    const own = await page.context().newCDPSession(page);
    own.on("Page.frameAttached", ({ frameId }) => this.remember(frameId, true));
    const [{ targetInfo }] = await Promise.all([own.send("Target.getTargetInfo"), own.send("Page.enable")]);
    this.tabs.add(targetInfo.targetId);
    this.pages.add(page);
    page.on("close", () => this.pages.delete(page));
    this.known.clear();
  }

  async has(frameId: string): Promise<boolean> {
    if (this.everyTab || this.tabs.has(frameId)) return true;
    const known = this.known.get(frameId);
    if (known !== undefined) return known;
    const target = await targetOf(this.browser, frameId);
    if (target?.type === "page") return this.tabs.has(target.openerId ?? "");
    // A frame with a process of its own answers nothing while its document is awaited, so its parent is asked about.
    const isOurs = await (target?.parentFrameId ? this.has(target.parentFrameId) : this.search(frameId));
    this.remember(frameId, isOurs);
    return isOurs;
  }

  /** No event tells of a frame that was there before, or that is inside a frame of another process. */
  private async search(frameId: string): Promise<boolean> {
    const holds = async (frame: Frame): Promise<boolean> => {
      const session = await frame.page().context().newCDPSession(frame);
      return (await frameIdsOf(session).finally(() => unlessGone(session.detach()))).includes(frameId);
    };
    const frames = [...this.pages].flatMap((page) => page.frames());
    // Only a frame at the top of a process has a session. One that does not answer may hold the frame.
    const asked = frames.map((frame) => holds(frame).catch(() => false));
    const answers = await Promise.all(asked.map((answer) => within(PROCESS_PATIENCE_MS, answer)));
    return answers.some((answer) => answer !== false);
  }

  private remember(frameId: string, isOurs: boolean): void {
    if (this.known.size >= FRAMES_REMEMBERED) this.known.clear();
    this.known.set(frameId, isOurs);
  }
}

/** Only a tab, and a frame with a process of its own, is a target. */
export async function targetOf(
  browser: CDPSession,
  frameId: string,
): Promise<{ type: string; url: string; openerId?: string; parentFrameId?: string } | undefined> {
  return (await unlessOver(browser.send("Target.getTargetInfo", { targetId: frameId })))?.targetInfo;
}

/** A paused request, or its tab, may be gone by the time that it is answered. */
export function unlessOver<T>(sent: Promise<T>): Promise<T | undefined> {
  return unlessGone(sent).catch((error: unknown) => {
    if (/Invalid InterceptionId|No target with given id|Invalid state for/.test(String(error))) return undefined;
    throw error;
  });
}
