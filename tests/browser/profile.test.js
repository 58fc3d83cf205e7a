import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { launchProfile } from "../../src/browser/launch/launch.ts";
import { readProfileState } from "../../src/browser/launch/storage-state.ts";
import { rowsIn } from "../../src/browser/profile/sqlite.ts";
import { test } from "../support/browser.js";

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => [name, readFileSync(join(folder, name), "base64")]);

const saved = mkdtempSync(join(tmpdir(), "pagedelta-"));

// Enough cookies for many pages of the database, and some too long for one.
beforeAll(async () => {
  const expires = Date.now() / 1000 + 9999;
  const context = await launchProfile(saved, {}, {});
  const values = Array.from({ length: 40 }, (_, n) => "x".repeat(n === 0 ? 4090 : n * 100));
  await context.addCookies(values.map((value, n) => ({ name: `c${n}`, value, url: "http://127.0.0.1", expires })));
  await context.close();
});
afterAll(() => rmSync(saved, { recursive: true }));

/** Gives the path of the copy's cookies. */
function copyProfile(folder) {
  cpSync(saved, folder, { recursive: true });
  return join(folder, "Default/Cookies");
}

test("a profile is read without a byte of it changing, and opens again", async ({ folder, site }) => {
  const store = copyProfile(folder);
  expect([...rowsIn(readFileSync(store))].filter(({ texts }) => texts[0] === "127.0.0.1")).toHaveLength(40);
  const before = bytesIn(folder);
  expect((await readProfileState(folder, site.origin)).cookies).toHaveLength(40);
  expect(bytesIn(folder)).toEqual(before);
  await (await launchProfile(folder, {}, {})).close();
});

test.for([
  ["the keyring's version", (blob) => blob.write("v11")],
  ["another key", (blob) => blob.fill(7, 3)],
])("a profile with cookies under %s is refused, and unchanged", async ([, encrypt], { folder }) => {
  const store = copyProfile(folder);
  const file = readFileSync(store);
  for (const { blobs } of rowsIn(file)) blobs.forEach((blob) => void encrypt(blob));
  writeFileSync(store, file);
  const before = bytesIn(folder);
  await expect(launchProfile(folder, {}, {})).rejects.toThrow(/keyring.*--attach/);
  expect((await readProfileState(folder, "http://localhost")).origins).toEqual([]);
  expect(bytesIn(folder)).toEqual(before);
});
