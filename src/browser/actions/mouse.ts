import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { AimedPoint, Aiming, Alignment, Miss, Receiver, Through } from "../../model/actor.js";
import { HoverCoverError, PagedeltaError } from "../../model/errors.js";
import type { ControlPiece } from "../../model/line.js";
import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";
import { GONE, type Handle } from "./handle.js";
import { secondClickTest, standInFor } from "./receivers.js";
import type { Aimed } from "./resolve.js";

/** How long a cover may take to fade, or a control to slide into place, before the action is refused. */
const PATIENCE_MS = 600;
const RETRY_MS = 30;
/** First where it is; then scrolled to each place in turn, in case a sticky bar is in the way. */
const ALIGNMENTS: (Alignment | null)[] = [null, "center", "end", "start", "gap"];
/** A page sees at most one move a frame, so these bound how long the pointer takes from one point of a drag to the next. */
export const MOVE_PX = 12;
const MOVES_A_LEG = { least: 2, most: 12 };
const NOT_REACHED: Refusal = { refused: "out-of-reach", reason: "is in a frame that the pointer does not reach" };
const NOT_REVEALED: Refusal = { refused: "out-of-reach", reason: "is hidden, and hovering near it did not show it" };

/** Where a target can be hit: in its own frame, and on the page. */
interface Aim {
  inFrame: AimedPoint;
  onPage: Point;
}

/** A double click whose second press was swallowed, as the first had brought something else under the pointer. */
interface HalfClick {
  aim: Aim;
  receiver: Receiver;
}

interface Press {
  button?: "right";
  hold?: number;
  /** Called as soon as the input has been sent. */
  onSent?: () => void;
}

type AimOptions = Omit<Aiming, "alignment">;

/** A list may draw its rows otherwise for as long as it scrolls, so a control that has just gone may come back. */
async function followPatiently(target: Handle): Promise<boolean> {
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await target.follow();
    } catch (error) {
      if (!(error instanceof PagedeltaError && error.code === "stale-ref") || performance.now() > deadline) throw error;
    }
  }
}

/** Where a control can be hit with no scrolling, if anywhere. This changes nothing, so it may be asked before a step has begun. */
export async function sight(
  scanner: PageScanner,
  { document, node }: ControlPiece,
  at: Point | undefined,
): Promise<AimedPoint | undefined> {
  const frame = scanner.frameOf(document);
  // A frame may have left, and one of another process may be stuck. The step's beginning finds out both.
  if (!frame || frame.runsApart) return undefined;
  const point = await scanner.askUnlessNavigating(frame, (probe) => probe.call("aim", node, { at, alignment: null }));
  return isRefusal(point) ? undefined : point;
}

/** Finds where a target can be hit, and sends the pointer's input there. */
export class Mouse {
  constructor(
    private readonly mouse: Page["mouse"],
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
  ) {}

  moveTo({ x, y }: Point): Promise<void> {
    return this.watchdog.guard(this.mouse.move(x, y));
  }

