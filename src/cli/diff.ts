import { Command } from "commander";
import { ENDINGS } from "../explore/report/wording.js";
import { diffResults, readResult } from "../explore.js";
import { count } from "../snapshot/style.js";
import { EXIT, ExitWith } from "./exit.js";
import { printable } from "./terminal.js";

export function diffCommand(): Command {
  return new Command("diff")
    .description("list what came and went between two explorations; the status is 1 if anything did")
    .argument("<old>", "a run's folder, or its result.json")
    .argument("<new>")
    .option("--json", "print one JSON object")
    .action(run);
}

async function run(oldPath: string, newPath: string, { json }: { json?: boolean }): Promise<void> {
  const [before, after] = [await readResult(oldPath), await readResult(newPath)];
  const diff = diffResults(before, after);
  const { same, ...parts } = diff;
  const lines = Object.entries(parts).flatMap(([title, { added, removed }]) => {
    const changes = [...added.map((one) => `+ ${one}`), ...removed.map((one) => `- ${one}`)];
    return changes.length === 0
      ? []
      : [`${title}: ${added.length} came, ${removed.length} went`, ...changes.map(printable)];
  });
  const totals = `${count(after.endpoints.length, "endpoint")} and ${count(after.states.length, "state")}`;
  console.log(json ? JSON.stringify(diff) : same ? `No difference in ${totals}.` : lines.join("\n"));
  for (const [path, { stopReason }] of Object.entries({ [oldPath]: before, [newPath]: after }))
    if (stopReason !== "complete")
      console.error(`${path} may lack some of them: it stopped because ${ENDINGS[stopReason]}.`);
  if (!same) throw new ExitWith(EXIT.failed);
}
