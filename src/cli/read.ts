// `read`: its flags, and with a URL the run of a browser that lasts for this one command.

import type { Command } from "commander";
import { urlOf } from "../browser/navigation/address.js";
import { parse as parseInput } from "../browser/options.js";
import { untilAborted } from "../browser/time-limit.js";
import { NOT_SETTLED } from "../change/text/outcome-writer.js";
import { ACTIONS, type ErrorCode, type Outcome, PagedeltaError, type Reading, type ReadOptions } from "../index.js";
import type { Failure, SessionCommand } from "../session/command.js";
import { interact, navigate, read } from "../session/commands.js";
import { Session } from "../session/session.js";
import type { Advice, ObserverLimits, SessionSettings } from "../session/settings.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { stopSignal } from "./exit.js";
import { withBrowserFlags } from "./flags/browser-flags.js";
import { choice, collected, profileOption, wholeNumber } from "./flags/flag-values.js";
import { type SessionFlags, settingsOf, withFenceFlags } from "./flags/session-flags.js";
import { writtenStep } from "./shell/actions.js";
import { coloured } from "./terminal.js";
import { wantsColour } from "./wants-colour.js";

export interface ReadFlags extends SessionFlags, ObserverLimits, ReadOptions {
  do?: string[];
  format: "text" | "markdown";
  json?: boolean;
}

/** What `--json` prints. After a failure it holds all that was done before. */
interface Transcript {
  reading?: Reading;
  markdown?: { text: string; nextCursor?: string };
  outcomes: Outcome[];
  news?: string[];
  error?: Failure;
}

const ADVICE: Advice = {
  open: "run the command",
  restarts: false,
  askForChanges: "Run it with --headed",
  tabArgument: "`pagedelta open` the URL, and then --tab",
  closeTab: "try a longer --timeout",
  acceptDialog: "--dialogs accept",
};

const HELP = `
Steps:
  A step is an action, then a label, a ref or visible words, then a value. The actions are
  ${ACTIONS.join(", ")}.
  After the target may come: at X,Y   via X,Y   hold MS   with Control+Shift

Examples:
  pagedelta read example.org
  pagedelta read example.org --format markdown --scope main
  pagedelta read localhost:3000 --do 'click "Menu"'
  pagedelta read ./login.html --do 'fill "Email" me@example.org' --do 'press Enter'`;

export function withReadFlags(command: Command): Command {
  command
    .description("print the reading of the open page; or with a URL, of that page in a browser for just this command")
    .argument("[url]", "a URL, a host such as localhost:3000, or the path of a file")
    .addOption(profileOption())
    .addOption(choice("--filter <kind>", "what to read", "all", "interactive").default("all"))
    .addOption(choice("--format <kind>", "markdown has the content, with no refs", "text", "markdown").default("text"))
    .option("--scope <part>", "read only inside a CSS selector or a ref")
    .option("--urls", "show link targets")
    .option("--max-tokens <n>", "cut the reading at about this many tokens", wholeNumber)
    .option("--cursor <cursor>", "continue a reading that was cut")
    .optionsGroup("With a URL:")
    .option("--do <step>", `act on the page, like 'click "Sign in"'; may be repeated`, collected)
    .addOption(
      choice("--dialogs <answer>", "answer every dialog so; by default a confirm is dismissed", "accept", "dismiss"),
    )
    .addOption(
      choice("--settle <mode>", "wait for what a step caused, or for quiet", "cause", "quiet").default("cause"),
    )
    .option("--max-wait <ms>", "the longest wait after a step (default: 3000)", wholeNumber)
    .option("--timeout <ms>", "how long the page may fail to respond (default: 10000)", wholeNumber)
    .addHelpText("after", HELP);
  return withBrowserFlags(withFenceFlags(command));
}

export async function readOnce(address: string, flags: ReadFlags): Promise<void> {
  const transcript: Transcript = { outcomes: [] };
  try {
    const url = urlOf(address);
    const steps = (flags.do ?? []).map((step) => parseInput(interact.input, writtenStep(step), "--do"));
    const { dialogs, settle, maxWait, timeout, filter, scope, urls, maxTokens, cursor } = flags;
    const markdown = flags.format === "markdown";
    const settings = await settingsOf({ ...flags, maxTokens: undefined }, ADVICE);
    await withSession({ ...settings, observer: { dialogs, settle, maxWait, timeout } }, async (session, signal) => {
      /** Prints the reply after `lead`, if there is one. */
      const run = async <Input, Data extends object>(
        command: SessionCommand<Input, Data>,
        input: Input,
        lead?: string,
      ): Promise<Data> => {
        const { data, body, news, error, stack } = await session.run(command, input, { signal });
        if (error) throw new PagedeltaError(error.code as ErrorCode, error.message, { cause: stack });
        if (news.length > 0) transcript.news = [...(transcript.news ?? []), ...news];
        const text = [...(lead === undefined ? [] : [lead + body]), ...news].join("\n");
        if (text && !flags.json) console.log(wantsColour(process.stdout) && !markdown ? coloured(text) : text);
        return data as Data;
      };
      const { reading: arrived, pending } = await run(navigate, { url });
      const isPage = arrived !== undefined;
      const data = isPage && (await run(read, { filter, scope, urls, maxTokens, cursor, markdown }, ""));
      if (data && "reading" in data) transcript.reading = data.reading;
      else if (data) transcript.markdown = data;
      // It may have been read before it was ready. The warning stays out of what a pipe takes for the page.
      if (pending.length > 0) console.error(`warning: ${NOT_SETTLED} ${pending.join("; ")}`);
      for (const step of steps) transcript.outcomes.push(...(await run(interact, step, "\n")).outcomes);
    });
  } catch (error) {
    if (error instanceof PagedeltaError) transcript.error = { code: error.code, message: error.message };
    throw error;
  } finally {
    if (flags.json) console.log(JSON.stringify(transcript, null, 2));
  }
}

/** Leaves nothing of its own running afterwards, also if it is interrupted. */
async function withSession(
  settings: SessionSettings,
  use: (session: Session, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const session = new Session(settings, new SharedBrowser(settings, true));
  const signal = stopSignal();
  await untilAborted(use(session, signal), signal).finally(() => session.closeWithBrowser());
}
