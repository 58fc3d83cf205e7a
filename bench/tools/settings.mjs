// Each tool in each setting, by the name that the figures give it.
// A setting's `connect` gives `open`, `click`, `fill` and `look`, which return what a model would read. `look` is the
// cheapest way to find a control, and `tellsOutcome` says whether an action's own reply shows the page.
import { agentBrowserCli, agentBrowserMcp } from "./agent-browser.mjs";
import { devtools } from "./devtools.mjs";
import { pagedelta } from "./pagedelta.mjs";
import { playwright } from "./playwright.mjs";

export const DEFAULTS = {
  pagedelta,
  "Playwright MCP": playwright(),
  "DevTools MCP": devtools({ includeSnapshot: false }),
};

export const SETTINGS = {
  ...DEFAULTS,
  "Playwright MCP with no wait": playwright({ wait: false }),
  "Playwright MCP with search and no wait": playwright({ wait: false, search: true }),
  "DevTools MCP with includeSnapshot": devtools({ includeSnapshot: true }),
  "agent-browser CLI with deltas": agentBrowserCli({ delta: true }),
};

/** These differ from a setting above by more waiting or by the form of their replies, so only their tokens count. */
export const TOKEN_SETTINGS = {
  "Playwright MCP with search": playwright({ search: true }),
  "agent-browser CLI without deltas": agentBrowserCli({ delta: false }),
  "agent-browser MCP with deltas": agentBrowserMcp,
};
