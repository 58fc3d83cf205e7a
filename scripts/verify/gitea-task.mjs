// Signs in to a Gitea, makes a repository, edits it and signs out, from the replies alone: no pause, no second read.
// Usage: GITEA_USER=... GITEA_PASSWORD=... node scripts/verify/gitea-task.mjs URL [--verbose]
import assert from "node:assert/strict";
import "../setup.mjs";

const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
const { connect, refIn } = await import("../../tests/support/mcp-client.js");

const MOST_TOKENS = 7000;
const [url, verbose] = process.argv.slice(2);
const { GITEA_USER: user, GITEA_PASSWORD: password } = process.env;
assert.ok(url && user && password, "Pass the URL of a test instance, with GITEA_USER and GITEA_PASSWORD set.");
const name = `seeds-${Date.now().toString(36)}`;

/** Each step's control, the value to fill, and what its reply must say. */
const STEPS = [
  ['textbox "Username', user],
  ['textbox "Password', password],
  ['button "Sign In"', undefined, /Dashboard/],
  ['menu "Create'],
  ['menuitem "New Repository"'],
  ['textbox "Repository Name', name],
  ['button "Create Repository"', undefined, /Quick Guide/],
  ['link "Settings"'],
  ['textbox "Description"', "Sown in spring"],
  ['button "Update Settings"', undefined, /settings have been updated/],
  ['menu "Profile and Settings'],
  ['menuitem "Sign Out"', undefined, /link "Sign In"/],
];

const { client, ask } = await connect();
try {
  const replies = [await ask("navigate", { url: new URL("user/login", url).href })];
  for (const [control, value, sign = /./] of STEPS) {
    const ref = refIn(replies.findLast((reply) => reply.includes(`] ${control}`)) ?? "", control);
    replies.push(await ask("interact", value ? { action: "fill", ref, value } : { ref }));
    if (verbose) console.log(`${replies.at(-1)}\n`);
    assert.match(replies.at(-1), sign);
  }
  const tokens = replies.reduce((sum, reply) => sum + countTokens(reply), 0);
  console.log(
    `replies: ${tokens} tokens; tool list: ${countTokens(JSON.stringify((await client.listTools()).tools))} tokens`,
  );
  assert.ok(tokens <= MOST_TOKENS);
} finally {
  await client.close();
}
