import { isDeepStrictEqual } from "node:util";
import { Command, CommanderError } from "commander";
import { parse as parseInput } from "../../browser/options.js";
import { within } from "../../browser/time-limit.js";
import { recording } from "../../flow/command.js";
import { PagedeltaError } from "../../index.js";
import { SerialQueue } from "../../model/serial-queue.js";
import { listOf } from "../../session/commands/tabs.js";
import { Session } from "../../session/session.js";
import { SharedBrowser } from "../../session/shared-browser.js";
import { settingsOf } from "../flags/session-flags.js";
import { commandNameIn } from "./address.js";
import { answerOf, closedAnswer, failureAnswer } from "./answer.js";
import { addShellCommands } from "./commands.js";
import type { CommandAnswer, CommandMessage, Declined, StatusAnswer, StatusMessage } from "./protocol.js";
import { type OpenFlags, type RunRequest, SHELL_ADVICE, type ShellRequest } from "./request.js";

/** The command that started this process sends its `open` at once. */
const FIRST_COMMAND_MS = 30_000;
/** `close` lets earlier commands finish for this long. It is also the way out of one that hangs. */
const CLOSE_PATIENCE_MS = 5000;

type Deliver = (answer: CommandAnswer | Declined | StatusAnswer) => Promise<void>;

/** Runs the commands of a shell on its one session, which the first `open` starts. */
export class ShellHost {
  private open: { session: Session; flags: OpenFlags } | undefined;
  /** Commands join the session in the order in which they came, also while it is being started. */
  private readonly admission = new SerialQueue();
  private readonly running = new Set<Promise<unknown>>();
  private idle = setTimeout(() => this.stop(undefined), FIRST_COMMAND_MS);

  /** `onEnd` may be called more than once. */
  constructor(private readonly onEnd: (cause: string | undefined, closeBrowser: () => Promise<void>) => void) {}

  async answer(message: CommandMessage | StatusMessage, deliver: Deliver, signal: AbortSignal): Promise<void> {
    if (message === "status")
      return deliver({ pid: process.pid, tabs: this.open ? listOf(this.open.session.tabs) : [] });
    try {
      const request = requestIn(message.args);
      if (!request || request.kind === "read-once") return await deliver("declined");
      if (request.kind === "close") {
        await within(CLOSE_PATIENCE_MS, Promise.allSettled(this.running));
        this.stop(undefined);
        await this.closeBrowser();
        return await deliver(closedAnswer(true, request.json));
      }
      await this.whileBusy(this.run(request, message, deliver, signal));
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      if (!this.open && this.running.size === 0) this.stop(undefined);
      await deliver(failureAnswer(error, message.args.includes("--json")));
    }
  }

  stop(cause: string | undefined): void {
    this.onEnd(cause, () => this.closeBrowser());
  }

  private async closeBrowser(): Promise<void> {
    await this.open?.session.closeWithBrowser();
  }

  private async whileBusy(work: Promise<void>): Promise<void> {
    this.running.add(work);
    clearTimeout(this.idle);
    await work.finally(() => {
      this.running.delete(work);
      if (this.running.size > 0) return;
      const seconds = this.open?.flags.idleTimeout;
      const cause = seconds === undefined ? undefined : `it had no command for ${seconds} s`;
      this.idle = setTimeout(() => this.stop(cause), seconds === undefined ? FIRST_COMMAND_MS : seconds * 1000);
    });
  }

  private async run(
    request: RunRequest & { json: boolean },
    { cwd, colour }: CommandMessage,
    deliver: Deliver,
    signal: AbortSignal,
  ): Promise<void> {
    const { command, name, json, start } = request;
    const input = parseInput(command.input, request.input, name);
    const session = await this.admission.run(() => this.sessionFor(start));
    if (!session) return deliver("declined");
    const style = { json, colour, isValue: command.givesJson };
    await session.run(command, input, {
      ...{ signal, cwd, format: json ? "json" : "text" },
      deliver: (reply) => {
        // With no browser there is nothing to keep, and the next `open` may bring other flags.
        if (start && !session.tabs.hasOpened) this.stop(undefined);
        return deliver(answerOf(reply, style));
      },
    });
  }

  private async sessionFor(start: RunRequest["start"]): Promise<Session | undefined> {
    const { open } = this;
    if (!start) return open?.session;
    if (open) {
      if (start.typed.every((name) => isDeepStrictEqual(start.flags[name], open.flags[name]))) return open.session;
      const advice = "Run `pagedelta close` first, or pass --session NAME for another.";
      throw new PagedeltaError("bad-input", `This session's browser was started with other flags. ${advice}`);
    }
    const settings = await settingsOf(start.flags, SHELL_ADVICE);
    const browser = new SharedBrowser(settings, true, () => this.stop("it crashed or was closed"));
    this.open = { session: recording(new Session(settings, browser)), flags: start.flags };
    return this.open.session;
  }
}

/** Gives nothing for what the command's own process has to deal with, such as `--help` and a wrong flag. */
function requestIn(args: string[]): ShellRequest | undefined {
  const silent = { writeOut: () => {}, writeErr: () => {} };
  const program = new Command().option("--session <name>").exitOverride().configureOutput(silent);
  let request: ShellRequest | undefined;
  const keep = (asked: ShellRequest): void => {
    request = asked;
  };
  addShellCommands(program, keep, commandNameIn(args) ?? "");
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  return request;
}
