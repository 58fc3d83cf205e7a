// The flow of a change: the way to it, and what only the old version does at its end.

import { isWrite } from "../effect/compare-requests.js";
import { withoutEmpties } from "../effect/effect.js";
import { withMadeMarked } from "../effect/made.js";
import { allTexts } from "../effect/marks.js";
import type { ActionLook, ActionObservation } from "../explore/protocol/observed.js";
import type { Effect } from "../model/effect.js";
import { mentions } from "../model/fit.js";
import type { StoredStep } from "../model/step.js";
import { groupBy } from "../snapshot/group-by.js";
import { samplesOf } from "./own-writes.js";
import type { TryResult } from "./retake.js";
import type { ActionContrast } from "./suspects.js";

/** One difference is enough to fail, and each further one is a chance to fail on the old version too. */
const DIFFERENCES_CHECKED = 3;

/** Gives none if no replay could tell the versions apart, as when the new one only sends one more field. */
export function stepsShowing({ old, now, found }: TryResult): StoredStep[] | undefined {
  const index = found[0]?.look ?? 0;
  const own = found.filter(({ look }) => look === index);
  // An action that only the new version has is known only as it went there.
  const { observation, earlier } = old.observation?.looks.length ? old : now;
  const look = observation?.looks[index];
  if (!observation || !look) return undefined;
  const texts = allTexts(look.effect.shows).map((text) => text.replaceAll(" | ", " "));
  const absent = own.flatMap(({ unexpected }) =>
    unexpected && !texts.some((text) => mentions(text, unexpected.text ?? unexpected.label ?? "")) ? unexpected : [],
  );
  const expected = own.filter((one) => one.expected && !one.unexpected).slice(0, DIFFERENCES_CHECKED);
  const failsByItself = own.some(({ subject, isRefusal }) => subject === "failure" || isRefusal);
  if (!failsByItself && expected.length + absent.length === 0) return undefined;

  const isOld = observation === old.observation;
  const before = [...earlier, ...(index > 0 ? [observation] : [])].flatMap(stepsOfWrite);
  const checks = absent
    .slice(0, DIFFERENCES_CHECKED)
    .map((target): StoredStep => ({ action: "expect", target, absent: true }));
  return withMadeMarked([
    ...before,
    ...endingWith(look, { ...joined(expected), ...(!isOld && { errors: undefined }) }),
    ...checks,
  ]);
}

/** Its effect keeps what tells which record the write has made. */
function stepsOfWrite({ looks: [look] }: ActionObservation): StoredStep[] {
  const writes = look?.effect.requests?.filter(isWrite) ?? [];
  // Whether an editor saves and deletes a draft on the way depends on the pace of the steps.
  const last = writes.findLast((write) => samplesOf(write).length > 0);
  const requests = (last ? [last] : writes).map(({ method, url, status }) => ({ method, url, status }));
  return look ? endingWith(look, { requests }) : [];
}

function endingWith({ way, effect: { time, timezone, url, errors } }: ActionLook, expected: Effect): StoredStep[] {
  const effect = withoutEmpties({ time, timezone, errors, ...expected, url: url ?? expected.url, partial: true });
  return way.map((step, index) =>
    index === way.length - 1 ? { ...step, effect } : { effect: { partial: true }, ...step },
  );
}

function joined(found: ActionContrast[]): Effect {
  const effects = [...new Map(found.map(({ expected = {} }) => [JSON.stringify(expected), expected])).values()];
  const all = <K extends "shows" | "hides" | "dialogs" | "tabs" | "downloads">(key: K) =>
    effects.flatMap((effect): unknown[] => effect[key] ?? []) as Effect[K];
  // Several fields of one request are expected in that one request.
  const requests = [
    ...groupBy(
      effects.flatMap((effect) => effect.requests ?? []),
      ({ method, url }) => `${method} ${url}`,
    ).values(),
  ].flatMap(([first, ...rest]) => {
    const fields = [first, ...rest].flatMap((request) => Object.entries(request?.sent ?? {}));
    return first ? { ...first, sent: fields.length > 0 ? Object.fromEntries(fields) : undefined } : [];
  });
  return {
    url: effects.find(({ url }) => url)?.url,
    requests,
    works: effects.some(({ works }) => works) || undefined,
    shows: all("shows"),
    hides: all("hides"),
    dialogs: all("dialogs"),
    tabs: all("tabs"),
    downloads: all("downloads"),
  };
}
