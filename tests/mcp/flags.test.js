import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { OriginList } from "../../src/browser/navigation/origins.ts";
import { readSecrets } from "../../src/session/files/secrets-file.ts";
import { test } from "../support/mcp.js";

test.for(["A=1\rB=2\r", "A=1\n  \t\nB=2\n"])("the secrets file %j has two secrets", async (content, { folder }) => {
  writeFileSync(join(folder, "s"), content);
  expect(await readSecrets(join(folder, "s"))).toEqual({ A: "1", B: "2" });
});

test.for([
  [String.raw`A="pa\"ss"`, 'pa"ss'],
  [String.raw`A="two\nlines C:\dir" # it's "so"`, "two\nlines C:\\dir"],
  ["A='pa ss#word' # a comment", "pa ss#word"],
  ["  # B='open\nexport A = pa ss  # a comment\n#B=2", "pa ss"],
  ['A=it\'s="so"', 'it\'s="so"'],
  ["A='one\ntwo'", "one\ntwo"],
])("the secrets file %j is read whole", async ([content, value], { folder }) => {
  writeFileSync(join(folder, "s"), content);
  expect(await readSecrets(join(folder, "s"))).toEqual({ A: value });
});

test.for(["A='it''s'", "A=pa ss#word", 'A="pa"ss"', 'A="pass', "A=“pass”", "A= #pass"])(
  "the secret %j is refused with its line, and is not quoted",
  async (line, { folder }) => {
    writeFileSync(join(folder, "s"), `# Keys\r\nB=1\r\n${line}\r\n`);
    const { message } = await readSecrets(join(folder, "s")).catch((error) => error);
    expect(message).toMatch(/: on line 3, (?:the value of )?A /);
    expect(message).not.toMatch(/pa ?ss|it''s/);
  },
);

test.for(["a.example b.example", "a.example, b.example,"])("%j lists two origins", (typed) => {
  expect(String(new OriginList([typed]))).toBe("https://a.example, https://b.example");
});

test.for(["*", "localhost:*", "", ","])("%j is refused with examples of an origin", (typed) => {
  expect(() => new OriginList([typed])).toThrow("is no origin. Write it like");
});
