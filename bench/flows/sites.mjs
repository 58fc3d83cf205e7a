// A site is a started app behind its proxy.
import { giteaServer } from "../apps/gitea-server.mjs";
import { tiddlywiki } from "../apps/tiddlywiki.mjs";
import { wordpress } from "../apps/wordpress.mjs";
import { startProxy } from "./proxy.mjs";

const APPS = [giteaServer, wordpress, tiddlywiki];

async function startSite(app) {
  const proxy = await startProxy();
  const { port, reset, close } = await app.start(proxy.url);
  proxy.forwardTo(port);
  const { name, login } = app;
  const secrets = login ? { PASSWORD: login.password } : {};
  return { name, login, secrets, url: proxy.url, proxy, reset, close: () => [proxy.close(), close()] };
}

/** Installs and starts the apps of the tasks, and runs `use` on the tasks, each with its `site`. */
export async function withSites(tasks, use) {
  const apps = APPS.filter(({ name }) => tasks.some(({ app }) => app === name));
  for (const app of apps) {
    if (app.missing()) app.install(await import("../../scripts/install.mjs"));
    if (app.missing()) throw new Error(`${app.name} is missing: ${app.missing()}.`);
  }
  // The apps' programs are stopped by exit handlers, which a signal would skip.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  const sites = await Promise.all(apps.map(startSite));
  try {
    return await use(tasks.map((task) => ({ ...task, site: sites.find(({ name }) => name === task.app) })));
  } finally {
    for (const site of sites) site.close();
  }
}
