import { PagedeltaError } from "../index.js";
import { newUnique, UNIQUE } from "../model/unique.js";
import { shorten } from "../model/words.js";
import { quote } from "../snapshot/style.js";
import { withOneNotice } from "../snapshot/text/line-text.js";
import { costOf } from "../snapshot/text/pager.js";
import { Call, type RunOptions, type SessionParts } from "./call.js";
import type { CommandData, Failure, SessionCommand } from "./command.js";
import { Metrics } from "./metrics.js";
import { News } from "./news.js";
import { ReplyBudget } from "./reply-budget.js";
import { Routes } from "./routes.js";
import type { SessionSettings } from "./settings.js";
import type { SharedBrowser } from "./shared-browser.js";
import { Tabs } from "./tabs.js";

/** An error may quote whatever a script threw. */
const MESSAGE_LENGTH = 2000;
/** The most that the news, or an error, may take of a reply. */
const SIDE_SHARE = 0.25;

/** A command's result. All its texts together keep to the budget. */
export interface Reply<Data> {
  /** Whole, and absent if the command threw. */
  data?: Data;
  /** The data as text. As JSON it has the news and the error in it too. */
  body: string;
  news: string[];
  error?: Failure;
  /** What changed while the command failed, as text. */
  meanwhile?: string;
  /** The stack of an error that was not expected. */
  stack?: string;
}

interface DeliveryOptions<Data> extends RunOptions {
  /** Hands the reply to the caller. If it throws, or the call is cancelled, the next reply tells it all again. */
  deliver?(reply: Reply<Data>): Promise<void>;
  /** What stands for the data in JSON, if not all of it with the news and the error. */
  json?(data: Data): object;
}

/** A browser context with its tabs, a fence, secrets and a reply budget, on which one caller runs commands. */
export class Session implements SessionParts {
  readonly tabs: Tabs;
  readonly budget: ReplyBudget;
  readonly routes: Routes;
  readonly metrics = new Metrics();
  unique = newUnique();
  private readonly news = new News();

  constructor(
    readonly settings: SessionSettings,
    readonly browser: SharedBrowser,
  ) {
    this.tabs = new Tabs(settings, browser, this.news, this.metrics);
    this.routes = new Routes(settings.fence);
    this.budget = new ReplyBudget(settings.maxTokens);
  }

  /** Commands on one tab run in the order in which they were given. It rejects only if the reply is not delivered. */
  async run<Input, Data extends object>(
    command: SessionCommand<Input, Data>,
    input: Input,
    options: DeliveryOptions<Data>,
  ): Promise<Reply<Data>> {
    const call = new Call(this, options, command.passive);
    let news: string[] = [];
    try {
      const result = await this.start(command, input, call).then(
        (data) => ({ data, error: data.error }),
        (error: unknown) => this.failureOf(error, call),
      );
      call.signal.throwIfAborted();
      news = await this.news.take(this.budget.tokens * SIDE_SHARE);
      const reply = this.replyOf(command, { ...result, news }, options);
      call.signal.throwIfAborted();
      await options.deliver?.(reply);
      const { profile = this.settings.profile, saved } = call.usage;
      this.metrics.note(command.name, profile, textOf(reply), saved);
      return reply;
    } catch (error) {
      call.retract();
      this.news.putBack(news);
      throw error;
    } finally {
      call.end();
    }
  }

  close(): Promise<void> {
    return this.tabs.close();
  }

  /** For a session that has its browser to itself. */
  async closeWithBrowser(): Promise<void> {
    await this.close();
    await this.browser.close();
  }

  /** Another command might read half a secret, and its input would pass for the person's. */
  private async start<Input, Data extends object>(
    command: SessionCommand<Input, Data>,
    input: Input,
    call: Call,
  ): Promise<Data & CommandData> {
    if (this.tabs.endHandover && !command.duringHandover)
      throw new PagedeltaError(
        "not-allowed",
        "The person has the browser. Repeat handover with no text to wait for them, or with cancel to take it back.",
      );
    return command.run(this.withUnique(input), call);
  }

  private withUnique<Input>(input: Input): Input {
    const json = JSON.stringify(input ?? null);
    return json.includes(`{{${UNIQUE}}}`) ? JSON.parse(json.replaceAll(`{{${UNIQUE}}}`, this.unique)) : input;
  }

  private replyOf<Data extends object>(
    command: SessionCommand<unknown, Data>,
    result: Omit<Reply<Data & CommandData>, "body">,
    { format, json }: DeliveryOptions<Data>,
  ): Reply<Data> {
    const { budget } = this;
    const { data, news } = result;
    const length = Math.min(MESSAGE_LENGTH, budget.tokens);
    const error = result.error && { ...result.error, message: shorten(result.error.message, length) };
    const text = data ? command.text(data, this.settings.advice) : "";
    const since = data?.meanwhile && withOneNotice([text, `Meanwhile: ${data.meanwhile.text}`])[1];
    const left = budget.tokens - costOf([...news, error?.message ?? "", ""].join("\n"));
    if (format === "json" && !json) {
      const all = { ...data, error, news: news.length > 0 ? news : undefined };
      const allText = [text, since].filter(Boolean).join("\n");
      const body = budget.cutJson(all, budget.tokens, allText, ["error", "error.message", "news"]);
      return { ...result, error, body };
    }
    if (format === "json" && json && data)
      return { ...result, error, body: budget.cutJson(json(data), left, text, []) };
    const meanwhile = since && budget.cut(since, text === "" ? left : left / 2);
    return { ...result, error, meanwhile, body: budget.cut(text, left - (meanwhile ? costOf(`${meanwhile}\n`) : 0)) };
  }

  private failureOf(error: unknown, { held }: Call): Pick<Reply<never>, "error" | "stack"> {
    const { advice } = this.settings;
    if (error instanceof PagedeltaError) {
      const wayOut = error.code === "unresponsive" ? ` If the tab stays stuck, ${advice.closeTab}.` : "";
      return { error: { code: error.code, message: error.message + wayOut } };
    }
    if (held?.page.isClosed()) {
      const message = `Tab ${held.id} went away before the call ended. Use another, or ${advice.open}.`;
      return { error: { code: "closed", message } };
    }
    const [summary = ""] = this.tabs.mask(String(error instanceof Error ? error.message : error)).split("\n");
    const message = `The call failed unexpectedly: ${quote(summary)}. ${advice.askForChanges} to see where the page stands.`;
    return { error: { code: "unexpected", message }, stack: this.tabs.mask(String((error as Error).stack ?? error)) };
  }
}

/** All of a reply, in the order in which it is read. */
export const textOf = ({ news, body, error, meanwhile }: Omit<Reply<unknown>, "data">): string =>
  [...news, body, error?.message, meanwhile].filter(Boolean).join("\n");
