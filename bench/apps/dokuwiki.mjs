// Debian's DokuWiki, with a stock list of 120 rows and 60 accounts.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { phpSettings, scratchFolder, startPhp, writeFiles } from "./programs.mjs";
import { codeOf, cycle, range, SUPPLIERS, variety } from "./shop.mjs";
import { signIn } from "./sign-in.mjs";

const ROOT = "/usr/share/dokuwiki";
const [USER, PASSWORD] = ["manager", "Sown-in-spring"];
const DATA_FOLDERS = "attic cache index locks log media media_attic media_meta meta pages tmp".split(" ");
const ROLES = ["counter", "driver", "grower", "packer", "tester"];

export const STOCK = range(120).map((n) => ({
  name: variety(n),
  supplier: cycle(SUPPLIERS, codeOf(n)),
  shelf: `${cycle([..."ABCDEFG"], n)}${1 + (n % 9)}`,
  packets: codeOf(n) % 400,
}));

export const ACCOUNTS = range(60).map((n) => ({
  login: `${cycle(ROLES, n)}${String(n + 1).padStart(2, "0")}`,
  groups: ["user", `${cycle(ROLES, n)}s`, ...(codeOf(n) % 7 === 0 ? ["keyholders"] : [])],
}));

export const accountNumberOf = (supplier) => codeOf(200 + SUPPLIERS.indexOf(supplier));
export const pageOf = (supplier) => `suppliers:${supplier.toLowerCase().replace(" ", "_")}`;
const linkTo = (supplier) => `[[${pageOf(supplier)}|${supplier}]]`;

export const supplierText = (supplier) => `====== ${supplier} ======

  * Our account number: ${accountNumberOf(supplier)}
  * Delivery day: Tuesday
  * Smallest order: 40 packets
`;

const PAGES = {
  start: "====== Seed shop handbook ======\n\n  * [[stock|Stock list]]\n  * [[suppliers:start|Suppliers]]\n",
  stock: `====== Stock list ======\n\n^ Variety ^ Supplier ^ Shelf ^ Packets ^\n${STOCK.map(
    ({ name, supplier, shelf, packets }) => `| ${name} | ${linkTo(supplier)} | ${shelf} | ${packets} |\n`,
  ).join("")}`,
  "suppliers:start": `====== Suppliers ======\n\n${SUPPLIERS.map((name) => `  * ${linkTo(name)}\n`).join("")}`,
  ...Object.fromEntries(SUPPLIERS.map((supplier) => [pageOf(supplier), supplierText(supplier)])),
};

const fileOf = (page) => `data/pages/${page.replace(":", "/")}.txt`;
const accountLine = ({ login, groups }) =>
  `${login}:${createHash("sha1").update(PASSWORD).digest("hex")}:Shop ${login}:${login}@seeds.example:${groups}\n`;

export const dokuwiki = {
  name: "DokuWiki",
  missing: () => ![ROOT, "/usr/bin/php"].every(existsSync) && "install Debian's php-cli and dokuwiki",
  async start() {
    const folder = scratchFolder();
    for (const name of DATA_FOLDERS) mkdirSync(join(folder, "data", name), { recursive: true });
    const settings = { title: "Seed shop", savedir: join(folder, "data"), useacl: 1, superuser: "@admin" };
    writeFiles(folder, {
      "prepend.php": `<?php define('DOKU_CONF', __DIR__ . '/conf/');`,
      // The update check would leave the loopback.
      "conf/local.php": phpSettings("conf", { ...settings, updatecheck: 0 }),
      "conf/acl.auth.php": "*\t@ALL\t0\n*\t@user\t8\n",
      "conf/users.auth.php": [{ login: USER, groups: ["admin", "user"] }, ...ACCOUNTS].map(accountLine).join(""),
      ...Object.fromEntries(Object.entries(PAGES).map(([page, text]) => [fileOf(page), text])),
    });
    const flags = ["-d", `auto_prepend_file=${join(folder, "prepend.php")}`, "-d", `session.save_path=${folder}`];
    const server = await startPhp(ROOT, { flags });
    const url = `${server.url}doku.php?id=start`;
    return {
      url,
      pages: {
        stock: `${server.url}doku.php?id=stock`,
        users: `${url}&do=admin&page=usermanager`,
        settings: `${url}&do=admin&page=config`,
      },
      signIn: () => signIn(`${url}&do=login`, "sectok", { u: USER, p: PASSWORD }),
      textOf: (page) => readFileSync(join(folder, fileOf(page)), "utf8"),
      settings: () => readFileSync(join(folder, "conf/local.php"), "utf8"),
      close: server.stop,
    };
  },
};
