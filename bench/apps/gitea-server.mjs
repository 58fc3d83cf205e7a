// A Gitea of its own from conda-forge, on SQLite, with a repository of 36 issues.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chownSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { ISSUES } from "./gitea.mjs";
import { freePort, scratchFolder, startProgram, writeFiles } from "./programs.mjs";

const execute = promisify(execFile);

/** Gitea refuses to run as root, so it is installed where the user `nobody` can read it. */
const PREFIX = join(tmpdir(), "pagedelta-bench-gitea");
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const [GITEA, SQLITE] = ["gitea", "sqlite3"].map((name) => join(PREFIX, "bin", name));
const login = { user: "manager", password: "Sown-in-spring-7" };
const SEEDED = ISSUES.slice(0, 36);

// With no cache and no search index, the database is all that a reset must restore.
const settings = (folder, port, publicUrl) => `RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${publicUrl}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_TIMEOUT = 20000
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cache]
ITEM_TTL = -1
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** The API dates everything now. This spreads the issues over 2024, nine days apart. */
const BACKDATE = `
  UPDATE issue SET created_unix = unixepoch('2024-01-08 09:30') + "index" * 9 * 86400;
  UPDATE issue SET updated_unix = created_unix + 7200, closed_unix = is_closed * (created_unix + 7200);
  UPDATE comment SET created_unix = (SELECT created_unix FROM issue WHERE id = issue_id) + id;
  UPDATE comment SET updated_unix = created_unix;`;

async function seed(url) {
  const post = async (path, data) => {
    const isForm = data instanceof FormData;
    const response = await fetch(`${url}/api/v1/${path}`, {
      method: "POST",
      headers: {
        authorization: `Basic ${btoa(`${login.user}:${login.password}`)}`,
        ...(!isForm && { "content-type": "application/json" }),
      },
      body: isForm ? data : JSON.stringify(data),
    });
    if (!response.ok) throw new Error(`Gitea refused POST ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  };
  await post("user/repos", { name: "seed-shop", description: "The seed shop" });
  const repo = `repos/${login.user}/seed-shop`;
  const ids = {};
  for (const name of new Set(SEEDED.flatMap(({ labels }) => labels)))
    ids[name] = (await post(`${repo}/labels`, { name, color: "2f7d5b" })).id;
  for (const title of new Set(SEEDED.map(({ milestone }) => milestone)))
    ids[title] = (await post(`${repo}/milestones`, { title })).id;
  for (const { number, title, labels, milestone, closed, lot, comments } of SEEDED) {
    const body = `Reported by the shop counter.\n\n| Lot | Packets | Refund |\n|-|-|-|\n| ${lot} | ${lot % 90} | ${lot * 120} |`;
    const links = { labels: labels.map((name) => ids[name]), milestone: ids[milestone] };
    await post(`${repo}/issues`, { title, body, closed, ...links });
    for (const comment of comments) await post(`${repo}/issues/${number}/comments`, { body: comment });
    if (!labels.includes("germination")) continue;
    const form = new FormData();
    form.set("attachment", new Blob([gzipSync(`lot,sown,sprouted\n${lot},100,${lot % 60}\n`)]), `trial-${lot}.gz`);
    await post(`${repo}/issues/${number}/assets`, form);
  }
}

/** An attachment's address has a random id, which must be the same on each start for a kept flow to find it. */
async function fixAttachmentIds(folder, sqlite) {
  const pathOf = (uuid) => join(folder, "data/attachments", uuid[0], uuid[1], uuid);
  const rows = JSON.parse((await sqlite(".mode json", "SELECT uuid, name FROM attachment")).stdout);
  const updates = rows.map(({ uuid, name }) => {
    const fixed = createHash("md5")
      .update(name)
      .digest("hex")
      .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    mkdirSync(dirname(pathOf(fixed)), { recursive: true });
    renameSync(pathOf(uuid), pathOf(fixed));
    return `UPDATE attachment SET uuid = '${fixed}' WHERE uuid = '${uuid}'`;
  });
  await sqlite(...updates);
}

export const giteaServer = {
  name: "gitea",
  login,
  missing: () => ![GITEA, SQLITE].every(existsSync) && "install micromamba, which fetches Gitea from conda-forge",
  install: ({ run }) =>
    run("micromamba", ["create", "-qy", "-p", PREFIX, "-c", "conda-forge", "gitea=1.25.5", "sqlite"]),
  async start(publicUrl) {
    const [folder, port] = [scratchFolder(), await freePort()];
    writeFiles(folder, { "app.ini": settings(folder, port, publicUrl) });
    if (NOBODY) for (const path of [folder, join(folder, "app.ini")]) chownSync(path, NOBODY.uid, NOBODY.gid);
    const PATH = `${join(PREFIX, "bin")}${delimiter}${process.env.PATH}`;
    const options = { ...NOBODY, cwd: folder, env: { PATH, HOME: folder, USER: NOBODY ? "nobody" : process.env.USER } };
    const flags = ["-w", folder, "-c", join(folder, "app.ini")];
    const sqlite = (...commands) => execute(SQLITE, ["-bail", "gitea.db", ".timeout 20000", ...commands], options);

    const close = await startProgram([GITEA, ...flags, "web"], port, options);
    const account = ["--username", login.user, "--password", login.password, "--email", "manager@seeds.example"];
    await execute(GITEA, [...flags, "admin", "user", "create", ...account, "--must-change-password=false"], options);
    await seed(`http://127.0.0.1:${port}`);
    await fixAttachmentIds(folder, sqlite);
    await sqlite(BACKDATE, ".backup seed.db");
    return { port, reset: () => sqlite(".restore seed.db"), close };
  },
};
