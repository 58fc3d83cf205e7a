import { Command, Option } from "commander";
import { ACTIONS, type Outcome, observe, PagedeltaError, type PlanningProfile, type Reading, urlOf } from "../index.js";
import { type BrowserFlags, withBrowserFlags, withPage } from "./browser-flags.js";
import { coloured, wantsColour } from "./colour.js";
import { collected, profileOption, wholeNumber } from "./flag-values.js";
import { parseStep } from "./steps.js";

interface ReadFlags extends BrowserFlags {
  do?: string[];
  profile: PlanningProfile;
  filter: "all" | "interactive";
  scope?: string;
  urls?: boolean;
  maxTokens?: number;
  cursor?: string;
  json?: boolean;
  dialogs?: "accept" | "dismiss";
  settle: "cause" | "quiet";
  maxWait?: number;
  timeout?: number;
}

/** What `--json` prints. After a failure it holds all that was done before. */
interface Transcript {
  reading?: Reading;
  outcomes: Outcome[];
  error?: { code: string; message: string };
}

const HELP = `
Steps:
  A step is an action, then a label, a ref or visible words, then a value. The actions are
  ${ACTIONS.join(", ")}.
  After the target may come: at X,Y   via X,Y   hold MS   with Control+Shift

Examples:
  pagedelta read example.org
  pagedelta read localhost:3000 --do 'click "Menu"'
  pagedelta read ./login.html --do 'fill "Email" me@example.org' --do 'press Enter'`;

export function readCommand(): Command {
  const command = new Command("read")
    .description("print a compact reading of a page, then only what each step changes")
    .argument("<url>", "a URL, a host such as localhost:3000, or the path of a file")
    .option("--do <step>", `act on the page, like 'click "Sign in"'; may be repeated`, collected)
    .addOption(profileOption())
    .addOption(new Option("--filter <kind>", "what to read").choices(["all", "interactive"]).default("all"))
    .option("--scope <part>", "read only inside a CSS selector or a ref")
    .option("--urls", "show link targets")
    .option("--max-tokens <n>", "cut the reading at about this many tokens", wholeNumber)
    .option("--cursor <cursor>", "continue a reading that was cut")
    .option("--json", "print one JSON object: { reading, outcomes }")
    .addOption(
      new Option("--dialogs <answer>", "answer every dialog so; otherwise a confirm is dismissed").choices([
        "accept",
        "dismiss",
      ]),
    )
    .addOption(
      new Option("--settle <mode>", "wait for what a step caused, or for quiet")
        .choices(["cause", "quiet"])
        .default("cause"),
    )
    .option("--max-wait <ms>", "the longest wait after a step (default: 3000)", wholeNumber)
    .option("--timeout <ms>", "how long the page may fail to respond (default: 10000)", wholeNumber)
    .addHelpText("after", HELP)
    .action(read);
  return withBrowserFlags(command);
}

async function read(address: string, flags: ReadFlags): Promise<void> {
  const transcript: Transcript = { outcomes: [] };
  const print = (text: string): void => {
    if (!flags.json) console.log(wantsColour(process.stdout) ? coloured(text) : text);
  };
  try {
    const url = urlOf(address);
    const steps = (flags.do ?? []).map(parseStep);
    const { profile, dialogs, settle, maxWait, timeout, filter, scope, urls, maxTokens, cursor } = flags;
    await withPage(flags, async (page) => {
      const observer = await observe(page, { planningProfile: profile, dialogs, settle, maxWait, timeout });
      await observer.goto(url);
      transcript.reading = await observer.read({ filter, scope, urls, maxTokens, cursor });
      print(transcript.reading.text);
      for (const step of steps) {
        const outcome = await observer.act(step);
        transcript.outcomes.push(outcome);
        print(`\n${outcome.text}`);
      }
    });
  } catch (error) {
    if (error instanceof PagedeltaError) transcript.error = { code: error.code, message: error.message };
    throw error;
  } finally {
    if (flags.json) console.log(JSON.stringify(transcript, null, 2));
  }
}