  /** Moves in a straight line, in small moves. */
  glide(from: Point, to: Point): Promise<void> {
    const moves = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / MOVE_PX);
    const steps = Math.min(Math.max(moves, MOVES_A_LEG.least), MOVES_A_LEG.most);
    return this.watchdog.guard(this.mouse.move(to.x, to.y, { steps }));
  }

  wheel(x: number, y: number): Promise<void> {
    return this.watchdog.guard(this.mouse.wheel(x, y));
  }

  /** Leaves the pointer and its button as they are. */
  hold(ms: number | undefined): Promise<void> {
    return this.watchdog.pause(ms);
  }

  async click(aimed: Aimed, { hold, onSent, ...options }: Press = {}): Promise<void> {
    const { watchdog, mouse } = this;
    await this.pressOn(aimed, async ({ x, y }) => {
      if (hold) {
        await watchdog.guard(mouse.down(options));
        await this.hold(hold).finally(() => watchdog.guard(mouse.up(options)));
      } else await watchdog.guard(mouse.click(x, y, options));
      onSent?.();
    });
  }

  async doubleClick(aimed: Aimed, onSent?: () => void): Promise<void> {
    const { watchdog, mouse } = this;
    const half = await this.pressOn(aimed, async ({ x, y }) => {
      await watchdog.guard(mouse.click(x, y, { clickCount: 2 }));
      onSent?.();
    });
    if (!half || !aimed.target) return;
    const clickAgain = async (): Promise<void> => {
      await watchdog.guard(mouse.down({ clickCount: 2 }));
      await watchdog.guard(mouse.up({ clickCount: 2 }));
      onSent?.();
    };
    try {
      if (!(await this.pressInPlace(aimed.target, half, clickAgain)))
        await this.pressOn({ target: aimed.target }, clickAgain);
    } catch (error) {
      if (!(error instanceof PagedeltaError) || !watchdog.responsive) throw error;
      throw new PagedeltaError(error.code, `${error.message} Only the first click was delivered.`, { cause: error });
    }
  }

  /** Presses, runs `carry` with the button down, and lets go. */
  async withButtonDown(source: Aimed, carry: (start: Point) => Promise<void>): Promise<void> {
    const { watchdog, mouse } = this;
    let start: Point | undefined;
    try {
      await this.pressOn(source, async (point) => {
        await watchdog.guard(mouse.down());
        start = point;
      });
      await carry(start as Point);
    } finally {
      if (start && watchdog.responsive) await watchdog.guard(mouse.up());
    }
  }

  /** Brings a target that is to get keys into sight, or throws what is in the way. */
  reveal(target: Handle): Promise<void> {
    return this.reach(target, async () => {}, { typing: true });
  }

  /** Where on the page a target or a point is, once it has been scrolled to. */
  async pointOf({ target, at }: Aimed, dropping = false): Promise<Point> {
    if (target) return this.reach(target, async (aim) => aim.onPage, { at, dropping });
    await this.assertInViewport([at as Point]);
    return at as Point;
  }

  /** A point of a frame in the viewport of the page, unless something covers it there. */
  async onPage({ owner }: FrameReader, point: Point, mayScroll = false): Promise<Point | Refusal> {
    if (!owner) return point;
    const outer = await this.scanner.ask(owner.frame, (probe) =>
      probe.call("passThrough", owner.node, point, mayScroll),
    );
    return !outer || isRefusal(outer) ? (outer ?? GONE) : this.onPage(owner.frame, outer, mayScroll);
  }

  async assertInViewport(points: Point[]): Promise<void> {
    if (points.length === 0) return;
    const { width, height } = await this.scanner.askPresent((probe) => probe.call("viewport"));
    const outside = points.find(({ x, y }) => x < 0 || y < 0 || x >= width || y >= height);
    if (!outside) return;
    throw new PagedeltaError(
      "bad-value",
      `The point ${Math.round(outside.x)},${Math.round(outside.y)} is outside the viewport, which is ${width}x${height} px.`,
    );
  }

  /** Like `moveTo`, but at once. Chromium holds a move back until its next frame, except while the Overlay domain is on. */
  private async jumpTo(point: Point): Promise<void> {
    // A browser or a proxy that refuses this domain only makes the move slower.
    const send = (method: "Overlay.enable" | "Overlay.disable"): void =>
      void this.scanner.ask(this.scanner.main, ({ session }) => session.send(method)).catch(() => {});
    send("Overlay.enable");
    await this.moveTo(point).finally(() => send("Overlay.disable"));
  }

  /** Moves the pointer onto a target, makes sure that it is still that target, and presses with `press`. */
  private async pressOn(aimed: Aimed, press: (point: Point) => Promise<void>): Promise<HalfClick | undefined> {
    const { target, at, sighted } = aimed;
    if (!target) {
      const point = await this.pointOf(aimed);
      await this.moveTo(point);
      return void (await press(point));
    }
    target.assertEnabled();
    let cameWithPointer = false;
    const attempt = async (aim: Aim): Promise<Miss | HalfClick | undefined> => {
      const { inFrame, onPage } = aim;
      const allowed = at ? (): Through => "any" : standInFor(this.scanner, target, inFrame.through);
      const guard = () => target.try((probe, node) => probe.call("guard", node, inFrame, allowed()));
      const guardIfStill = () => target.try((probe, node) => probe.call("guardIfStill", node, inFrame, allowed()));
      const isInSight = inFrame === sighted && !at && !target.frame.owner;
      const early = isInSight ? await this.jumpTo(onPage).then(guardIfStill) : null;
      // A page that reacts to the pointer gets a frame for that, as it does from a person.
      if (!early) await this.moveTo(onPage);
      const state = early ?? (await guard());
      cameWithPointer ||= isRefusal(state) && state.refused === "covered";
      if (isRefusal(state)) return state;
      const miss = await this.untilReleased(target, async (): Promise<Miss | undefined> => {
        // The browser routes input to a frame by its last drawing, which may be from before the scroll.
        if (target.frame.owner && !state.hovered) return NOT_REACHED;
        // Scrolling may have made a virtual list reuse the node for another row.
        if (state.mutated && !(await followPatiently(target))) return GONE;
        if (state.unread) {
          await this.scanner.refresh("check");
          const again = await guard();
          if (isRefusal(again)) return again;
        }
        target.assertEnabled();
        return void (await press(onPage));
      });
      return miss?.firstClick ? { aim, receiver: miss.firstClick } : miss;
    };
    return this.reach<HalfClick | undefined>(target, attempt, { at }, sighted).catch((error: unknown) => {
      const isCovered = error instanceof PagedeltaError && error.code === "covered";
      throw cameWithPointer && isCovered ? new HoverCoverError(error.message) : error;
    });
  }

  /** Presses where the first click went, unless another control is there by now. Tells whether it did. */
  private async pressInPlace(
    target: Handle,
    { aim, receiver }: HalfClick,
    press: () => Promise<void>,
  ): Promise<boolean> {
    const mayTake = secondClickTest(this.scanner, target, receiver);
    await this.scanner.refresh("check");
    const next = await target.ask((probe) => probe.call("guardPoint", aim.inFrame));
    return !(await this.untilReleased(target, async () => (mayTake(next) ? void (await press()) : GONE)));
  }

  /** Ends the guard that has been set on a target, once `work` is over. Gives the miss that either has met. */
  private async untilReleased(target: Handle, work: () => Promise<Miss | undefined>): Promise<Miss | undefined> {
    let miss: Miss | null | undefined;
    const release = async (): Promise<void> => {
      if (this.watchdog.responsive) miss = await target.askAfterwards((probe) => probe.call("release"));
    };
    return (await work().finally(release)) ?? miss ?? undefined;
  }

  /** Scrolls to a target and hit-tests it until `use` succeeds. Throws the last obstacle when patience ends. */
  private async reach<T>(
    target: Handle,
    use: (aim: Aim) => Promise<T | Miss>,
    aiming: AimOptions,
    sighted?: AimedPoint,
  ): Promise<T> {
    for (let attempt = 0, revealed = false, deadline = 0; ; attempt++) {
      // A list may ignore the pointer for a moment after each scroll.
      if (attempt === ALIGNMENTS.length) deadline = performance.now() + PATIENCE_MS;
      // Scrolling would take the row from under the pointer that has just revealed the target, or a control in it.
      const alignment = revealed ? null : attempt === ALIGNMENTS.length ? "center" : (ALIGNMENTS[attempt] ?? null);
      const inFrame =
        (attempt === 0 && sighted) ||
        (await target.try((probe, node) => probe.call("aim", node, { ...aiming, alignment })));
      const aim = await this.aimFrom(target, inFrame, attempt >= ALIGNMENTS.indexOf("gap"));
      const result: T | Miss = isRefusal(aim) ? aim : await use(aim);
      if (!isRefusal(result)) return result;
      if (result.refused === "bad-value" || (attempt > ALIGNMENTS.length && performance.now() > deadline))
        throw target.refusal(result);
      // A style may have hidden it since the last scan, which then gives the plainer refusal.
      if (attempt === 1 && result !== NOT_REVEALED && !aiming.dropping) await followPatiently(target);
      revealed = result === NOT_REVEALED || (result as Miss).isInner === true;
      // A re-render may have put an equal control in its place.
      if (result.refused === "stale-ref" && !(await followPatiently(target))) continue;
      // Scrolling reaches the process of another site a moment later.
      if (attempt >= ALIGNMENTS.length || (attempt > 0 && target.frame.owner)) await sleep(RETRY_MS);
    }
  }

  private async aimFrom(target: Handle, inFrame: AimedPoint | Refusal, seeksGap: boolean): Promise<Aim | Refusal> {
    if (isRefusal(inFrame)) return inFrame;
    const onPage = await this.onPage(target.frame, inFrame, seeksGap);
    if (isRefusal(onPage)) return onPage;
    if (!inFrame.reveals) return { inFrame, onPage };
    await this.moveTo(onPage);
    return NOT_REVEALED;
  }
}
