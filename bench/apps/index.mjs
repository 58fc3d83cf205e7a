// The live apps. A started one has `url`, some `pages`, `signIn`, `close`, and ways to read its data.
import { dokuwiki } from "./dokuwiki.mjs";
import { gitea } from "./gitea.mjs";
import { roundcube } from "./roundcube.mjs";

export const APPS = [gitea, roundcube, dokuwiki];

/** Runs `use` on those of the apps that this machine has, each freshly seeded. */
export async function withApps(use, wanted = APPS) {
  const apps = [];
  // The apps' programs are stopped by exit handlers, which a signal would skip.
  const exit = () => process.exit(1);
  process.on("SIGINT", exit).on("SIGTERM", exit);
  try {
    for (const { name, missing, start } of wanted) {
      if (missing()) console.log(`Skipped ${name}: ${missing()}.`);
      else apps.push({ name, ...(await start()) });
    }
    return await use(apps);
  } finally {
    await Promise.all(apps.map((app) => app.close()));
    process.off("SIGINT", exit).off("SIGTERM", exit);
  }
}
