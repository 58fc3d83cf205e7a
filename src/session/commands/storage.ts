// The commands for what sites have stored in the browser.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { blamingStorageState, readStorageState } from "../../browser/launch/storage-state.js";
import { urlOf } from "../../browser/navigation/address.js";
import { accessStorage } from "../../browser/web-storage.js";
import { PagedeltaError } from "../../index.js";
import { withSecrets } from "../../secrets/placeholders.js";
import { count, quote } from "../../snapshot/style.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { defineCommand, tabId } from "../command.js";

const item = z.strictObject({
  action: z.enum(["list", "set", "delete", "clear"]).optional(),
  name: z.string().optional(),
  value: z.string().optional(),
});

function assertNamed(noun: string, action: string, name: string | undefined): void {
  if ((action === "set" || action === "delete") && name === undefined)
    throw new PagedeltaError("bad-input", `Pass the name of the ${noun} to ${action}.`);
}

export const storage = defineCommand({
  name: "storage",
  input: item.extend({
    area: z.enum(["local", "session"]).optional(),
    tabId,
  }),
  async run({ name, value, action = value ? "set" : "list", area = "local", tabId }, call) {
    const { settings, tabs } = call.session;
    assertNamed("item", action, name);
    const { page } = await call.tab(tabId);
    if (!/^(?:https?|file):/.test(page.url()))
      throw new PagedeltaError("not-found", "This page has no storage. Open a site first.");
    const text = action === "set" ? withSecrets(value ?? "", settings.secrets) : "";
    const access = { area, action, key: name ?? "", value: text };
    const entries = await call.limited("Reading the storage", accessStorage(page, access));
    const items = entries.filter(([key]) => name === undefined || key === name);
    return { area, items: items.map(([key = "", held = ""]) => ({ name: tabs.mask(key), value: tabs.mask(held) })) };
  },
  text({ area, items }) {
    const lines = items.map(({ name, value }) => `${quote(name)}=${quote(value)}`);
    return lines.length > 0 ? [NOTICE, ...lines].join("\n") : `No such items are in the ${area} storage now.`;
  },
});

export const cookies = defineCommand({
  name: "cookies",
  input: item.extend({
    url: z.string().optional().describe("The site; for set, the present one by default"),
    httpOnly: z.boolean().optional(),
  }),
  async run({ name, value, action = value === undefined ? "list" : "set", httpOnly, ...given }, call) {
    const { settings, tabs } = call.session;
    const url = given.url === undefined ? undefined : urlOf(given.url);
    assertNamed("cookie", action, name);
    const context = await call.ownContext("whose cookies are neither shown nor changed");
    const matching = async () =>
      (await context.cookies(url)).filter((cookie) => name === undefined || cookie.name === name);
    if (action === "set") {
      const site = url ?? call.held?.page.url() ?? "";
      if (!site.startsWith("http"))
        throw new PagedeltaError("bad-input", "Open a site first, or pass the cookie's url.");
      const cookie = { name: name as string, value: withSecrets(value ?? "", settings.secrets), httpOnly };
      await context.addCookies([{ ...cookie, url: new URL(site).origin }]).catch((cause: unknown) => {
        throw new PagedeltaError("bad-value", "The browser refuses that cookie's name or value.", { cause });
      });
    } else if (action !== "list") {
      const doomed = await matching();
      if (doomed.length === 0 && action === "delete")
        throw new PagedeltaError("not-found", `There is no cookie ${quote(name ?? "")}.`);
      for (const { name, domain, path } of doomed) await context.clearCookies({ name, domain, path });
    }
    return { cookies: (await matching()).map((cookie) => ({ ...cookie, value: tabs.mask(cookie.value) })) };
  },
  text({ cookies }) {
    const lines = cookies.map(({ name, value, domain, path, httpOnly, secure }) =>
      [`${quote(name)}=${quote(value)} for ${quote(domain + path)}`, httpOnly && "httpOnly", secure && "secure"]
        .filter(Boolean)
        .join(" "),
    );
    return lines.length > 0 ? [NOTICE, ...lines].join("\n") : "No such cookies are stored now.";
  },
});

export const login = defineCommand({
  name: "login",
  input: z.strictObject({ action: z.enum(["save", "load"]), path: z.string() }),
  async run({ action, path }, call) {
    const file = call.path(path);
    const context = await call.ownContext("whose logins are neither copied nor replaced. Go on with those that it has");
    const describe = ({ cookies, origins }: { cookies: unknown[]; origins: unknown[] }) => ({
      action,
      path: file,
      cookies: cookies.length,
      origins: origins.length,
    });
    if (action === "load") {
      const saved = await readStorageState(file);
      await call.limited("Loading the login", blamingStorageState(file, context.setStorageState(saved)));
      return { ...describe(saved), replaced: false };
    }
    const earlier = existsSync(file) ? await readStorageState(file) : undefined;
    const state = await call.limited("Saving the login", context.storageState({ indexedDB: true }));
    // Only another login is overwritten, and not a file that merely has a list of origins among other things.
    if (Object.keys(earlier ?? {}).some((key) => !(key in state)))
      throw new PagedeltaError("bad-input", `${quote(file)} exists, and is no saved login. Pass another path.`);
    const draft = `${file}.${randomUUID()}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, JSON.stringify(state, null, 2), { mode: 0o600 });
    await rename(draft, file);
    return { ...describe(state), replaced: earlier !== undefined };
  },
  text: ({ action, path, cookies, origins, replaced }) =>
    action === "load"
      ? "Loaded the login. Open a page, or reload, to use it."
      : `Saved ${count(cookies, "cookie")} and the storage of ${count(origins, "origin")} to ${quote(path)}${replaced ? ", in place of the login that was there" : ""}.`,
});
