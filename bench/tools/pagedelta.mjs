import { COMMAND } from "../../tests/support/mcp-client.js";
import { connectTo, VIEWPORT } from "./launch.mjs";

export const PAGEDELTA = [process.execPath, COMMAND, "mcp", "--viewport", VIEWPORT];

export const pagedelta = {
  control: /\[(?<ref>[a-z]{2}\d{3})\] (?<role>\w+) "(?<label>[^"]*)"/g,
  tellsOutcome: true,
  async connect(folder) {
    const { client, ask } = await connectTo(PAGEDELTA, folder);
    return {
      open: (url) => ask("navigate", { url }),
      click: (ref) => ask("interact", { ref }),
      fill: (ref, value) => ask("interact", { ref, action: "fill", value }),
      look: ({ label }) => ask("find", { text: String(label) }),
      close: () => client.close(),
    };
  },
};
