import { Command } from "commander";
import { changeLines } from "../compare/text.js";
import { compareRuns } from "../compare.js";
import { ENDINGS } from "../explore/report/wording.js";
import { diffResults, readResult } from "../explore.js";
import { count } from "../snapshot/style.js";
import { EXIT, ExitWith } from "./exit.js";
import { ignoreOption } from "./flags/flag-values.js";
import { printable } from "./terminal.js";

export function diffCommand(): Command {
  return new Command("diff")
    .description("tell what differs between two explorations; the status is 1 if anything does")
    .argument("<old>", "a run's folder, or its result.json")
    .argument("<new>")
    .addOption(ignoreOption())
    .option("--json", "print one JSON object")
    .action(run);
}

async function run(
  oldPath: string,
  newPath: string,
  { json, ignore }: { json?: boolean; ignore?: string[] },
): Promise<void> {
  const [before, after] = [await readResult(oldPath), await readResult(newPath)];
  const { same: hasSameMap, ...parts } = diffResults(before, after);
  const { changes = [], compared } = (await compareRuns(oldPath, newPath, { ignore })) ?? {};
  const same = hasSameMap && changes.length === 0;
  const lines = Object.entries(parts).flatMap(([title, { added, removed }]) => {
    const names = [...added.map((one) => `+ ${one}`), ...removed.map((one) => `- ${one}`)];
    return names.length === 0 ? [] : [`${title}: ${added.length} came, ${removed.length} went`, ...names];
  });
  const totals = `${count(after.endpoints.length, "endpoint")} and ${count(after.states.length, "state")}`;
  const told = same ? [`No difference in ${totals}.`] : [...changeLines(changes), ...lines];
  console.log(json ? JSON.stringify({ same, changes, ...parts }) : told.map(printable).join("\n"));
  if (compared === undefined)
    console.error("Only the maps were compared, as a run has no journal with its actions' effects.");
  for (const [path, { stopReason }] of Object.entries({ [oldPath]: before, [newPath]: after }))
    if (stopReason !== "complete")
      console.error(`What ${path} lacks is not told as a difference: it stopped because ${ENDINGS[stopReason]}.`);
  if (!same) throw new ExitWith(EXIT.failed);
}
