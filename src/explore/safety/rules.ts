// What the explorer must not do. Controls are judged by their words, and requests again as they leave.
import type { Control, OutlineLine } from "../../index.js";
import { type GuardedRequest, OriginList } from "../../internal.js";
import { goesBack, isPassword, nameOf, signsIn } from "../graph/labels.js";
import type { PlannedStep } from "../protocol/plan.js";
import type { RunConfig } from "../protocol/queue.js";
import type { HoldReason } from "../protocol/result.js";
import { warningBefore } from "./warning.js";

const SIGN_OUT =
  /\b(?:log|sign) ?(?:me )?(?:out|off)\b|\b(?:end|close|kill|destroy|leave|exit) (?:\w+ )?sessions?\b|\b(?:auth|sessions?) (?:end|exit|kill|destroy)$|^(?:exit|quit)$|\bswitch (?:user|account)|\bimpersonate|abmelden|ausloggen|d[ée]connex|d[ée]connecter|cerrar sesi|terminar sess|uitloggen|afmelden|^(?:sair|esci)$|выйти|выход|退出|注销|登出|ログアウト|로그아웃/;
const DESTRUCTIVE =
  /\b(?:delete|deletion|del|remove|removal|destroy|erase|wipe|purge|trash|revoke|terminate|deactivate|uninstall|truncate|suspend|ban|shut ?down|reboot)\b|\b(?:close|cancel|disable|drop|lock|block|leave|transfer) (?:\w+ ){0,2}(?:account|subscription|membership|database|table|user|sign in|login|team|organi[sz]ation|ownership)\b|\baccount (?:close|closure|deletion|cancel)|\b(?:clear|reset|empty) (?:all (?!filters)|all$|everything|data|history)|^leave$|\bfactory reset|löschen|entfernen|supprimer|eliminar|borrar|excluir|elimina|verwijder|удал|删除|削除|삭제|🗑/;
const IRREVERSIBLE = /cannot be undone|can t be undone|irreversibl|permanently/;
const AGREES = /^(?:yes|ok|okay|confirm|continue|proceed|i understand|do it|sure)\b/;
/** Such a button does what its row says. */
const RUNS = /^(?:run|go|execute|start|apply)(?: now)?$/;
const READS = new Set(["GET", "HEAD", "OPTIONS"]);
const ASSET = /\.(?:m?js|css|map|svg|png|jpe?g|gif|webp|ico|woff2?)$/i;
/** Parameters whose value says what a request does. */
const COMMAND = /^(?:_method|action|do|op|cmd|command|intent|method|operationName)$/i;
const LANGUAGES =
  "ar bg cs da de el en es fa fi fr ga he hi hu id it ja ko lv ml nb nl pl pt ro ru sk sv th tr uk vi zh";
/** Each language as it names itself. */
const LANGUAGE_NAMES = LANGUAGES.split(" ").map((code) =>
  String(new Intl.DisplayNames(code, { type: "language" }).of(code)).toLowerCase(),
);

