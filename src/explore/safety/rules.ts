// What the explorer must not do. Controls are judged by their words, and requests again as they leave.
import { unescape as unescapePath } from "node:querystring";
import type { GuardedRequest } from "../../browser/network/guard.js";
import { OriginList } from "../../browser/origins.js";
import type { Control, OutlineLine } from "../../index.js";
import { type Entry, entriesOfBody, entriesOfQuery } from "../../model/payload.js";
import { graphqlOperationsIn } from "../graph/graphql.js";
import { goesBack, isPassword, nameOf, signsIn } from "../graph/labels.js";
import { MultiMap } from "../graph/multi-map.js";
import { COMMAND } from "../graph/patterns.js";
import type { MinedAddress } from "../mining/address.js";
import type { PlannedStep } from "../protocol/plan.js";
import type { RunConfig } from "../protocol/queue.js";
import type { HoldReason } from "../protocol/result.js";
import { PathScope } from "./scope.js";
import { warningBefore } from "./warning.js";
import { CHANGES_SOFTWARE, IRREVERSIBLE, isDestructive, isLanguage, SIGN_OUT, wordsIn } from "./words.js";

const AGREES = /^(?:yes|ok|okay|confirm|continue|proceed|i understand|do it|sure)\b/;
/** Such a button does what its row says. */
const RUNS = /^(?:run|go|execute|start|apply)(?: now)?$/;
const SWITCHES = /^(?:enable|activate|install|update|upgrade)(?: now| all)?$/;
const READS = new Set(["GET", "HEAD", "OPTIONS"]);
const ASSET = /\.(?:m?js|css|map|svg|png|jpe?g|gif|webp|ico|woff2?)$/i;
const ASSET_TYPES = /^(?:Script|Stylesheet|Image|Font|Media|Manifest|TextTrack)$/;

export interface SafetyRules {
  origins: OriginList;
  scope?: PathScope;
  allowDestructive: boolean;
  readOnly: boolean;
}

export const safetyRulesOf = ({ origins, include, exclude, allowDestructive, readOnly }: RunConfig): SafetyRules => ({
  origins: new OriginList(origins),
  scope: new PathScope(include, exclude),
  allowDestructive,
  readOnly,
});

/** What stands around a step. */
export interface StepContext {
  controls: Control[];
  /** The words of the open dialog, or those that appeared with the control. */
  question: string;
  lines?: OutlineLine[];
  /** The page's address. */
  url?: string;
  signedIn: boolean;
  /** The users of the run's other roles. */
  otherUsers?: string[];
}

export class Safety {
  constructor(private readonly rules: SafetyRules) {}

  ofStep({ action, control, spot, value }: PlannedStep, setting: StepContext): HoldReason | undefined {
    if (spot && action !== "hover" && spot.kind !== "field") return this.ofWords([spot.words]);
    if (!control || action === "hover" || action === "scroll" || action === "fill") return undefined;
    const sends = control.submits || action === "press";
    const form = control.form === undefined || !sends ? [] : formsIn(setting.controls).get(control.form);
    // Enter in a field presses its form's first button.
    const pressed = action === "press" ? (form.find(({ submits }) => submits) ?? control) : control;
    const name = action === "select" ? String(value) : nameOf(pressed);
    // "Enable" does what its row, or the page's address, says that it is about.
    const about = SWITCHES.test(wordsIn(name)) ? `${name} ${pressed.row ?? ""} ${setting.url ?? ""}` : undefined;
    if (isLanguage(name) && pressed.expanded === undefined) return "language";
    const asked = AGREES.test(wordsIn(name))
      ? this.ofQuestion(`${setting.question} ${warningBefore(pressed, setting.controls, setting.lines ?? [])}`)
      : undefined;
    const marks = goesBack(pressed) || action === "select" ? [] : [pressed.id, pressed.testId];
    return (
      this.ofWords([name, ...marks, RUNS.test(wordsIn(name)) ? pressed.row : undefined]) ??
      (about && CHANGES_SOFTWARE.test(wordsIn(about)) && !this.rules.allowDestructive ? "destructive" : undefined) ??
      (concernsOneOf(setting.otherUsers ?? [], pressed, form) ? "other-role" : undefined) ??
      asked ??
      (pressed.href === undefined ? undefined : this.ofLink(pressed.href)) ??
      (sends ? this.ofPasswords(pressed, form, setting) : undefined)
    );
  }

  /** For the text of a confirmation. */
  ofQuestion(question: string): HoldReason | undefined {
    const irreversible = IRREVERSIBLE.test(wordsIn(question)) && !this.rules.allowDestructive;
    return this.ofWords([question]) ?? (irreversible ? "destructive" : undefined);
  }

