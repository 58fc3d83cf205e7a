// Debian's Roundcube, a webmail client, on a mailbox of 120 messages.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { DOVECOT, startMailbox } from "./mailbox.mjs";
import { freePort, phpSettings, scratchFolder, startPhp, writeFiles } from "./programs.mjs";
import { signIn } from "./sign-in.mjs";

const ROOT = "/var/lib/roundcube/public_html";
const [USER, PASSWORD] = ["shop@seeds.example", "Sown-in-spring"];
const READ_PREFERENCES = `$saved = (new PDO("sqlite:$argv[1]"))->query("select preferences from users")->fetchColumn();
  echo json_encode((object) ($saved ? unserialize($saved) : []));`;

export const roundcube = {
  name: "Roundcube",
  missing: () =>
    ![ROOT, DOVECOT, "/usr/lib/dovecot/imap", "/usr/bin/php"].every(existsSync) &&
    "install Debian's php-cli, roundcube-core, roundcube-sqlite3 and dovecot-imapd",
  async start() {
    const folder = scratchFolder();
    const database = join(folder, "roundcube.db");
    const mailbox = await startMailbox(PASSWORD);
    for (const file of ["defaults.inc.php", "mimetypes.php"])
      copyFileSync(join("/etc/roundcube", file), join(folder, file));
    const settings = {
      db_dsnw: `sqlite:///${database}`,
      imap_host: `127.0.0.1:${mailbox.port}`,
      // The shop sends no mail, and the default would hand it to the machine's own mail server.
      smtp_host: `127.0.0.1:${await freePort()}`,
      des_key: "seed-shop-benchmark-key!",
      ...{ log_dir: folder, temp_dir: folder, session_lifetime: 600, plugins: [], enable_spellcheck: false },
    };
    writeFiles(folder, { "config.inc.php": phpSettings("config", settings) });
    const { url, stop } = await startPhp(ROOT, { env: { ROUNDCUBE_CONFIG_DIR: folder } });
    return {
      url: `${url}?_task=mail&_mbox=INBOX`,
      pages: {
        inbox: `${url}?_task=mail&_mbox=INBOX`,
        message: `${url}?_task=mail&_mbox=INBOX&_action=show&_uid=100`,
        compose: `${url}?_task=mail&_action=compose`,
      },
      signIn: () => signIn(`${url}?_task=login`, "_token", { _action: "login", _user: USER, _pass: PASSWORD }),
      messagesIn: mailbox.messagesIn,
      preferences: () => JSON.parse(execFileSync("php", ["-r", READ_PREFERENCES, database])),
      close() {
        stop();
        mailbox.stop();
      },
    };
  },
};
