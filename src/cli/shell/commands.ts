// The commands for an open browser. The background process and the command itself parse them alike.

import { Argument, type Command, Option, type OptionValues } from "commander";
import { z } from "zod";
import { flow } from "../../flow/command.js";
import { handover } from "../../flow/handover/command.js";
import { type ActionName, PagedeltaError } from "../../index.js";
import type { SessionCommand } from "../../session/command.js";
import { TAB_ACTIONS } from "../../session/commands/tabs.js";
import * as session from "../../session/commands.js";
import { parseViewport } from "../flags/browser-flags.js";
import { collected, idleTimeoutOption, profileOption, setOption, wholeNumber } from "../flags/flag-values.js";
import { withSessionFlags } from "../flags/session-flags.js";
import { withReadFlags } from "../read.js";
import { ACTION_HELP } from "../steps.js";
import { stepOf, withActionFlags, writtenStep } from "./actions.js";
import type { OpenFlags, OtherRequest, RunRequest, ShellRequest } from "./request.js";

const HOUR_S = 3600;

type Dispatch = (request: ShellRequest) => Promise<void> | void;
type Asked = Pick<RunRequest, "command" | "input" | "start">;

/** Gives a command its arguments and flags, and returns the function that makes a request of them. */
type Definition = (command: Command) => (words: string[], flags: OptionValues) => Asked | OtherRequest;

const typedFlags = (command: Command): string[] =>
  Object.keys(command.opts()).filter(
    (name) => command.getOptionValueSource(name) === "cli" && name !== "json" && name !== "tab",
  );

/** Lets a command start the browser. */
function starting(command: Command): (flags: OptionValues) => RunRequest["start"] {
  const own = command.options.map((option) => option.attributeName());
  withSessionFlags(command.addOption(idleTimeoutOption("close the browser after this long without a command", HOUR_S)));
  return (flags) => ({
    flags: flags as OpenFlags,
    typed: typedFlags(command).filter((name) => !own.includes(name)) as (keyof OpenFlags)[],
  });
}

/**
 * For a command whose arguments and flags are named as the fields of its input, which gives their types and choices.
 * `usage` has each with its help. An argument that ends in `...` takes the remaining words.
 * `fixed` is the rest of the input.
 */
const mirror =
  (command: SessionCommand, description: string, usage: Record<string, string> = {}, fixed = {}): Definition =>
  (shell) => {
    shell.description(description);
    for (const [syntax, help] of Object.entries(usage)) {
      const part = syntax.startsWith("--") ? new Option(syntax, help) : new Argument(syntax, help);
      const field = command.input.shape[part instanceof Option ? part.attributeName() : part.name()];
      const type = field instanceof z.ZodOptional ? field.unwrap() : field;
      if (type instanceof z.ZodEnum) part.choices(type.options.map(String));
      if (part instanceof Argument) shell.addArgument(part);
      else shell.addOption(type instanceof z.ZodNumber ? part.argParser(wholeNumber) : part);
    }
    return (words, flags) => {
      const given = shell.registeredArguments.map((one, at) => [
        one.name(),
        one.variadic ? words.slice(at).join(" ") || undefined : words[at],
      ]);
      return { command, input: { ...flags, ...Object.fromEntries(given), ...fixed } };
    };
  };

const withFind = (command: Command): Command =>
  command.option("--find <words>", "print the lines that hold these words or match this /pattern/, and little else");

const withReplyFlags = (command: Command): Command =>
  withFind(command).option("--code", "also print the Playwright code that repeats it");

const action =
  (name: ActionName): Definition =>
  (command) => {
    const [usage, description] = ACTION_HELP[name];
    withActionFlags(
      withReplyFlags(command.description(description).usage(`${usage} [options]`).argument("[words...]")),
      name,
    );
    return (words, { code, find, ...flags }) => {
      const { rawArgs } = command.parent as Command & { rawArgs: string[] };
      const literal = rawArgs.includes("--") ? rawArgs.slice(rawArgs.indexOf("--") + 1) : [];
      return { command: session.interact, input: { ...stepOf(name, words, literal, flags), code, find } };
    };
  };

