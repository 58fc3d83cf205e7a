import { resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { writeWhole } from "../browser/user-file.js";
import { FINDING_KINDS, type FindingKind } from "../explore/protocol/result.js";
import { explore } from "../explore.js";
import { runJunitOf } from "../report/junit.js";
import { EXIT, ExitWith, stopSignal } from "./exit.js";
import { summaryOf } from "./explore-summary.js";
import { type ExploreFlags, exploreOptionsOf, withExploreFlags } from "./flags/explore-flags.js";
import { clearProgress } from "./terminal.js";

interface OwnFlags extends ExploreFlags {
  out: string;
  replayHar?: boolean;
  readOnly?: boolean;
  disposable?: boolean;
  failOn?: FindingKind[];
  junit?: string;
}

const HELP = `
It adds records through empty forms, and withholds other writes. Run it on a test instance of an app that you own.`;

export function exploreCommand(): Command {
  const command = new Command("explore")
    .description("use a web app as a person would, and map its states, actions and endpoints")
    .argument("<url>", "where to start")
    .requiredOption("--out <dir>", "the folder for report.html, result.json and the other files")
    .option(
      "--fail-on <kind>",
      `status 1 for a finding of this kind; may be repeated: any, ${FINDING_KINDS.join(", ")}`,
      findingKinds,
    )
    .option("--junit <file>", "write the findings as JUnit XML")
    .option("--replay-har", "also write replay.har, with the replies' bodies and with nothing masked")
    .addHelpText("after", HELP)
    .action(run);
  return withExploreFlags(command, 600, (own) =>
    own
      .option("--read-only", "send no write")
      .option("--disposable", "the app will be thrown away: send every write that no word marks as destructive")
      .option("--allow-destructive", "as --disposable, and also delete and remove, last"),
  );
}

async function run(url: string, flags: OwnFlags): Promise<void> {
  const signal = stopSignal();
  const { out, replayHar, readOnly, disposable } = flags;
  const options = { ...(await exploreOptionsOf(flags, signal)), out, replayHar, readOnly, disposable };
  const result = await explore(url, options).finally(clearProgress);

  console.log(summaryOf(result, Boolean(flags.disposable || flags.allowDestructive)).join("\n"));
  console.log(`Report: ${resolve(flags.out, "report.html")}`);
  if (flags.junit) await writeWhole(flags.junit, runJunitOf(result, flags.failOn));
  // The result is written; the status still says that the run was interrupted.
  signal.throwIfAborted();
  const isSignedOut = result.roles.some((role) => role.stopReason === "login-lost" || role.signInUnconfirmed);
  if (isSignedOut || result.findings.some(({ kind }) => flags.failOn?.includes(kind))) throw new ExitWith(EXIT.failed);
}

function findingKinds(text: string, earlier: FindingKind[] = []): FindingKind[] {
  const named = text.split(",").flatMap((name) => {
    const kinds = FINDING_KINDS.filter((kind) => ["any", kind].includes(name.trim()));
    if (kinds.length === 0) throw new InvalidArgumentError(`Expected any, or one of ${FINDING_KINDS.join(", ")}.`);
    return kinds;
  });
  return [...earlier, ...named];
}
