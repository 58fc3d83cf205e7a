// A repository of 50 issues, made for one run on the Gitea that the environment names, and deleted afterwards.
import { randomBytes } from "node:crypto";
import { codeOf, cycle, range, variety } from "./shop.mjs";
import { signIn } from "./sign-in.mjs";

const { GITEA_URL, GITEA_USER, GITEA_PASSWORD } = process.env;

const LABELS = { germination: "2f7d5b", packing: "c98a2b", supplier: "3b6fb6", website: "8250df", urgent: "d1242f" };
const MILESTONES = ["Spring catalogue", "Summer trials", "Autumn bulbs"];
const PROBLEMS = [
  ["Low germination of NAME", "germination"],
  ["Packets of NAME split at the seam", "packing"],
  ["Delivery of NAME is overdue", "supplier"],
  ["Wrong photo on the page of NAME", "website"],
];

export const ISSUES = range(50).map((n) => {
  const [title, label] = cycle(PROBLEMS, n);
  return {
    number: n + 1,
    title: title.replace("NAME", variety(n)),
    labels: n % 7 === 0 ? [label, "urgent"] : [label],
    milestone: cycle(MILESTONES, n),
    closed: n % 5 === 3,
    lot: codeOf(n),
    comments: n % 2 ? [] : ["The store room is checking its records.", `This affects only lot ${codeOf(n)}.`],
  };
});

async function api(method, path, body) {
  const response = await fetch(new URL(`api/v1/${path}`, GITEA_URL), {
    method,
    headers: { authorization: `Basic ${btoa(`${GITEA_USER}:${GITEA_PASSWORD}`)}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Gitea refused ${method} ${path}: ${response.status} ${await response.text()}`);
  return response.status === 204 ? undefined : response.json();
}

async function seed(repo) {
  const ids = {};
  for (const [name, color] of Object.entries(LABELS))
    ids[name] = (await api("POST", `${repo}/labels`, { name, color })).id;
  for (const title of MILESTONES) ids[title] = (await api("POST", `${repo}/milestones`, { title })).id;
  for (const { number, title, labels, milestone, closed, comments } of ISSUES) {
    const body = "Reported by the shop counter. Please look into it before the next mailing.";
    const links = { labels: labels.map((name) => ids[name]), milestone: ids[milestone] };
    await api("POST", `${repo}/issues`, { title, body, closed, ...links });
    for (const comment of comments) await api("POST", `${repo}/issues/${number}/comments`, { body: comment });
  }
}

export const gitea = {
  name: "Gitea",
  missing: () =>
    !(GITEA_URL && GITEA_USER && GITEA_PASSWORD) &&
    "set GITEA_URL, GITEA_USER and GITEA_PASSWORD to a test instance of Gitea 1.25.5",
  account: { url: GITEA_URL, user: GITEA_USER, password: GITEA_PASSWORD },
  api,
  async start() {
    const name = `seed-shop-${randomBytes(2).toString("hex")}`;
    const repo = `repos/${GITEA_USER}/${name}`;
    const { html_url: url } = await api("POST", "user/repos", { name, auto_init: true, description: "The seed shop" });
    await seed(repo);
    return {
      url,
      pages: { issues: `${url}/issues`, issue: `${url}/issues/15`, settings: `${url}/settings` },
      signIn: () =>
        signIn(new URL("user/login", GITEA_URL).href, "_csrf", { user_name: GITEA_USER, password: GITEA_PASSWORD }),
      get: (path = "") => api("GET", `${repo}${path}`),
      close: () => api("DELETE", repo),
    };
  },
};
