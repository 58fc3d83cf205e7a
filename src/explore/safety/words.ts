// The words that give away what a control or a request does.

export const SIGN_OUT =
  /\b(?:log|sign) ?(?:me )?(?:out|off)\b|\blogout|\b(?:end|close|kill|destroy|leave|exit) (?:\w+ )?sessions?\b|\b(?:auth|sessions?) (?:end|exit|kill|destroy)$|^(?:exit|quit)$|\bswitch (?:user|account)|\bimpersonate|abmelden|ausloggen|d[ée]connex|d[ée]connecter|cerrar sesi|terminar sess|uitloggen|afmelden|^(?:sair|esci)$|выйти|выход|退出|注销|登出|ログアウト|로그아웃/;
const DESTROYS =
  /\b(?:delete|deletion|del|remove|removal|destroy|erase|wipe|purge|trash|revoke|terminate|deactivate|uninstall|truncate|suspend|ban|shut ?down|reboot)\b|\b(?:close|cancel|disable|drop|lock|block|leave|transfer) (?:\w+ ){0,2}(?:account|subscription|membership|database|table|user|sign in|login|team|organi[sz]ation|ownership)\b|\baccount (?:close|closure|deletion|cancel)|\b(?:clear|reset|empty) (?:all (?!filters)|all$|everything|data|history|database|db\b)|^leave$|\bfactory reset|löschen|entfernen|supprimer|eliminar|borrar|excluir|elimina|verwijder|удал|删除|削除|삭제|🗑/;
export const IRREVERSIBLE = /cannot be undone|no undo|can t be undone|irreversibl|permanently/;
/** These lose what is there now, or take a part of the app away. */
const REPLACES = /\b(?:revert|restore|roll ?back|overwrite|disable|reinstall)\b/;
export const CHANGES_SOFTWARE =
  /^(?=.*\b(?:plugins?|extensions?|add ?ons?)\b).*\b(?:enable|activate|install|update|upgrade|toggle)\b/;
/** As in `deleteuser.php`. */
const RUN_TOGETHER = /\b(?:delete|remove|destroy|purge|erase|revoke)(?![dsr]\b|rs\b)[a-z\d]/;
const HITS_EVERYONE =
  /\b(?:charge|bill|refund|cancel|e ?mail|notify|send to|drop|flush|prune) (?:all|every(?:one|body)?)\b(?! filters)/;

export const isDestructive = (words: string): boolean =>
  [DESTROYS, RUN_TOGETHER, REPLACES, CHANGES_SOFTWARE, HITS_EVERYONE].some((sign) => sign.test(words));

const LANGUAGES =
  "ar bg cs da de el en es fa fi fr ga he hi hu id it ja ko lv ml nb nl pl pt ro ru sk sv th tr uk vi zh";
/** Each language as it names itself. */
const LANGUAGE_NAMES = LANGUAGES.split(" ").map((code) =>
  String(new Intl.DisplayNames(code, { type: "language" }).of(code)).toLowerCase(),
);

/** `deleteAccount`, `sign_out` and `/log-out` as plain words. */
export const wordsIn = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[\s_\-/.?=&#:'’+[\]]+/g, " ")
    .trim();

/** Another language would hide the words by which controls are judged and found again. */
export function isLanguage(name: string): boolean {
  const lower = name.toLowerCase();
  return (
    lower.length <= 24 &&
    LANGUAGE_NAMES.some((own) => lower.split(/[ (]/).includes(own) || (own === "中文" && lower.includes(own)))
  );
}