  /** `signingIn`: the explorer's own sign-in, which even a read-only run may send. */
  ofRequest({ url, method, type, body, headers }: GuardedRequest, signingIn = false): HoldReason | undefined {
    const { origins, scope, readOnly } = this.rules;
    const writes = !READS.has(method);
    // An app's scripts and data may come from elsewhere.
    if (!origins.has(url)) return writes || type === "Document" ? "other-origin" : undefined;
    if (signingIn) return undefined;
    if (scope?.excludes(url)) return "out-of-scope";
    const { pathname, hash } = new URL(url);
    if (!writes && ASSET.test(pathname)) return undefined;
    if (!ASSET_TYPES.test(type) && scope?.includes(url) === false) return "out-of-scope";
    const header = (name: RegExp): string | undefined => Object.entries(headers).find(([key]) => name.test(key))?.[1];
    const entries = [...entriesOfQuery(url), ...entriesOfBody(body ?? "", header(/^content-type$/i) ?? "")];
    const commands = commandsIn(entries);
    const inContext = commands.length > 0 ? [pathname, ...subjectsIn(entries), ...commands].join(" ") : undefined;
    const endsSession = method === "DELETE" && /\/(?:sessions?|login|auth)(?:\/current)?\/?$/.test(pathname);
    const words = [
      method,
      header(/^x-http-method/i),
      header(/^soapaction$/i),
      unescapePath(pathname),
      hash,
      ...commands,
      inContext,
    ];
    return (endsSession ? "sign-out" : this.ofWords(words)) ?? (writes && readOnly ? "write" : undefined);
  }

  /** For an address that no control offers. */
  ofMined({ url, label }: MinedAddress): HoldReason | undefined {
    const isLanguageLink = label !== undefined && isLanguage(label);
    return this.ofLink(url) ?? this.ofWords([label]) ?? (isLanguageLink ? "language" : undefined);
  }

  ofLink(href: string): HoldReason | undefined {
    if (href.startsWith("#") || href === "javascript:") return this.ofWords([href]);
    if (/[?&](?:lang|locale|hl)=/.test(href) && this.rules.origins.has(href)) return "language";
    return this.ofRequest({ url: href, method: "GET", type: "Document", body: undefined, headers: {} });
  }

  private ofWords(texts: (string | undefined)[]): HoldReason | undefined {
    const all = texts.flatMap((text) => (text ? wordsIn(text) : []));
    if (all.some((words) => SIGN_OUT.test(words))) return "sign-out";
    return all.some(isDestructive) && !this.rules.allowDestructive ? "destructive" : undefined;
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

const forms = new WeakMap<Control[], MultiMap<Control>>();

/** Sorted once for a page, as each of its thousands of controls may be judged. */
function formsIn(controls: Control[]): MultiMap<Control> {
  let byForm = forms.get(controls);
  if (!byForm) {
    byForm = new MultiMap();
    for (const control of controls) if (control.form !== undefined) byForm.add(control.form, control);
    forms.set(controls, byForm);
  }
  return byForm;
}

/** An administrator who edits another role's user, in its row or its form, may lock that role out. */
function concernsOneOf(users: string[], control: Control, form: Control[]): boolean {
  if (control.href?.startsWith("http") && !control.scripted) return false;
  const words = [...(control.row?.split(" ") ?? []), ...(control.submits ? form.map(({ value }) => value) : [])];
  return users.some((user) => words.includes(user));
}

/** What a request's fields say that it does. Other values are what somebody typed, and say nothing. */
function commandsIn(entries: Entry[]): string[] {
  const named = entries.flatMap(({ name, value }) => {
    const [key = "", ...inBrackets] = name.replace(/.*\.(?=\w+$)/, "").split(/[[\]]+/);
    const isWord = /^[\w./:-]{1,80}$/.test(value);
    if (COMMAND.test(key) || key === "type") return [...inBrackets, isWord ? value : ""];
    // A field that begins with a verb is a button, unless it is switched off.
    const isVerb = /^(?:log ?out|sign ?out|delete|del|remove|destroy|purge|disable|uninstall)\b/;
    const isOn = !/^(?:0|false|off|no)$/i.test(value);
    return isOn ? [key, ...inBrackets.slice(0, 1)].filter((part) => isVerb.test(wordsIn(part))) : [];
  });
  const mutations = graphqlOperationsIn(entries).flatMap(({ writes, words }) => (writes ? words : []));
  return [...named, ...mutations];
}

/** `page=extension` says nothing alone, but tells what `enable` is about. */
const subjectsIn = (entries: Entry[]): string[] =>
  entries.flatMap(({ name, value }) =>
    /^(?:page|module|section|tab)$/i.test(name) ? value : /^(?:plugin|extension|ext)$/i.test(name) ? name : [],
  );
