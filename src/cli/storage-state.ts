import { readFile } from "node:fs/promises";
import type { BrowserContextOptions } from "playwright-core";
import { z } from "zod";
import { PagedeltaError } from "../index.js";

export type StorageState = Exclude<BrowserContextOptions["storageState"], string | undefined>;

/** Only the outline is checked here; Playwright checks each cookie. */
const outline = z
  .looseObject({
    cookies: z.array(z.looseObject({ name: z.string(), value: z.string() })).optional(),
    origins: z.array(z.looseObject({ origin: z.string() })).optional(),
  })
  .refine(({ cookies, origins }) => cookies ?? origins, 'expected "cookies" or "origins"');

export const badStorageState = (path: string, cause: string): PagedeltaError =>
  new PagedeltaError("bad-input", `Cannot use the storage state ${JSON.stringify(path)}: ${cause}.`);

/** Reads a login that Playwright's `context.storageState()` saved. No message quotes the file, which holds secrets. */
export async function readStorageState(path: string): Promise<StorageState> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw badStorageState(path, code === "ENOENT" ? "there is no such file" : `it cannot be read (${code})`);
  });
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw badStorageState(path, error instanceof SyntaxError ? "it is not JSON" : "it is not saved as UTF-8");
  }
  const { data, error } = outline.safeParse(json);
  if (data) return { cookies: [], origins: [], ...data } as StorageState;
  const faults = error.issues.slice(0, 3).map((issue) => [...issue.path, issue.message].join(": "));
  throw badStorageState(path, `it is not what context.storageState() saves (${faults.join("; ")})`);
}