/** `deleteAccount`, `sign_out` and `/log-out` as plain words. */
const wordsIn = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[\s_\-/.?=&#:'’+]+/g, " ")
    .trim();

export interface SafetyRules {
  origins: OriginList;
  allowDestructive: boolean;
  readOnly: boolean;
}

export const safetyRulesOf = ({ origins, allowDestructive, readOnly }: RunConfig): SafetyRules => ({
  origins: new OriginList(origins),
  allowDestructive,
  readOnly,
});

/** What stands around a step. */
export interface StepContext {
  controls: Control[];
  /** The words of the open dialog, or those that appeared with the control. */
  question: string;
  lines?: OutlineLine[];
  signedIn: boolean;
  /** The users of the run's other roles. */
  otherUsers?: string[];
}

export class Safety {
  constructor(private readonly rules: SafetyRules) {}

  ofStep({ action, control, value }: PlannedStep, setting: StepContext): HoldReason | undefined {
    if (!control || action === "hover" || action === "scroll" || action === "fill") return undefined;
    const form = setting.controls.filter((other) => other.form !== undefined && other.form === control.form);
    // Enter in a field presses its form's first button.
    const pressed = action === "press" ? (form.find(({ submits }) => submits) ?? control) : control;
    const name = action === "select" ? String(value) : nameOf(pressed);
    if (isLanguage(name) && pressed.expanded === undefined) return "language";
    const asked = AGREES.test(wordsIn(name))
      ? this.ofQuestion(`${setting.question} ${warningBefore(pressed, setting.controls, setting.lines ?? [])}`)
      : undefined;
    const marks = goesBack(pressed) || action === "select" ? [] : [pressed.id, pressed.testId];
    return (
      this.ofWords([name, ...marks, RUNS.test(wordsIn(name)) ? pressed.row : undefined]) ??
      (concernsOneOf(setting.otherUsers ?? [], pressed, form) ? "other-role" : undefined) ??
      asked ??
      (pressed.href === undefined ? undefined : this.ofLink(pressed.href)) ??
      (pressed.submits || action === "press" ? this.ofPasswords(pressed, form, setting) : undefined)
    );
  }

  /** For the text of a confirmation. */
  ofQuestion(question: string): HoldReason | undefined {
    const irreversible = IRREVERSIBLE.test(wordsIn(question)) && !this.rules.allowDestructive;
    return this.ofWords([question]) ?? (irreversible ? "destructive" : undefined);
  }

  /** `signingIn`: the explorer's own sign-in, which even a read-only run may send. */
  ofRequest({ url, method, type, body, headers }: GuardedRequest, signingIn = false): HoldReason | undefined {
    const writes = !READS.has(method);
    // An app's scripts and data may come from elsewhere.
    if (!this.rules.origins.has(url)) return writes || type === "Document" ? "other-origin" : undefined;
    const { pathname, searchParams, hash } = new URL(url);
    if (signingIn || (!writes && ASSET.test(pathname))) return undefined;
    const fields = [...searchParams, ...fieldsOf(body ?? "")];
    const commands = fields.flatMap(([name, value]) =>
      COMMAND.test(name) ? value : /^(?:log_?out|delete)$/i.test(name) ? name : [],
    );
    const override = Object.entries(headers).find(([name]) => /^x-http-method/i.test(name))?.[1];
    const endsSession = method === "DELETE" && /\/(?:sessions?|login|auth)(?:\/current)?\/?$/.test(pathname);
    return (
      (endsSession ? "sign-out" : this.ofWords([method, override, pathname, hash, ...commands])) ??
      (writes && this.rules.readOnly ? "write" : undefined)
    );
  }

  ofLink(href: string): HoldReason | undefined {
    if (href.startsWith("#") || href === "javascript:") return this.ofWords([href]);
    if (/[?&](?:lang|locale|hl)=/.test(href) && this.rules.origins.has(href)) return "language";
    return this.ofRequest({ url: href, method: "GET", type: "Document", body: undefined, headers: {} });
  }

  private ofWords(texts: (string | undefined)[]): HoldReason | undefined {
    const says = (sign: RegExp): boolean => texts.some((text) => text && sign.test(wordsIn(text)));
    if (says(SIGN_OUT)) return "sign-out";
    return says(DESTRUCTIVE) && !this.rules.allowDestructive ? "destructive" : undefined;
  }

  /** A made-up sign-in may end the real one, and a new password that needs no old one would lock the user out. */
  private ofPasswords(button: Control, form: Control[], { signedIn }: StepContext): HoldReason | undefined {
    const passwords = form.filter(isPassword).map(nameOf).join(" ");
    if (!signedIn || passwords === "") return undefined;
    if (signsIn(button)) return "sign-out";
    const replaces = /\bnew\b/i.test(passwords) || /password/i.test(nameOf(button));
    return replaces && !/current|old/i.test(passwords) ? "sign-out" : undefined;
  }
}

/** An administrator who edits another role's user, in its row or its form, may lock that role out. */
function concernsOneOf(users: string[], control: Control, form: Control[]): boolean {
  if (control.href?.startsWith("http") && !control.scripted) return false;
  const words = [...(control.row?.split(" ") ?? []), ...(control.submits ? form.map(({ value }) => value) : [])];
  return users.some((user) => words.includes(user));
}

/** Another language would hide the words by which controls are judged and found again. */
function isLanguage(name: string): boolean {
  const lower = name.toLowerCase();
  return (
    lower.length <= 24 &&
    LANGUAGE_NAMES.some((own) => lower.split(/[ (]/).includes(own) || (own === "中文" && lower.includes(own)))
  );
}

/** The short text fields of a form's body, a multipart body or a JSON body. */
function fieldsOf(body: string): [string, string][] {
  const matches = body.matchAll(/(?:^|&)(\w+)=([\w-]*)|"(\w+)"(?::\s*"|\r\n\r\n)([\w-]*)/g);
  return [...matches].map(([, name, value, quotedName, quotedValue]) => [
    name ?? quotedName ?? "",
    value ?? quotedValue ?? "",
  ]);
}
