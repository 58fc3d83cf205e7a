import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { URI } from "otpauth";
import { expect } from "vitest";
import { test } from "../support/mcp.js";

const SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const OTP = `otpauth://totp/Farm?secret=${SEED}`;

test("the page gets the present code for an otpauth URL, and no reply shows either", async ({
  serve,
  site,
  folder,
}) => {
  writeFileSync(join(folder, "secrets.json"), JSON.stringify({ OTP }));
  let token;
  const target = site.add((request, response) => {
    token = new URL(request.url, site.origin).searchParams.get("k");
    response.writeHead(200, { "content-type": "text/html" }).end(`<p>Took ${token} from ${SEED}`);
  });
  const { ask } = await serve("--secrets", "secrets.json");
  await ask("navigate", { url: site.add(`<form action="${target}"><input name="k" aria-label="Code"></form>`) });
  const steps = [
    { action: "fill", query: "Code", value: "{{OTP}}" },
    { action: "press", value: "Enter" },
  ];
  const reply = await ask("interact", { steps, code: true });
  expect(URI.parse(OTP).validate({ token, window: 10 })).not.toBeNull();
  expect(reply).toContain("Took {{OTP}} from {{OTP}}");
  expect(reply).toContain("URI.parse(process.env.OTP).generate()");
  expect(reply).not.toContain(token);
});
