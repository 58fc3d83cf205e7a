import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { expect, test } from "vitest";

test("only the browser's folder opens a session of the DevTools protocol", () => {
  const sources = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const opening = sources.filter((file) => /new(?:Browser)?CDPSession/.test(readFileSync(`src/${file}`, "utf8")));
  expect([...new Set(opening.map((file) => file.split(sep)[0]))]).toEqual(["browser"]);
});

test("no two types share a name", () => {
  const sources = readdirSync("src", { recursive: true }).filter((file) => /(?<!\.generated)\.ts$/.test(file));
  const declared = /^(?:export )?(?:abstract )?(?:interface|type|class) (\w+)/gm;
  const names = sources.flatMap((file) =>
    [...readFileSync(`src/${file}`, "utf8").matchAll(declared)].map(([, name]) => name),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
