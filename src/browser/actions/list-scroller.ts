import type { Refusal } from "../../model/probe.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal, type Probe } from "../probe/probe.js";
import { within } from "../time-limit.js";

/** Most clients give a call up after a minute. */
export const SCROLLING_SECONDS = 40;
/** A page that is not being drawn has no next frame. */
const FRAME_MS = 2000;

/** Moves lists that draw only the rows in sight, or that load more at their end, for as long as one call may take. */
export class ListScroller {
  private readonly deadline = performance.now() + SCROLLING_SECONDS * 1000;

  constructor(protected readonly scanner: PageScanner) {}

  get isOutOfTime(): boolean {
    return performance.now() > this.deadline;
  }

  /** Returns once the list has heard of the scroll, which takes a frame. A busy machine draws that late. */
  async move<T>(frame: FrameReader, scroll: (probe: Probe) => Promise<T | Refusal>): Promise<T | undefined> {
    const place = await this.scanner.ask(frame, scroll);
    if (isRefusal(place)) return undefined;
    await this.scanner.ask(frame, (probe) => within(FRAME_MS, probe.call("activityAfterFrame", 0, false)));
    return place;
  }
}
