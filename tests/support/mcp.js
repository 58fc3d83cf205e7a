import { test as base } from "./browser.js";
import { connect } from "./mcp-client.js";

export const test = base.extend({
  /** Starts a server in `folder`, with these flags. */
  serve: async ({ folder }, use) => {
    const started = [];
    await use(async (...flags) => {
      started.push(await connect(flags, folder));
      return started.at(-1);
    });
    await Promise.all(started.map(({ client }) => client.close()));
  },
});
