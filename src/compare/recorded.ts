// Compares the versions on a task that was recorded as a flow.
import { basename } from "node:path";
import { readFlow } from "../flow/format/file.js";
import type { Flow } from "../flow/format/format.js";
import { withUsed } from "../flow/format/use.js";
import { type LibraryReplayOptions, replay } from "../flow/replay/replay.js";
import { PagedeltaError } from "../index.js";
import { quote } from "../snapshot/style.js";
import type { Change } from "./format.js";
import { type AppVersion, LiveVersion } from "./version.js";

export interface RecordedTask {
  path: string;
  flow: Flow;
}

export const readTask = async (path: string): Promise<RecordedTask> => ({
  path,
  flow: await withUsed(await readFlow(path), path),
});

/**
 * A live old version first gives the flow its effects and its noise. Against a stored run, the flow's own effects stand.
 * Gives a change with that flow, if the new version differs from it twice in the same way.
 */
export async function compareRecorded(
  { path, flow: given }: RecordedTask,
  old: AppVersion,
  now: LiveVersion,
  options: LibraryReplayOptions,
): Promise<{ change: Omit<Change, "id">; flow: Flow } | undefined> {
  const on = (version: LiveVersion, flow: Flow, mode?: "update" | "learn") =>
    replay(flow, { ...options, path, mode, baseUrl: version.mount.base, reset: () => version.reset() });
  let flow = given;
  if (old instanceof LiveVersion)
    for (const mode of ["update", "learn"] as const) {
      const { failure, flow: learnt } = await on(old, flow, mode);
      const [difference] = failure?.differences ?? [];
      if (failure)
        throw new PagedeltaError(
          "bad-input",
          `${quote(path)} does not pass on the old version, at step ${failure.step}: ${difference?.actual}`,
        );
      flow = { ...learnt, baseUrl: old.mount.base };
    }
  const first = await on(now, flow);
  const { failures } = first.passed ? first : await on(now, flow);
  const [failure] = failures.filter(({ step }) => first.failures.some((one) => one.step === step));
  const [difference] = failure?.differences ?? [];
  if (!failure || !difference) return undefined;
  const place = {
    role: "flow",
    url: flow.steps[0]?.url ?? "/",
    action: `${basename(path)}, step ${failure.step}: ${failure.text}`,
  };
  const change = {
    kind: failure.wasTaken ? "differs" : "broke",
    summary: `In ${place.action}, it expected ${difference.expected}, but ${difference.actual.replace(/\.$/, "")}.`,
    before: failure.differences.map(({ expected }) => expected),
    after: failure.differences.map(({ actual }) => actual),
    places: [place],
    replayed: old instanceof LiveVersion || undefined,
  } satisfies Omit<Change, "id">;
  return { change, flow };
}
