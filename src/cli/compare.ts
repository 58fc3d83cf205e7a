import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { DEFAULT_SECONDS } from "../compare/options.js";
import { briefOf } from "../compare/text.js";
import { compare } from "../compare.js";
import { PagedeltaError } from "../index.js";
import { quote } from "../snapshot/style.js";
import { EXIT, ExitWith, stopSignal } from "./exit.js";
import { type ExploreFlags, exploreOptionsOf, withExploreFlags } from "./flags/explore-flags.js";
import { collected, ignoreOption } from "./flags/flag-values.js";
import { runReset } from "./reset.js";
import { clearProgress, printable } from "./terminal.js";

interface CompareFlags extends ExploreFlags {
  out?: string;
  reset?: string;
  flow?: string[];
  ignore?: string[];
  accept?: boolean;
  json?: boolean;
}

const HELP = `
Without --reset it sends no write. The status is 0 if nothing differs, 1 if something does, and 2 for an error.

With one running version:
  pagedelta explore localhost:3000 --read-only --out map    # before the edit
  pagedelta compare map localhost:3000                      # after it`;

export function compareCommand(): Command {
  const command = new Command("compare")
    .description("take the same actions on two versions of an app, and tell what behaves differently")
    .argument("<old>", "the old version's address, or the folder of a run of it")
    .argument("<new>", "the new version's address")
    .option("--out <dir>", "the folder for report.html, summary.md and the other files (default: a temporary one)")
    .option("--flow <file>", "also compare this recorded task; may be repeated", collected)
    .addOption(ignoreOption())
    .option("--accept", "make the new version the stored run")
    .option("--json", "print changes.json")
    .addHelpText("after", HELP)
    .action(run);
  return withExploreFlags(command, DEFAULT_SECONDS, (own) =>
    own
      .option("--reset <command>", "puts back the data of the version at PAGEDELTA_URL, so that writes are sent")
      .option("--allow-destructive", "with --reset, also delete and remove, last"),
  );
}

async function run(old: string, url: string, flags: CompareFlags): Promise<void> {
  const signal = stopSignal();
  const { flow: flows, ignore, accept, reset: command } = flags;
  try {
    if (flags.resume && flags.out === undefined)
      throw new PagedeltaError("bad-input", "To resume a comparison, name its folder in --out.");
    const shared = await exploreOptionsOf(flags, signal);
    const out = flags.out ?? (await mkdtemp(join(tmpdir(), "pagedelta-")));
    const reset = command === undefined ? undefined : (address: string) => runReset(command, address, signal);
    const result = await compare(old, url, { ...shared, out, flows, ignore, accept, reset }).finally(clearProgress);
    const closing = signal.aborted
      ? `It was interrupted. To go on, add --resume --out ${quote(out)}.`
      : accept && `The run in ${quote(old)} is now that of the new version.`;
    const lines = [...briefOf(result), ...(closing ? [closing] : []), `Report: ${resolve(out, "report.html")}`];
    console.log(flags.json ? JSON.stringify(result) : lines.map(printable).join("\n"));
    signal.throwIfAborted();
    if (!result.same && !accept) throw new ExitWith(EXIT.failed);
  } catch (error) {
    if (error instanceof ExitWith || signal.aborted) throw error;
    // Status 1 says that the versions differ, so every error has status 2.
    throw new PagedeltaError("bad-input", (error as Error).message, { cause: error });
  }
}
