// What a user does in each app. A task that is `repeatable` can run again with no reset.
import { randomBytes } from "node:crypto";

const click = (query, more) => ({ action: "click", query, ...more });
const button = (query, more) => click(query, { role: "button", ...more });
const link = (query, more) => click(query, { role: "link", ...more });
const fill = (query, value, more) => ({ action: "fill", query, value, ...more });

const giteaPage = (path) => `/user/login?redirect_to=${encodeURIComponent(`/manager/seed-shop/${path}`)}`;
const giteaSignIn = ({ user, password }) => [
  fill("Username or Email Address", user),
  fill("Password", password),
  button("Sign In"),
];

// Debian's translation lacks some labels, which stay English.
const wordpressSignIn = ({ user, password }) => [
  fill("Username or Email Address", user),
  fill("パスワード", password),
  button("ログイン"),
];

export const TASKS = [
  {
    app: "gitea",
    name: "create",
    description: "Sign in, create an issue with a title and a text, then edit its title and save.",
    repeatable: true,
    path: giteaPage("issues/new"),
    steps: ({ login, unique }) => [
      ...giteaSignIn(login),
      fill("Title", `Mould in crate ${unique}`),
      fill("Leave a comment", "Found 14 damp packets, worth 128400 yen, in the delivery of 3 March 2024."),
      button("Create Issue"),
      button("Edit"),
      fill("title", `Damp in crate ${unique}`, { role: "textbox" }),
      button("Save"),
    ],
  },
  {
    app: "gitea",
    name: "find",
    description: "Sign in, search the open issues, sort them oldest first, open one and download its attachment.",
    repeatable: true,
    path: giteaPage("issues"),
    steps: ({ login }) => [
      ...giteaSignIn(login),
      fill("Search", "germination"),
      { action: "press", value: "Enter" },
      click("Sort"),
      click("Oldest"),
      link("Low germination of Purple Kale"),
      link("trial-4329.gz"),
    ],
  },
  {
    app: "wordpress",
    name: "create",
    description:
      "Sign in, write a post with a title, a tag and a category, publish it, then change its title and update.",
    repeatable: true,
    path: "/wp-admin/post-new.php",
    steps: ({ login, unique }) => [
      ...wordpressSignIn(login),
      fill("Add title", `春の特売 ${unique}`),
      fill("新規タグを追加", "特売"),
      { action: "check", query: "セール" },
      button("公開"),
      fill("Add title", `夏の特売 ${unique}`),
      button("更新"),
    ],
  },
  {
    app: "wordpress",
    name: "find",
    description: "Sign in, search the posts, sort them by title, open one and move it to the trash.",
    path: "/wp-admin/edit.php",
    steps: ({ login }) => [
      ...wordpressSignIn(login),
      fill("投稿を検索", "トマト"),
      button("投稿を検索"),
      link("タイトル"),
      link("“トマトの入荷” (Edit)"),
      link("ゴミ箱へ移動"),
    ],
  },
  {
    app: "tiddlywiki",
    name: "create",
    description:
      "Create a note with a title, a text and a tag, save it, then edit its text and save again. Reload, and open it.",
    repeatable: true,
    path: "/",
    steps: ({ unique }) => [
      button("new tiddler"),
      fill("New Tiddler", `Crate ${unique}`),
      fill("Type the text for this tiddler", "Holds 14 packets, worth 128400 yen."),
      fill("tag name", "Reorder"),
      { action: "press", value: "Enter" },
      button("Confirm changes to this tiddler"),
      button("Edit this tiddler", { in: "Reorder" }),
      fill("Type the text for this tiddler", "Holds 12 packets, worth 110100 yen."),
      button("Confirm changes to this tiddler"),
      { action: "reload" },
      { action: "fill", target: { role: "searchbox" }, value: unique },
      { action: "click", target: { role: "link", label: `Crate ${unique}`, nth: 1 } },
    ],
  },
  {
    app: "tiddlywiki",
    name: "find",
    description: "List the recent notes, search, open a note, download it as JSON, then delete it.",
    path: "/",
    steps: () => [
      click("Recent"),
      { action: "fill", target: { role: "searchbox" }, value: "Kale" },
      // The results list a note twice: by its title, and among all matches.
      { action: "click", target: { role: "link", label: "Purple Kale", nth: 1 } },
      button("more", { in: "Stock" }),
      button("export tiddler"),
      click("JSON file"),
      button("more", { in: "Stock" }),
      button("delete", { dialog: "accept" }),
    ],
  },
].map((task) => ({ ...task, id: `${task.app}-${task.name}` }));

/** Takes the task's steps on its site, and returns the parameters that it used. An error has the number of its `step`. */
export async function perform({ id, site, path, steps }, observer) {
  const unique = randomBytes(4).toString("hex");
  const list = [{ action: "open" }, ...steps({ login: site.login, unique })];
  const places = { open: `${site.url}${path}`, reload: "reload" };
  const take = (step) => (step.action in places ? observer.goto(places[step.action]) : observer.act(step));
  for (const [index, step] of list.entries())
    await take(step).catch((cause) => {
      throw Object.assign(new Error(`${id}, step ${index + 1}: ${cause.message}`, { cause }), { step: index + 1 });
    });
  return JSON.stringify(list).includes(unique) ? { unique } : {};
}
