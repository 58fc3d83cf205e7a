// Shows, through a real MCP client, that the stable profile is smaller, offers the same controls and leaves the page alone.
import assert from "node:assert/strict";
import "../setup.mjs";

const { connect, refIn } = await import("../../tests/support/mcp-client.js");
const { addNoisyPage, DECORATIVE_IMAGES } = await import("../../tests/support/noisy-page.js");
const { startSite } = await import("../../tests/support/site.js");

const site = await startSite();
const { client, ask } = await connect();
const read = (planningProfile, format) => ask("read_page", { mode: "dom", planningProfile, format });
const controlsIn = (text) => text.match(/\[[a-z]{2}\d{3}\] \w+ "[^"]*"/g);
try {
  await ask("navigate", { url: addNoisyPage(site) });
  const [plain, stable] = [await read("default"), await read("stable")];

  const saving = 1 - Buffer.byteLength(stable) / Buffer.byteLength(plain);
  assert.ok(saving >= 0.2, `stable saves only ${saving}`);
  console.log(`ok: stable is ${Math.round(saving * 100)}% smaller`);

  assert.deepEqual(controlsIn(stable), controlsIn(plain));
  assert.match(stable, /frame "Weather":.*link "This week"/s);
  console.log(`ok: both profiles have the same ${controlsIn(stable).length} refs and labels, the frame's link too`);

  assert.match(await ask("interact", { ref: refIn(stable, 'button "Sign in"') }), /Welcome back/);
  console.log("ok: the login button works afterwards");

  const code = "document.querySelectorAll('.animated img, .ad-slot img').length";
  assert.equal(Number(await ask("javascript_tool", { code })), DECORATIVE_IMAGES);
  console.log(`ok: all ${DECORATIVE_IMAGES} decorative images are still in the page`);

  const sent = JSON.parse(await ask("metrics")).tools.read_page;
  assert.ok(sent.stable.tokens < sent.default.tokens);
  console.log(`ok: metrics shows ${sent.stable.tokens} tokens for stable, and ${sent.default.tokens} for default`);
} finally {
  await client.close();
  site.close();
}
