import { z } from "zod";
import { accessStorage } from "../../browser/web-storage.js";
import { PagedeltaError } from "../../index.js";
import { withSecrets } from "../../secrets/placeholders.js";
import { quote } from "../../snapshot/style.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { defineCommand, tabId } from "../command.js";
import { withinTimeLimit } from "../time-limit.js";

export const storage = defineCommand({
  name: "storage",
  input: z.strictObject({
    action: z.enum(["list", "set", "delete", "clear"]).optional(),
    name: z.string().optional(),
    value: z.string().optional(),
    area: z.enum(["local", "session"]).optional(),
    tabId,
  }),
  async run({ name, value, action = value ? "set" : "list", area = "local", tabId }, call) {
    const { settings, tabs } = call.session;
    if ((action === "set" || action === "delete") && name === undefined)
      throw new PagedeltaError("bad-input", `Pass the name of the item to ${action}.`);
    const { page } = await call.tab(tabId);
    if (!/^(?:https?|file):/.test(page.url()))
      throw new PagedeltaError("not-found", "This page has no storage. Open a site first.");
    const access = {
      area,
      action,
      key: name ?? "",
      value: action === "set" ? withSecrets(value ?? "", settings.secrets) : "",
    };
    const entries = await withinTimeLimit("Reading the storage", accessStorage(page, access), call.signal);
    const items = entries.filter(([key]) => name === undefined || key === name);
    return { area, items: items.map(([key = "", held = ""]) => ({ name: tabs.mask(key), value: tabs.mask(held) })) };
  },
  text({ area, items }) {
    const lines = items.map(({ name, value }) => `${quote(name)}=${quote(value)}`);
    return lines.length > 0 ? [NOTICE, ...lines].join("\n") : `No such items are in the ${area} storage now.`;
  },
});
