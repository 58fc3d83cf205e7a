// Debian's WordPress in Japanese, on a MariaDB of its own, with 36 posts.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder, startPhp, startProgram, writeFiles } from "./programs.mjs";
import { codeOf, cycle, range } from "./shop.mjs";

const execute = promisify(execFile);

const ROOT = "/usr/share/wordpress";
const THEME = "twentytwentyone";
const MARIADB = "/usr/sbin/mariadbd";
const PACKAGES = ["wordpress", "wordpress-l10n", `wordpress-theme-${THEME}`, "mariadb-server", "php-cli", "php-mysql"];
const login = { user: "manager", password: "Sown-in-spring-7" };

const CROPS = ["トマト", "大根", "ほうれん草", "枝豆", "かぼちゃ"];
const TOPICS = ["の種まき", "の入荷", "の値下げ", "の育て方", "の収穫", "の予約受付", "の発芽試験", "の保存方法"];
const CATEGORIES = ["お知らせ", "栽培", "セール"];

const POSTS = range(36).map((n) => ({
  title: `${cycle(CROPS, n)}${cycle(TOPICS, n)}`,
  content: `ロット番号は ${codeOf(n)}、一箱の価格は ${codeOf(n) * 120} 円です。`,
  category: cycle(CATEGORIES, n),
  date: new Date(Date.UTC(2024, 0, 8 + n * 9, 9, 30)).toISOString().slice(0, 19).replace("T", " "),
  status: n % 7 === 3 ? "draft" : "publish",
}));

const config = (constants) => `<?php
${Object.entries(constants)
  .map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`)
  .join("\n")}
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`;

const PLUGIN = `<?php
// Nothing may leave the loopback: no update check, no mail and no Gravatar.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site is offline.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
add_action('admin_init', function () {
  foreach (['core', 'plugins', 'themes'] as $part) remove_action('admin_init', "_maybe_update_$part");
  remove_action('admin_print_scripts', 'print_emoji_detection_script');
}, 0);
// The block editor alone takes longer to load than a whole task should.
add_filter('use_block_editor_for_post', '__return_false');
`;

const INSTALL = `<?php
define('WP_INSTALLING', true);
require __DIR__ . '/site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
$user = wp_install('種の店', '${login.user}', 'manager@seeds.example', false, '', '${login.password}', 'ja')['user_id'];
update_option('WPLANG', 'ja');
update_option('timezone_string', 'Asia/Tokyo');
update_option('permalink_structure', '');
// The first visit to a new site would otherwise run a test to set this.
update_option('can_compress_scripts', 0);
wp_delete_post(1, true);
foreach (json_decode(file_get_contents(__DIR__ . '/posts.json')) as $post)
  wp_insert_post([
    'post_author' => $user, 'post_title' => $post->title, 'post_content' => $post->content, 'post_date' => $post->date,
    'post_status' => $post->status, 'post_category' => [wp_create_category($post->category)],
  ]);
`;

/** It listens only on a socket in the private folder, so it needs no accounts. */
async function startDatabase(folder) {
  const [data, socket] = [join(folder, "data"), join(folder, "db.sock")];
  mkdirSync(data);
  const flags = ["--skip-networking", "--skip-grant-tables", "--skip-innodb", "--default-storage-engine=MyISAM"];
  const place = [`--datadir=${data}`, `--socket=${socket}`, `--user=${userInfo().username}`];
  const stop = await startProgram([MARIADB, "--no-defaults", ...place, ...flags], socket);
  const sql = async (text) => (await execute("mariadb", ["--no-defaults", "-S", socket, "-Ne", text])).stdout;
  return { socket, sql, stop };
}

export const wordpress = {
  name: "wordpress",
  login,
  missing: () =>
    ![`${ROOT}/wp-content/languages/ja.mo`, `${ROOT}/wp-content/themes/${THEME}`, MARIADB].every(existsSync) &&
    `install Debian's ${PACKAGES.join(", ")}`,
  install: ({ fromDebian }) => fromDebian(PACKAGES),
  async start(publicUrl) {
    const folder = scratchFolder();
    const site = join(folder, "site");
    const database = await startDatabase(folder);
    // Debian's own wp-config.php reads /etc, so the site is a copy with another one.
    const own = ["wp-config.php", "wp-content", ".htaccess"].map((name) => join(ROOT, name));
    cpSync(ROOT, site, { recursive: true, filter: (path) => !own.includes(path) });
    writeFiles(folder, {
      "site/wp-config.php": config({
        ...{ DB_NAME: "site", DB_USER: "root", DB_PASSWORD: "", DB_HOST: `localhost:${database.socket}` },
        ...{ DB_CHARSET: "utf8mb4", WP_HOME: publicUrl, WP_SITEURL: publicUrl, WP_DEFAULT_THEME: THEME },
        ...{ WP_HTTP_BLOCK_EXTERNAL: true, DISABLE_WP_CRON: true, AUTOMATIC_UPDATER_DISABLED: true },
      }),
      "site/wp-content/mu-plugins/bench.php": PLUGIN,
      "install.php": INSTALL,
      "posts.json": JSON.stringify(POSTS),
    });
    for (const name of ["languages", "themes"])
      symlinkSync(join(ROOT, "wp-content", name), join(site, "wp-content", name));

    await database.sql("CREATE DATABASE site; CREATE DATABASE seed");
    await execute("php", [join(folder, "install.php")]);
    const tables = (await database.sql("SHOW TABLES FROM site")).trim().split("\n");
    const forTables = (statement) => database.sql(tables.map(statement).join(";"));
    await forTables((table) => `CREATE TABLE seed.${table} AS SELECT * FROM site.${table}`);
    const php = await startPhp(site, { flags: ["-d", "opcache.enable_cli=1"] });
    return {
      port: Number(new URL(php.url).port),
      reset: () => forTables((table) => `TRUNCATE site.${table}; INSERT site.${table} SELECT * FROM seed.${table}`),
      close() {
        php.stop();
        database.stop();
      },
    };
  },
};
