// What a browser context emulates, and how it reaches the network.
import { unescape as unescapeUrl } from "node:querystring";
import type { BrowserContextOptions } from "playwright-core";
import { z } from "zod";
import { isTimezone } from "../../language/zones.js";
import { PagedeltaError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";
import { secretsOfHeader, secretsOfLogin } from "../network/header-secrets.js";
import { loadPlaywright } from "../playwright.js";

const DEVICES_SUGGESTED = 6;
const PROXY_SCHEMES = ["http:", "https:", "socks4:", "socks5:"];
/** Chromium fails a request that is given one of these. */
const BROWSERS_OWN_HEADER =
  /^(?:host|content-length|transfer-encoding|te|trailer|upgrade|keep-alive|cookie2|set-cookie|proxy-.*)$/i;

const text = z.string().trim().min(1);

export const contextOptions = z.strictObject({
  viewport: z.object({ width: z.int().positive(), height: z.int().positive() }).optional(),
  locale: text.optional(),
  /** One of Playwright's devices, such as `iPhone 15`. */
  device: text.optional(),
  colorScheme: z.enum(["light", "dark"]).optional(),
  timezone: text
    .refine(isTimezone, "expected a name such as Europe/Oslo")
    // The browser takes a name only in its own letter case.
    .transform((timeZone) => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone)
    .optional(),
  /** It brings its permission along. */
  geolocation: z.object({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) }).optional(),
  permissions: z.array(text).optional(),
  /** For all requests, also those to the loopback. It may hold a login. */
  proxy: text.optional(),
  /** Accept any certificate. */
  insecure: z.boolean().optional(),
  /** These and the credentials go only to the first origin, and to allowed ones. https://www.rfc-editor.org/rfc/rfc9110#name-fields */
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
      z.string().regex(/^[\t\x20-\x7e]*$/, "expected one line of ASCII"),
    )
    .refine(
      (headers) => !Object.keys(headers).some((name) => BROWSERS_OWN_HEADER.test(name)),
      "the browser lets nobody set Host, Proxy-*, or a header about the connection or the body's length",
    )
    .optional(),
  httpCredentials: z.object({ username: z.string(), password: z.string() }).optional(),
});

export type ContextOptions = z.input<typeof contextOptions>;

export const hasLogins = ({ headers = {}, httpCredentials }: ContextOptions): boolean =>
  Object.keys(headers).length > 0 || httpCredentials !== undefined;

export const proxyLoginOf = ({ proxy }: ContextOptions): ContextOptions["httpCredentials"] =>
  proxy === undefined ? undefined : proxyOf(proxy).login;

/**
 * The values that no reply or file may show, by where each comes from. Every name has a space, so that no placeholder can
 * fill a value into another origin's page.
 */
export function namedSecretsIn(options: ContextOptions): Record<string, string> {
  const { headers = {}, httpCredentials } = options;
  const sources = {
    ...Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [`${name} header`, secretsOfHeader(name, value)]),
    ),
    "HTTP credentials": secretsOfLogin(httpCredentials),
    "proxy login": secretsOfLogin(proxyLoginOf(options)),
  };
  return Object.fromEntries(
    Object.entries(sources).flatMap(([name, values]) =>
      values.map((value, index) => [index === 0 ? name : `${name} ${index + 1}`, value]),
    ),
  );
}

export const secretsIn = (options: ContextOptions): string[] => Object.values(namedSecretsIn(options));

/** Only what was asked for. Headers and logins are not among it: `sendLogins` keeps those from other sites. */
export function playwrightOptionsOf(options: ContextOptions): BrowserContextOptions {
  const { viewport, locale, device, colorScheme, timezone, geolocation, proxy, insecure } = options;
  const permissions = [...(options.permissions ?? []), ...(geolocation ? ["geolocation"] : [])];
  const asked: BrowserContextOptions = {
    ...{ viewport, locale, colorScheme, geolocation },
    timezoneId: timezone,
    permissions: permissions.length > 0 ? permissions : undefined,
    proxy: proxy === undefined ? undefined : { server: proxyOf(proxy).server },
    ignoreHTTPSErrors: insecure || undefined,
  };
  const given = Object.entries(asked).filter(([, value]) => value !== undefined);
  return { ...(device !== undefined && deviceNamed(device)), ...Object.fromEntries(given) };
}

/** Awaits a new context, and names the permission if the browser does not know one. */
export async function blamingPermissions<T>(creating: Promise<T>): Promise<T> {
  try {
    return await creating;
  } catch (error) {
    const name = /Unknown permission: (.*)/.exec(String(error))?.[1];
    if (name === undefined) throw error;
    const examples = "geolocation, notifications, camera, microphone, clipboard-read";
    throw new PagedeltaError("bad-input", `There is no permission ${quote(name)}. Some that exist: ${examples}.`);
  }
}

function deviceNamed(typed: string): BrowserContextOptions {
  const { devices } = loadPlaywright();
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_()-]/g, "");
  const names = Object.keys(devices);
  const device = devices[names.find((name) => plain(name) === plain(typed)) ?? ""];
  if (device) {
    const { defaultBrowserType: _, ...options } = device;
    return options;
  }
  const near = names.filter(
    (name) => plain(name).includes(plain(typed).replace(/\d.*/, "")) && !name.endsWith("landscape"),
  );
  const examples = near.length > 0 ? near.slice(-DEVICES_SUGGESTED) : ["iPhone 15", "Pixel 7", "iPad Mini"];
  throw new PagedeltaError("bad-input", `There is no device ${quote(typed)}. Some that exist: ${examples.join(", ")}.`);
}

/** No message repeats the address, which may hold a password. */
function proxyOf(typed: string): { server: string; login: ContextOptions["httpCredentials"] } {
  const address = typed.includes("://") ? typed.replace(/^socks5h:/i, "socks5:") : `http://${typed}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname || !PROXY_SCHEMES.includes(url.protocol))
    throw new PagedeltaError(
      "bad-input",
      "The proxy is no address. Write it like localhost:8080 or socks5://host:1080.",
    );
  if (url.username && url.protocol.startsWith("socks"))
    throw new PagedeltaError("bad-input", "The browser cannot sign in to a SOCKS proxy. Use an HTTP one.");
  const login = { username: unescapeUrl(url.username), password: unescapeUrl(url.password) };
  return { server: `${url.protocol}//${url.host}`, login: url.username ? login : undefined };
}
