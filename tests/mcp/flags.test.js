import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { OriginList } from "../../src/index.ts";
import { readSecrets } from "../../src/mcp/secrets.ts";
import { test } from "../support/mcp.js";

test.for(["A=1\rB=2\r", "A=1\n  \t\nB=2\n"])("the secrets file %j has two secrets", async (content, { folder }) => {
  writeFileSync(join(folder, "s"), content);
  expect(await readSecrets(join(folder, "s"))).toEqual({ A: "1", B: "2" });
});

test.for(["a.example b.example", "a.example, b.example,"])("%j lists two origins", (typed) => {
  expect(String(new OriginList([typed]))).toBe("https://a.example, https://b.example");
});

test.for(["*", "localhost:*", "", ","])("%j is refused with examples of an origin", (typed) => {
  expect(() => new OriginList([typed])).toThrow("is no origin. Write it like");
});
