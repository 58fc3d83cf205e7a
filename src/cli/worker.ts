import { Command, Option } from "commander";
import { work } from "../explore.js";
import { stopSignal } from "./exit.js";
import { concurrencyOption } from "./flags/flag-values.js";

interface WorkerFlags {
  redis: string;
  concurrency?: number;
  headed?: boolean;
  cdp?: string;
}

export function workerCommand(): Command {
  return new Command("worker")
    .description("do the tasks of every `explore --redis`, until stopped")
    .addOption(new Option("--redis <url>", "the Redis server").env("PAGEDELTA_REDIS").makeOptionMandatory())
    .addOption(concurrencyOption("(default: 1)"))
    .optionsGroup("Browser options:")
    .option("--headed", "show the browser's window")
    .option("--cdp <url>", "use a running browser; it stays open")
    .addHelpText("after", "\nLogins, the viewport, the locale and the safety rules come from the coordinator.")
    .action(run);
}

async function run({ redis, concurrency, headed, cdp }: WorkerFlags): Promise<void> {
  const signal = stopSignal();
  await work(redis, { concurrency, headless: !headed, cdpUrl: cdp, signal, onNotice: console.error });
  // The status says what stopped it.
  signal.throwIfAborted();
}
