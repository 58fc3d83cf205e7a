import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { blamingStorageState, count, PagedeltaError, quote, readStorageState } from "../../index.js";
import { withinTimeLimit } from "../time-limit.js";
import { defineTool } from "../tool.js";

export const login = defineTool({
  name: "login",
  description: "Save the browser's cookies and storage to a file, or load them from one, to stay signed in.",
  input: z.strictObject({ action: z.enum(["save", "load"]), path: z.string() }),
  run({ action, path }, { workspace, signal }) {
    const file = workspace.settings.fence.path(path);
    // In the current tab's turn, so that a sign-in that was asked for first has ended.
    return workspace.on(undefined, signal, async ({ page }) => {
      if (workspace.borrowed) {
        throw new PagedeltaError(
          "not-allowed",
          "This is the user's own browser, whose logins are neither copied nor replaced. Go on with those that it has.",
        );
      }
      if (action === "load") {
        const loading = blamingStorageState(file, page.context().setStorageState(await readStorageState(file)));
        await withinTimeLimit("Loading the login", loading, signal);
        return { text: "Loaded the login. Navigate, or reload, to use it." };
      }
      // Only another login is overwritten.
      if (existsSync(file)) await readStorageState(file);
      const state = await withinTimeLimit("Saving the login", page.context().storageState({ indexedDB: true }), signal);
      const draft = `${file}.${randomUUID()}`;
      await mkdir(dirname(file), { recursive: true });
      await writeFile(draft, JSON.stringify(state, null, 2), { mode: 0o600 });
      await rename(draft, file);
      const content = `${count(state.cookies.length, "cookie")} and the storage of ${count(state.origins.length, "origin")}`;
      return { text: `Saved ${content} to ${quote(file)}.` };
    });
  },
});
