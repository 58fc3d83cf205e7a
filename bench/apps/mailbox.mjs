// The shop's mail, as a Maildir that Dovecot serves.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, scratchFolder, startProgram, writeFiles } from "./programs.mjs";
import { codeOf, cycle, range, variety } from "./shop.mjs";

export const DOVECOT = "/usr/sbin/dovecot";
const FOLDERS = ["Archive", "Drafts", "Sent", "Suppliers", "Trash"];
const TOPICS = [
  ["Orders <orders@seeds.example>", "New order for NAME"],
  ["Freight desk <freight@carrier.example>", "Shipment of NAME is on its way"],
  ["Seed lab <lab@trials.example>", "Germination report for NAME"],
  ["Accounts <accounts@growers.example>", "Invoice for NAME"],
  ["Help desk <help@seeds.example>", "A customer asks about NAME"],
  ["Store room <stock@seeds.example>", "NAME is running low"],
  ["Catalogue <catalogue@seeds.example>", "Proof of the page on NAME"],
];

/** The oldest comes first. */
export const MESSAGES = range(120).map((n) => {
  const [from, subject] = cycle(TOPICS, n);
  const date = new Date(Date.UTC(2024, 2, 1, 8 + n * 7));
  return { id: n, from, subject: subject.replace("NAME", variety(n)), date, seen: n % 4 > 0, reference: codeOf(n) };
});

const textOf = ({ id, from, subject, date, reference }) => `From: ${from}
To: shop@seeds.example
Subject: ${subject}
Date: ${date.toUTCString()}
Message-ID: <${id}@seeds.example>
Content-Type: text/plain; charset=utf-8

Hello,

${subject}. Please quote reference ${reference} when you reply.
`;

/** Dovecot reads no mail as root, so root runs all of it as nobody. */
function owner() {
  const id = (flag) => String(execFileSync("id", [flag, ...(process.getuid() === 0 ? ["nobody"] : [])])).trim();
  return { user: id("-un"), group: id("-gn"), uid: Number(id("-u")), gid: Number(id("-g")) };
}

const settingsOf = ({ folder, port, password, user, group }) => `protocols = imap
listen = 127.0.0.1
base_dir = ${folder}/run
state_dir = ${folder}/run
log_path = /dev/stderr
ssl = no
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
mail_location = maildir:${folder}/mail
passdb {
  driver = static
  args = password=${password}
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${folder}
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;

/** A Maildir keeps a message's flags in its file's name: https://cr.yp.to/proto/maildir.html */
const fileOf = ({ id, date, seen }) => `${date / 1000}.m${id}.shop:2,${seen ? "S" : ""}`;

export async function startMailbox(password) {
  const [folder, port, { uid, gid, ...names }] = [scratchFolder(), await freePort(), owner()];
  const pathOf = (box, part) => join(folder, "mail", box === "INBOX" ? "" : `.${box}`, part);
  const boxes = ["INBOX", ...FOLDERS];
  for (const box of boxes) for (const part of ["cur", "new", "tmp"]) mkdirSync(pathOf(box, part), { recursive: true });
  writeFiles(folder, {
    "dovecot.conf": settingsOf({ folder, port, password, ...names }),
    "mail/subscriptions": `${FOLDERS.join("\n")}\n`,
    ...Object.fromEntries(MESSAGES.map((message) => [`mail/cur/${fileOf(message)}`, textOf(message)])),
  });
  execFileSync("chown", ["-R", `${uid}:${gid}`, folder]);
  const stop = await startProgram([DOVECOT, "-F", "-c", join(folder, "dovecot.conf")], port, { uid, gid });
  const filesIn = (box) =>
    ["cur", "new"].flatMap((part) => readdirSync(pathOf(box, part)).map((file) => join(pathOf(box, part), file)));
  const idOf = (file) => Number(/^Message-ID: <(\d+)@/m.exec(readFileSync(file, "utf8"))?.[1]);
  const messagesIn = (box) => filesIn(box).map((file) => ({ id: idOf(file), flagged: /:2,.*F/.test(file) }));
  return { port, stop, messagesIn };
}
