// Compares two stored runs. Neither can be asked again, so only what both runs did is compared, and once.
import { withoutNumbers } from "../effect/marks.js";
import { describeStep } from "../explore/graph/labels.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import type { StoredRun } from "../explore/store/stored-run.js";
import { ChangeCauses } from "./causes.js";
import { changeOf, worstFirst } from "./change.js";
import type { Change } from "./format.js";
import { Mount } from "./mount.js";
import { samplesOf } from "./own-writes.js";
import { ActionJudge, apartFromOwnRecords, type Suspect } from "./suspects.js";

/** The same for one action in two runs, whose keys and samples differ. */
function identityOf({ role, task }: ObservedAction, mount: Mount): string {
  const steps = [...task.route.steps, ...task.task.steps].map((step) => `${describeStep(step)} ${step.control?.ref}`);
  return `${role} ${task.destination ? mount.local(task.destination) : [mount.local(task.route.url), ...steps]}`;
}

export function changesBetween(
  old: StoredRun,
  now: StoredRun,
  ignore: string[],
): { changes: Change[]; compared: number } {
  const [from, to] = Mount.pair(old.startUrl, now.startUrl);
  const judge = new ActionJudge([old.startedAt, now.startedAt], ignore);
  const counterparts = new Map(now.observed.map((action) => [identityOf(action, to), action]));
  const pairs = old.observed.flatMap((action) => {
    const other = counterparts.get(identityOf(action, from));
    // A run's own trouble in reaching a control says nothing of the app.
    return other && other.looks.length > 0 && action.looks.length > 0 ? [[action, other] as const] : [];
  });
  const suspects = pairs.map(([action, other]): Suspect => {
    const [before, after] = [from.neutral(action), to.neutral(other)];
    const found = apartFromOwnRecords(judge.contrast(action, before, after), action, before, after);
    // Each run types samples of its own.
    const isSample = ({ before: was = "", after: is = "" }: (typeof found)[number]): boolean =>
      samplesOf([was, is]).length > 0 && withoutNumbers(was) === withoutNumbers(is);
    return { action, from, found: found.filter((one) => !isSample(one)) };
  });
  const causes = new ChangeCauses<undefined>();
  causes.count(suspects);
  for (const suspect of suspects)
    for (const [group, found] of causes.groupsOf(suspect, causes.unexplained(suspect, suspect.found)))
      causes.add(group, suspect, found);
  const changes = worstFirst(causes.all.map((cause) => changeOf(cause, new URL(to.origin).host)));
  return { changes: changes.map((change, index) => ({ id: `c${index + 1}`, ...change })), compared: pairs.length };
}
