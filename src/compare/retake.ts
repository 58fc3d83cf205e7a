// Takes one suspect again on both versions, as often as it is asked to.
import type { ActionObservation, ObservedAction, PictureRequest } from "../explore/protocol/observed.js";
import type { ActionContrast, ActionJudge, Suspect } from "./suspects.js";
import { type AppVersion, type Attempt, allEnded, LiveVersion, type Retry } from "./version.js";

const BOXES = 6;

/** What one try gave on each side. */
export interface TryResult {
  role: string;
  old: Attempt;
  now: Attempt;
  found: ActionContrast[];
}

export class Retake {
  private readonly retry: Retry;

  /** `after` are the writes to send before each try. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly judge: ActionJudge,
    private readonly suspect: Suspect,
    after: ObservedAction[],
  ) {
    const { action, from } = suspect;
    // A stored action can be compared only if it is taken in the same way.
    const byClick = old instanceof LiveVersion || action.isInput;
    this.retry = { action, from, after, byClick, isNewVisitor: false };
  }

  /** The first try, which also finds how to take the action from then on. */
  async begin(signal: AbortSignal, pictured?: ActionContrast[]): Promise<TryResult> {
    const { old, retry } = this;
    let first = await this.take(signal, pictured);
    if (!(old instanceof LiveVersion)) return first;
    // The link to a page may be gone from where it was, as a message's is.
    if (!retry.action.isInput && !this.wasTaken(first)) {
      retry.byClick = false;
      first = await this.take(signal, pictured);
    }
    // The control's row may have had other words then. From now on, both versions seek the one that the old has just used.
    if (retry.from === old.mount) retry.target = first.old.observation?.looks[0]?.way.at(-1)?.target;
    return first;
  }

  /** Whether the version that planned the action could take it. */
  wasTaken({ old, now }: TryResult): boolean {
    const { observation } = this.suspect.from === this.old.mount ? old : now;
    return observation !== undefined && observation.looks.length > 0;
  }

  /** A try that pictures some differences also gives their flow, and so is taken as a flow would be: by a new visitor. */
  async take(signal: AbortSignal, pictured?: ActionContrast[]): Promise<TryResult> {
    const { judge } = this;
    const { action, from } = this.suspect;
    const retry = { ...this.retry, isNewVisitor: pictured !== undefined };
    const [old, now] = (await allEnded([
      this.old.attempt({ ...retry, picture: pictured && pictureOf(pictured, "before") }, signal),
      this.now.attempt({ ...retry, picture: pictured && pictureOf(pictured, "after") }, signal),
    ])) as [Attempt, Attempt];
    const before: ActionObservation | "new" | undefined = from === this.old.mount ? old.observation : "new";
    const found = before && now.observation ? judge.contrast(action, before, now.observation) : [];
    // What fails on the old version too has not broken.
    const known = before === "new" && old.observation ? judge.contrast(action, "new", old.observation) : [];
    const fresh = found.filter(({ key }) => !known.some((one) => one.key === key));
    return { role: action.role, old, now, found: fresh };
  }
}

function pictureOf(found: ActionContrast[], side: "before" | "after"): PictureRequest {
  const look = found[0]?.look ?? 0;
  const words = (key: "before" | "after" | "near"): string[] =>
    [...new Set(found.flatMap((one) => (one.look === look && one.outline?.[key]) || []))].slice(0, BOXES);
  return { look, outline: words(side), near: words("near") };
}
