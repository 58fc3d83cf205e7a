import { Command, CommanderError } from "commander";
import { VERSION } from "../browser/version.js";
import { PagedeltaError } from "../model/errors.js";
import { EXIT, ExitWith, statusOf } from "./exit.js";
import { commandNameIn, type OWN_COMMANDS } from "./shell/address.js";

const LOADERS: Record<(typeof OWN_COMMANDS)[number], () => Promise<Command>> = {
  sessions: async () => (await import("./shell/sessions.js")).sessionsCommand(),
  skill: async () => (await import("./skill.js")).skillCommand(),
  mcp: async () => (await import("./mcp.js")).mcpCommand(),
  explore: async () => (await import("./explore.js")).exploreCommand(),
  compare: async () => (await import("./compare.js")).compareCommand(),
  replay: async () => (await import("./replay.js")).replayCommand(),
  diff: async () => (await import("./diff.js")).diffCommand(),
  worker: async () => (await import("./worker.js")).workerCommand(),
  doctor: async () => (await import("./doctor.js")).doctorCommand(),
};

/** These take their flags from the configuration file too. */
const CONFIGURABLE: (keyof typeof LOADERS)[] = ["replay", "explore", "compare"];

export const configurableCommands = (): Promise<Command[]> => Promise.all(CONFIGURABLE.map((name) => LOADERS[name]()));

let interrupted = false;

/** Runs any command in this process, and gives its exit status. */
export async function runProgram(args: string[]): Promise<number> {
  // While a browser runs, its owner closes it and then exits. With nobody else listening, there is nothing to wait for.
  process.on("SIGINT", () => {
    interrupted = true;
    if (process.listenerCount("SIGINT") === 1) process.exit(EXIT.interrupted);
  });
  const program = new Command("pagedelta")
    .description("Read a page once, then only what changed.")
    .option("--session <name>", "which browser; by default PAGEDELTA_SESSION, or default")
    .version(VERSION)
    .exitOverride();
  // A command starts sooner without the code of the others. Help needs them all.
  const named = Object.entries(LOADERS).filter(([name]) => name === commandNameIn(args));
  if (named.length === 0) {
    const [{ addShellCommands }, { withoutSession }] = await Promise.all([
      import("./shell/commands.js"),
      import("./shell/start.js"),
    ]);
    addShellCommands(program, (request) => withoutSession(request, args));
    const flows = program.commands.find((command) => command.name() === "flow") as Command;
    if (commandNameIn(args) === "flow") (await import("./flow.js")).addFlowCommands(flows);
  }
  program.commandsGroup("Other commands:");
  for (const [, load] of named.length > 0 ? named : Object.entries(LOADERS))
    program.addCommand((await load()).copyInheritedSettings(program));
  const parse = async (): Promise<void> => {
    const configured =
      named.length > 0 && program.commands.find((command) => CONFIGURABLE.some((name) => name === command.name()));
    if (configured) await (await import("./config.js")).configure(configured, configurableCommands);
    await program.parseAsync(args, { from: "user" });
  };
  return parse().then(() => 0, report);
}

function report(error: unknown): number {
  if (interrupted) return EXIT.interrupted;
  if (error instanceof ExitWith) return error.status;
  // Only SIGTERM is left to have aborted a command.
  if (error instanceof Error && error.name === "AbortError") return EXIT.terminated;
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.misused;
  if (process.env.PAGEDELTA_DEBUG) console.error(error);
  if (error instanceof PagedeltaError) {
    console.error(`error: ${error.message}`);
    return statusOf(error);
  }
  const [summary] = String(error instanceof Error ? error.message : error).split("\n");
  console.error(`error: ${summary} (unexpected; set PAGEDELTA_DEBUG=1 for the details)`);
  return EXIT.failed;
}
