// The flags of every command that has a browser.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ViewportSize } from "playwright-core";
import { RUNNING_BROWSER } from "../../browser/attach/attach.js";
import { type ContextOptions, contextOptions, playwrightOptionsOf } from "../../browser/launch/context-options.js";
import { parse as parseInput } from "../../browser/options.js";
import { PagedeltaError } from "../../model/errors.js";
import { LARGEST_VIEWPORT_PX } from "../../session/settings.js";
import { choice, collected } from "./flag-values.js";

export interface AttachFlags {
  attach?: boolean;
  attachTo?: string;
  cdp?: string;
}

export interface BrowserFlags extends AttachFlags, Omit<ContextOptions, "headers" | "httpCredentials" | "permissions"> {
  headed?: boolean;
  storageState?: string;
  userDataDir?: string;
  header?: string[];
  httpCredentials?: string;
  permission?: string[];
}

export const withAttachFlags = (command: Command): Command =>
  command
    .option("--attach", "use your running Chrome, in a new tab; allow it at chrome://inspect/#remote-debugging")
    .option("--attach-to <browser>", "the same, for one such as edge or chrome-beta, or for a user data folder")
    .addOption(
      new Option("--cdp <url>", "use the running browser at this address; it stays open").conflicts([
        "attach",
        "attachTo",
      ]),
    );

export const cdpUrlOf = ({ attach, attachTo, cdp }: AttachFlags): string | undefined =>
  attach || attachTo !== undefined ? RUNNING_BROWSER + (attachTo?.trim() ?? "") : cdp;

export function withBrowserFlags(command: Command): Command {
  return withAttachFlags(command.optionsGroup("Browser options:").option("--headed", "show the browser's window"))
    .option("--storage-state <file>", "start with the cookies and storage that Playwright saved")
    .option("--user-data-dir <dir>", "the folder of a browser profile that lasts")
    .option("--permission <name>", "grant it, such as notifications; may be repeated", collected)
    .optionsGroup("Network options:")
    .option("--proxy <url>", "for every request, also to the loopback")
    .option("--insecure", "accept any certificate")
    .option(
      "--header <header>",
      "such as 'X-Team: red', for the first origin and allowed ones; may be repeated",
      collected,
    )
    .addOption(new Option("--http-credentials <user:password>", "for HTTP Basic").env("PAGEDELTA_HTTP_CREDENTIALS"))
    .optionsGroup("Emulation options:")
    .option("--viewport <size>", "the size of the page, such as 1280x720", parseViewport)
    .option("--device <name>", "one of Playwright's, such as 'iPhone 15'")
    .option("--locale <tag>", "the browser's language, such as en-GB", parseLocale)
    .addOption(choice("--color-scheme <scheme>", "what the user prefers", "light", "dark"))
    .option("--timezone <name>", "such as Europe/Oslo")
    .option("--geolocation <lat,lon>", "such as 52.4,0.26", parseGeolocation);
}

/** Headers and credentials are taken apart here, as Commander's own message would repeat the secret. */
export function contextOptionsOf(flags: BrowserFlags): ContextOptions {
  const halves = (text: string, fault: string): [string, string] => {
    const [first = "", second] = text.split(/:(.*)/s);
    if (second === undefined) throw new PagedeltaError("bad-input", fault);
    return [first.trim(), second];
  };
  const headers = flags.header?.map((header) =>
    halves(header, "Write a --header like 'Name: value'.").map((half) => half.trim()),
  );
  const login = flags.httpCredentials
    ? halves(flags.httpCredentials, "Write --http-credentials like user:password.")
    : undefined;
  const given = {
    ...flags,
    headers: headers && Object.fromEntries(headers),
    httpCredentials: login && { username: login[0], password: login[1] },
    permissions: flags.permission?.flatMap((names) => names.toLowerCase().match(/[^\s,]+/g) ?? []),
  };
  const options = parseInput(contextOptions.strip(), given, "the browser flags");
  // An unknown device or a malformed proxy is refused before anything starts.
  playwrightOptionsOf(options);
  return options;
}

export function parseViewport(text: string): ViewportSize {
  const [width = 0, height = 0] = /^\s*(\d+)\s*[x×,*]\s*(\d+)\s*$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) > 0 && Math.max(width, height) <= LARGEST_VIEWPORT_PX) return { width, height };
  throw new InvalidArgumentError(`Write it like 1280x720, with sides of 1 to ${LARGEST_VIEWPORT_PX}.`);
}

function parseLocale(text: string): string {
  try {
    // The shell's form, `en_GB.UTF-8`, names the same locale.
    return new Intl.Locale(text.trim().replace(/\..*/, "").replaceAll("_", "-")).toString();
  } catch {
    throw new InvalidArgumentError("Write it like en-GB.");
  }
}

function parseGeolocation(text: string): ContextOptions["geolocation"] {
  const [, latitude, longitude] = /^\s*([+-]?\d+(?:\.\d+)?)\s*[, ]\s*([+-]?\d+(?:\.\d+)?)\s*$/.exec(text) ?? [];
  if (latitude === undefined) throw new InvalidArgumentError("Write latitude and longitude like 52.4,0.26.");
  return { latitude: Number(latitude), longitude: Number(longitude) };
}
