// Scrolls to words that a list has not drawn yet, because it draws only the rows in sight or loads more at its end.

import { reactionOf } from "../../change/reaction.js";
import type { PaneMove, PanePlace } from "../../model/actor.js";
import type { Snapshot } from "../../model/line.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";
import { ListScroller } from "./list-scroller.js";
import { findWords, fits, type NodePlace, type Words } from "./words.js";

/** A few frames, in which a list draws what it already has. */
const BRIEF_MS = 50;
/** A pane whose lines stay the same for so many views has drawn them all. */
const STILL_VIEWS = 3;

export class WordSeeker extends ListScroller {
  constructor(
    scanner: PageScanner,
    private readonly settler: Settler,
    private readonly words: string,
    private readonly signal: AbortSignal | undefined,
  ) {
    super(scanner);
  }

  /** `among` picks the panes to try. A pane that does not have the words is put back. */
  async seek(among: (panes: NodePlace[]) => Promise<NodePlace[]>): Promise<Words[]> {
    const all = await this.scanner.askAll(async (probe, document) =>
      (await probe.call("panes")).map((node) => ({ document, node })),
    );
    for (const pane of await among(all.flat())) {
      const home = await this.movePane(pane, "nowhere");
      const found =
        (await this.follow(pane, "down")) ?? (home?.top ? await this.follow(pane, "up", home.top) : undefined);
      if (found) return found;
      await this.movePane(pane, home?.top ?? 0);
    }
    return [];
  }

  private async follow(pane: NodePlace, way: "up" | "down", from?: number): Promise<Words[] | undefined> {
    const { scanner, settler } = this;
    if (from !== undefined) await this.movePane(pane, from);
    let seen = scanner.snapshot as Snapshot;
    for (let still = 0; !this.isOutOfTime; ) {
      this.signal?.throwIfAborted();
      const place = await this.movePane(pane, still >= STILL_VIEWS && way === "down" ? "bottom" : way);
      if (!place) return undefined;
      await settler.settleWithin(BRIEF_MS);
      // At its end a feed loads more, and a list that sends requests shows placeholders until they are answered.
      if (place.isAtEnd || settler.hasSentRequest) await settler.settleWithin();
      const now = await settler.snapshot();
      still = now === seen ? still + 1 : 0;
      // A clock makes each snapshot a new one, so at the end their words are compared.
      const hasEnded = place.isAtEnd && !reactionOf(seen, now).any;
      seen = now;
      const found = still > 0 ? [] : (await findWords(scanner, this.words)).filter(fits);
      if (found.length > 0) return found;
      if (hasEnded || (way === "up" && still >= STILL_VIEWS)) return undefined;
    }
    return undefined;
  }

  private async movePane({ document, node }: NodePlace, to: PaneMove): Promise<PanePlace | undefined> {
    const frame = this.scanner.frameOf(document);
    return frame && this.move(frame, (probe) => probe.call("movePane", node, to));
  }
}