const READING: Record<string, Definition> = {
  open(command) {
    command
      .description("open a page in a browser that stays, and print its reading")
      .argument("<url>", "a URL, a host such as localhost:3000, or the path of a file");
    const startOf = starting(withFind(command));
    return ([url], flags) => ({ command: session.navigate, input: { url, find: flags.find }, start: startOf(flags) });
  },
  read(command) {
    withReadFlags(command);
    return ([url], flags) => {
      if (url !== undefined) return { kind: "read-once", url, flags: command.opts() };
      const { profile, format, filter, scope, urls, maxTokens, cursor } = flags;
      const input = { filter, scope, urls, maxTokens, cursor };
      const typed = typedFlags(command);
      const other = typed.find((name) => !(name in { ...input, profile, format }));
      const option = command.options.find((one) => one.attributeName() === other);
      if (option) throw new PagedeltaError("bad-input", `${option.long} needs a URL to read.`);
      const planningProfile = typed.includes("profile") ? profile : undefined;
      return { command: session.read, input: { ...input, planningProfile, markdown: format === "markdown" } };
    };
  },
  find: mirror(session.find, "print the lines that hold some words or match a /pattern/", { "<text...>": "" }),
  table(command) {
    command
      .description("print a table, a grid or a list of like cards, as rows under their headers")
      .argument("[words...]", "of its name, its headers or its cells; or its number in the list of tables")
      .addOption(new Option("--csv", "print CSV, which is the default").conflicts("json"))
      .option("--all", "scroll through a list that draws or loads its rows on demand")
      .option("--max-rows <n>", "stop after this many rows (default with --all: 10000)", wholeNumber)
      .option("--urls", "add the addresses of links")
      .option("--out <file>", "save it whole, however long it is");
    return (words, { csv: _, out, ...flags }) => ({
      command: session.table,
      input: { ...flags, words: words.join(" "), path: out },
    });
  },
  changes(command) {
    command
      .description("print what has changed since the last command")
      .option("--wait-for <text>", "first wait for these words or this /pattern/")
      .option("--timeout <ms>", "for --wait-for (default: 10000)", wholeNumber)
      .addOption(profileOption().default(undefined));
    return (_, { profile, ...flags }) => ({ command: session.changes, input: { ...flags, planningProfile: profile } });
  },
  wait(command) {
    command
      .description("like changes, once the page shows some words")
      .argument("<words...>")
      .option("--timeout <ms>", "(default: 10000)", wholeNumber);
    return (words, flags) => ({ command: session.changes, input: { ...flags, waitFor: words.join(" ") } });
  },
  expect: mirror(session.expect, "check that the page shows some words or a /pattern/; a flow keeps the check", {
    "<text...>": "",
    "--absent": "it must not show them",
    "--count <n>": "it must show them this many times",
    "--in <words>": "look only in the row, card, section or dialog with these words",
  }),
  screenshot(command) {
    command
      .description("save a picture of the page")
      .argument("[path]", "by default a new file in this folder")
      .option("--ref <ref>", "only this control")
      .option("--full-page", "all of the page")
      .option("--marks", "draw the refs on it");
    return ([path], flags) => ({
      command: session.screenshot,
      input: { ...flags, path: path ?? "screenshot", numbered: !path },
    });
  },
  back: mirror(session.navigate, "go back in the tab's history", {}, { url: "back" }),
  forward: mirror(session.navigate, "go forward in the tab's history", {}, { url: "forward" }),
  reload: mirror(session.navigate, "load the page again", {}, { url: "reload" }),
  close(command) {
    command.description("end the browser");
    return () => ({ kind: "close" });
  },
};

const ACTING: Record<string, Definition> = {
  ...Object.fromEntries(Object.keys(ACTION_HELP).map((name) => [name, action(name as ActionName)])),
  do(command) {
    withReplyFlags(
      command.description(`take several steps, each like 'fill "Email" me@example.org'`).argument("<steps...>"),
    );
    return (steps, flags) => ({ command: session.interact, input: { ...flags, steps: steps.map(writtenStep) } });
  },
};

const ITEM = { "[action]": "", "[name]": "", "[value]": "" };

