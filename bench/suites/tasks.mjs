// The tokens that a model reads in a task, through each MCP server.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { betterPeer, listed, SERVERS, sidesOf, using } from "../servers.mjs";
import { inRound, sum } from "../timing.mjs";
import { urlOf } from "./clicks.mjs";

const { GITEA_URL, GITEA_USER, GITEA_PASSWORD } = process.env;

const ON_ONE_PAGE = [
  [/^tab Activity$/],
  [/^tab Billing$/],
  [/^button Week$/],
  [/^tab Integrations$/],
  [/^button 30 days$/],
  [/^button Next$/],
  [/^button Show toast$/],
  [/^button Open modal$/],
];

/** Signs in, makes a repository, describes it and signs out. */
const inGitea = () => [
  [/^textbox Username/, GITEA_USER],
  [/^textbox Password/, GITEA_PASSWORD],
  [/^button Sign In/],
  [/^menu Create/],
  [/^menuitem New Repository/],
  [/^textbox Repository Name/, `seeds-${Date.now().toString(36)}`],
  [/^button Create Repository/],
  [/^link Settings/],
  [/^textbox Description/, "Sown in spring"],
  [/^button Update Settings/],
  [/^menu Profile and Settings/],
  [/^menuitem Sign Out/],
];

async function tokensOf(url, stepsOf, figure) {
  const run = async ({ open, act, refOf, replies }) => {
    await open(url);
    for (const [control, value] of stepsOf()) await act(refOf(control), value);
    return sum(replies.map((reply) => countTokens(reply)));
  };
  const tokens = await inRound(
    0,
    sidesOf(SERVERS, (server) => using(server, run)),
  );
  return { ...figure, values: [tokens.pagedelta / betterPeer(tokens)], note: listed(tokens, "") };
}

export async function tasks({ allPages }) {
  const figures = [
    await tokensOf(urlOf(allPages, "general_elements.html"), () => ON_ONE_PAGE, {
      name: "tokens of a task on one page, share of the better peer's",
      most: 0.1,
      chart: "Tokens of a task on one page",
    }),
  ];
  if (!GITEA_URL) {
    console.log("Skipped the Gitea task: set GITEA_URL, GITEA_USER and GITEA_PASSWORD to a test instance.");
    return figures;
  }
  const across = { name: "tokens of a task across pages", most: 0.3, chart: "Tokens of a task across pages" };
  return [...figures, await tokensOf(new URL("user/login", GITEA_URL).href, inGitea, across)];
}
