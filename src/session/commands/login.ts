import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { blamingStorageState, readStorageState } from "../../browser/launch/storage-state.js";
import { PagedeltaError } from "../../index.js";
import { count, quote } from "../../snapshot/style.js";
import { defineCommand } from "../command.js";
import { withinTimeLimit } from "../time-limit.js";

export const login = defineCommand({
  name: "login",
  input: z.strictObject({ action: z.enum(["save", "load"]), path: z.string() }),
  async run({ action, path }, call) {
    const file = call.path(path);
    const context = await call.ownContext("whose logins are neither copied nor replaced. Go on with those that it has");
    const describe = ({ cookies, origins }: { cookies: unknown[]; origins: unknown[] }) => ({
      action,
      path: file,
      cookies: cookies.length,
      origins: origins.length,
    });
    if (action === "load") {
      const saved = await readStorageState(file);
      await withinTimeLimit(
        "Loading the login",
        blamingStorageState(file, context.setStorageState(saved)),
        call.signal,
      );
      return { ...describe(saved), replaced: false };
    }
    const earlier = existsSync(file) ? await readStorageState(file) : undefined;
    const state = await withinTimeLimit("Saving the login", context.storageState({ indexedDB: true }), call.signal);
    // Only another login is overwritten, and not a file that merely has a list of origins among other things.
    if (Object.keys(earlier ?? {}).some((key) => !(key in state)))
      throw new PagedeltaError("bad-input", `${quote(file)} exists, and is no saved login. Pass another path.`);
    const draft = `${file}.${randomUUID()}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, JSON.stringify(state, null, 2), { mode: 0o600 });
    await rename(draft, file);
    return { ...describe(state), replaced: earlier !== undefined };
  },
  text: ({ action, path, cookies, origins, replaced }) =>
    action === "load"
      ? "Loaded the login. Open a page, or reload, to use it."
      : `Saved ${count(cookies, "cookie")} and the storage of ${count(origins, "origin")} to ${quote(path)}${replaced ? ", in place of the login that was there" : ""}.`,
});
