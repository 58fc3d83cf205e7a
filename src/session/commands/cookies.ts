import { z } from "zod";
import { urlOf } from "../../browser/navigation/address.js";
import { PagedeltaError } from "../../index.js";
import { withSecrets } from "../../secrets/placeholders.js";
import { quote } from "../../snapshot/style.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { defineCommand } from "../command.js";

export const cookies = defineCommand({
  name: "cookies",
  input: z.strictObject({
    action: z.enum(["list", "set", "delete", "clear"]).optional(),
    name: z.string().optional(),
    value: z.string().optional(),
    url: z.string().optional().describe("The site; for set, the present one by default"),
    httpOnly: z.boolean().optional(),
  }),
  async run({ name, value, action = value === undefined ? "list" : "set", httpOnly, ...given }, call) {
    const { settings, tabs } = call.session;
    const url = given.url === undefined ? undefined : urlOf(given.url);
    if ((action === "set" || action === "delete") && name === undefined)
      throw new PagedeltaError("bad-input", `Pass the name of the cookie to ${action}.`);
    const context = await call.ownContext("whose cookies are neither shown nor changed");
    const matching = async () =>
      (await context.cookies(url)).filter((cookie) => name === undefined || cookie.name === name);
    if (action === "set") {
      const site = url ?? call.held?.page.url() ?? "";
      if (!site.startsWith("http"))
        throw new PagedeltaError("bad-input", "Open a site first, or pass the cookie's url.");
      const cookie = {
        name: name as string,
        value: withSecrets(value ?? "", settings.secrets),
        url: new URL(site).origin,
        httpOnly,
      };
      await context.addCookies([cookie]).catch((cause: unknown) => {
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
