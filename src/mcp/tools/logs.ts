import { z } from "zod";
import { NOTICE, quote, shorten } from "../../index.js";
import type { LoggedMessage, LoggedRequest } from "../tab-log.js";
import { defineTool, tabId } from "../tool.js";

const ENTRIES_SHOWN = 30;
const MESSAGE_LENGTH = 1000;

const isNotable = ({ type, result }: LoggedRequest): boolean =>
  ["document", "fetch", "xhr"].includes(type) || typeof result === "string" || result >= 400;

const isFault = ({ level }: LoggedMessage): boolean => ["error", "warning", "assert", "uncaught"].includes(level);

export const logs = defineTool({
  name: "logs",
  description: "The tab's recent requests, and console errors and warnings. all adds assets and other messages.",
  readOnly: true,
  input: z.strictObject({ kind: z.enum(["requests", "console"]).optional(), all: z.boolean().optional(), tabId }),
  run: ({ kind, all, tabId }, { workspace, signal }) =>
    workspace.on(tabId, signal, async ({ log }) => {
      const sections = {
        requests: log.requests
          .filter((request) => all || isNotable(request))
          .map(({ method, url, result }) => `${method} ${workspace.urlText(url)} ${result}`),
        console: log.messages
          .filter((message) => all || isFault(message))
          .map(({ level, text }) => `${level} ${quote(shorten(workspace.mask(text), MESSAGE_LENGTH))}`),
      };
      const lines = Object.entries(sections).flatMap(([name, entries]) => {
        if (kind && kind !== name) return [];
        const shown = all ? entries : entries.slice(-ENTRIES_SHOWN);
        const part = shown.length < entries.length ? `, the last ${shown.length} of ${entries.length}` : "";
        return [`${name}${part}:${entries.length === 0 ? " none" : ""}`, ...shown];
      });
      return { text: [NOTICE, ...lines].join("\n") };
    }),
});