const BROWSER: Record<string, Definition> = {
  tabs(command) {
    command
      .description("list tabs, or open, select or close one")
      .addArgument(new Argument("[action]").choices(TAB_ACTIONS))
      .argument("[url-or-tab]");
    return ([action, subject]) => ({
      command: session.tabs,
      input: { action, ...(subject && { [action === "new" ? "url" : "tabId"]: subject }) },
    });
  },
  handover: mirror(handover, "ask the person to do something in the window, and print what they did", {
    "[text...]": "what they are asked; with none, keep waiting",
    "--until <words>": "also end once the page shows these words or this /pattern/",
    "--timeout <ms>": "after this, the request stays open (default: 45000)",
    "--cancel": "take the browser back",
  }),
  logs: mirror(session.logs, "print the page's requests, and its console's errors and warnings", {
    "[kind]": "",
    "--all": "also assets and other messages",
    "--earlier": "also those of the tab's earlier pages",
  }),
  request: mirror(session.request, "print the headers and bodies of a request", {
    "<id>": "its id in logs, or a part of its URL",
  }),
  eval: mirror(session.evaluate, "run JavaScript in the page, and print its value as JSON", { "<code...>": "" }),
  resize(command) {
    command.description("set the viewport's size").argument("<size...>", "such as 390x844");
    return (words) => ({ command: session.resize, input: parseViewport(words.join("x")) });
  },
  login: mirror(session.login, "save the cookies and storage to a file, or load them", {
    "<action>": "",
    "<path>": "",
  }),
  cookies: mirror(session.cookies, "list, set, delete or clear cookies", {
    ...ITEM,
    "--url <url>": "the site; for set, the present one by default",
    "--http-only": "hide it from scripts",
  }),
  storage: mirror(session.storage, "list, set, delete or clear the page's storage", {
    ...ITEM,
    "--area <area>": "(default: local)",
  }),
  route: mirror(session.route, "mock or block requests, list such routes, or remove one or all", {
    "[action]": "",
    "[url]": "a URL or a path; * stands for any characters",
    "--status <n>": "(default: 200)",
    "--body <text>": "the answer",
    "--content-type <type>": "by default told from the body",
  }),
  pdf: mirror(session.pdf, "save the page as a PDF", { "[path]": "" }),
  trace: mirror(session.trace, "start a Playwright trace, or stop and save it", { "<action>": "", "[path]": "" }),
  metrics: mirror(session.metrics, "print the tokens that were sent and saved"),
};

const FLOW: Record<string, Definition> = {
  save(command) {
    command
      .description("write the open browser's steps, with their effects")
      .argument("<file>")
      .addOption(setOption("make this value a parameter"))
      .option("--use <file>", "a flow that runs first, as a sign-in does; may be repeated", collected);
    return ([path], { set, use }) => ({ command: flow, input: { action: "save", path, set, use } });
  },
  undo: mirror(flow, "drop the last recorded step; the page stays as it is", {}, { action: "undo" }),
  start: mirror(flow, "forget the steps so far", {}, { action: "start" }),
  run(command) {
    command
      .description("take a flow's steps in a browser that stays, and print the final outcome")
      .argument("<file>")
      .addOption(setOption("a parameter's value"))
      .option("--base-url <url>", "run it on another host")
      .option("--heal", "accept a control's plain successor");
    const startOf = starting(command);
    return ([path], flags) => ({
      command: flow,
      input: { action: "run", path, set: flags.set, baseUrl: flags.baseUrl, heal: flags.heal },
      start: startOf(flags),
    });
  },
};

const GROUPS = { "Reading:": READING, "Actions:": ACTING, "The browser:": BROWSER };
/** These are about the whole browser. */
const WITHOUT_TAB = ["close", "login", "cookies", "route", "trace", "metrics", ...Object.keys(FLOW)];

/** Adds the commands, or `only` one, to a program. `dispatch` gets what each asks for. */
export function addShellCommands(program: Command, dispatch: Dispatch, only?: string): void {
  for (const [group, definitions] of Object.entries(GROUPS)) {
    program.commandsGroup(group);
    for (const [name, define] of Object.entries(definitions))
      if ((only ?? name) === name) add(program, name, define, dispatch);
  }
  if ((only ?? "flow") !== "flow") return;
  const flows = program
    .commandsGroup("Flows:")
    .command("flow")
    .description("save, run, record, export or import a flow");
  for (const [name, define] of Object.entries(FLOW)) add(flows, name, define, dispatch);
}

function add(parent: Command, name: string, define: Definition, dispatch: Dispatch): void {
  const command = parent.command(name).option("--json", "print one JSON object");
  if (!WITHOUT_TAB.includes(name)) command.option("--tab <id>", "by default the current tab");
  const requestOf = define(command);
  command.action(() => {
    const { json = false, tab, ...flags } = command.opts();
    const asked = requestOf(command.args, flags);
    if ("kind" in asked) return dispatch({ ...asked, json });
    return dispatch({ ...asked, kind: "run", name, input: { ...(tab && { tabId: tab }), ...asked.input }, json });
  });
}
