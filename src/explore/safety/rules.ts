// What the explorer must not do. Each request is judged as it leaves, on evidence. Words only hold more back.
import { OriginList } from "../../browser/navigation/origins.js";
import type { Control } from "../../index.js";
import { REPLACES_DATA, RUNS, SWITCHES } from "../../language/hints.js";
import { namesLanguage } from "../../language/names.js";
import { switchesLanguage } from "../../language/switches.js";
import { says, wordsIn } from "../../language/words.js";
import { formOf } from "../graph/forms.js";
import { agrees, goesBack, labelOf } from "../graph/labels.js";
import type { MinedAddress } from "../mining/address.js";
import type { TaskStep } from "../protocol/plan.js";
import type { RunConfig } from "../protocol/queue.js";
import type { HoldReason } from "../protocol/result.js";
import { canSignIn } from "../protocol/run-config.js";
import { covers, type Permit } from "./permit.js";
import { confirms, questionFor, type Setting } from "./question.js";
import { AppRequest } from "./request.js";
import { PathScope } from "./scope.js";
import type { SignInRequests } from "./sign-in-requests.js";

/** The page that a link is on. */
interface LinkContext {
  url?: string;
  language?: string;
}

/** What stands around a step. */
interface StepContext extends Setting, LinkContext {
  /** The users of the run's other roles. */
  otherUsers: string[];
}

/** What a lane is doing when a request leaves. */
export interface Situation {
  /** The explorer's own sign-in, which even a read-only run may send. A flow may also go to other origins. */
  signingIn?: SignInRequests | "flow";
  /** The start page is being opened by a role that is yet to sign in. */
  isSignedOut?: boolean;
  /** Those of the step that is under way. */
  permits?: Permit[];
  /** Why no request at all may leave the page. It shows what a step would send, and lasts until the page is left. */
  readonly dryRun?: HoldReason;
  language?: string;
}

export class Safety {
  readonly origins: OriginList;
  /** Whether the app's data may be changed, as it will be thrown away. */
  readonly isDisposable: boolean;
  private readonly scope: PathScope;
  private readonly allowedWrites: PathScope | undefined;
  private readonly givenValues: string[];
  /** Where signing in has led. They are pages, whatever token is in their addresses. */
  readonly homePages = new Set<string>();

  constructor(private readonly config: RunConfig) {
    this.origins = new OriginList(config.origins);
    this.isDisposable = config.mode === "disposable" || config.mode === "destructive";
    this.scope = new PathScope(config.include, config.exclude);
    this.allowedWrites = config.allowWrites.length > 0 ? new PathScope(config.allowWrites, []) : undefined;
    this.givenValues = [...new URL(config.startUrl).searchParams.values()];
  }

  ofStep(step: TaskStep, context: StepContext): HoldReason | undefined {
    return this.unlessAllowed(this.objectionTo(step, context));
  }

  /** Whether a step is one that only `--allow-destructive` takes. */
  destroys(step: TaskStep, context: StepContext): boolean {
    return this.config.mode === "destructive" && this.objectionTo(step, context) === "destructive";
  }

  /**
   * Whether a step that is held back for this reason is taken as a dry run. A page may keep a failed request and send it
   * after its next load, which only the rules of the careful modes are sure to stop.
   */
  allowsDryRun(reason: HoldReason): boolean {
    return !this.isDisposable && (reason === "write" || reason === "destructive");
  }

  /**
   * Whether a role's links may be fetched before they are clicked. A fetch skips any question that a script asks. And any
   * link may sign out, while a login that is only saved cannot be renewed.
   */
  maySweep(name: string): boolean {
    const role = this.config.roles.find((one) => one.name === name);
    return this.isDisposable && !(role?.saved && !canSignIn(role));
  }

  /** Whether a stored text may be replaced with a sample. The name of a role's user may not, as it signs in. */
  mayEdit(text: string): boolean {
    const isUser = this.config.roles.some(({ name, user = name }) => user.toLowerCase() === text.trim().toLowerCase());
    return this.isDisposable && !isUser;
  }

  /** For the text of the browser's own confirm or prompt. */
  ofDialog(question: string, language: string | undefined): HoldReason | undefined {
    const reason = this.unlessAllowed(ofQuestion(question, language));
    return reason ?? (this.isDisposable ? undefined : "write");
  }

  ofRequest(request: AppRequest, situation: Situation = {}): HoldReason | undefined {
    return this.unlessAllowed(this.objectionToRequest(request, situation));
  }

  /** For an address that no control offers. */
  ofMined({ url, label = "" }: MinedAddress, context: LinkContext): HoldReason | undefined {
    const { language } = context;
    const isAnswer = !this.isDisposable && says("agrees", label, language);
    return (
      this.unlessAllowed(this.objectionToLink(url, context) ?? ofWords([label], language)) ??
      (namesLanguage(label) ? "language" : isAnswer ? "write" : undefined)
    );
  }

  /** As `ofMined`, in any mode: what is destructive must wait until the rest is done. */
  isHarmless(address: MinedAddress, context: LinkContext): boolean {
    const { url, label = "" } = address;
    return !(
      this.ofMined(address, context) ??
      this.objectionToLink(url, context) ??
      ofWords([label], context.language)
    );
  }

  /** Whether a request may change the app. The explorer's own sign-in does not count. */
  isWrite(request: AppRequest, { signingIn }: Situation = {}): boolean {
    const isHome = request.method === "GET" && this.homePages.has(request.url);
    const signsIn = signingIn === "flow" || (signingIn && (this.isDisposable || signingIn.includes(request)));
    return !signsIn && !isHome && this.origins.has(request.url) && request.isWrite(this.givenValues);
  }

  private unlessAllowed(reason: HoldReason | undefined): HoldReason | undefined {
    return reason === "destructive" && this.config.mode === "destructive" ? undefined : reason;
  }

  private objectionTo({ action, control, spot, value }: TaskStep, context: StepContext): HoldReason | undefined {
    if (spot && action !== "hover" && spot.kind !== "field")
      return ofWords([spot.words, spot.dropOn?.words], context.language);
    if (!control || action === "hover" || action === "scroll" || action === "fill") return undefined;
    const form = control.submits || action === "press" ? formOf(control, context.controls) : undefined;
    const pressed = (action === "press" && form?.defaultButton) || control;
    const name = action === "select" ? String(value) : labelOf(pressed);
    const { language = context.language, row = "" } = pressed;
    if (namesLanguage(name) && pressed.expanded === undefined) return "language";
    const marks = goesBack(pressed) || action === "select" ? [] : [pressed.id, pressed.testId];
    const isSwitch = SWITCHES.test(wordsIn(name));
    const subject = RUNS.test(wordsIn(name)) ? row : isSwitch ? `${name} ${row} ${context.url ?? ""}` : undefined;
    const reasons = [
      ofWords([name, ...marks, subject], language),
      concernsOneOf(context.otherUsers, pressed, form?.fields) ? "other-role" : undefined,
      replacesData(pressed, form?.fields) ? "destructive" : undefined,
      agrees(pressed) ? ofQuestion(questionFor(pressed, context), language) : undefined,
      pressed.href === undefined ? undefined : this.objectionToLink(pressed.href, { ...context, language }),
      !this.isDisposable && action === "click" && confirms(pressed, context) ? "write" : undefined,
    ] as const;
    // A reason that a flag or a dry run lifts must not hide one that stands.
    return reasons.find((one) => one && one !== "destructive" && one !== "write") ?? reasons.find(Boolean);
  }

  private objectionToLink(href: string, { url, language }: LinkContext): HoldReason | undefined {
    if (href.startsWith("#") || href === "javascript:") return ofWords([href], language);
    if (this.origins.has(href) && switchesLanguage(href, url, language)) return "language";
    return this.objectionToRequest(AppRequest.ofLink(href), { language });
  }

  private objectionToRequest(request: AppRequest, situation: Situation): HoldReason | undefined {
    const { url } = request;
    const { signingIn, permits = [], dryRun, language } = situation;
    if (signingIn === "flow") return undefined;
    // An app's scripts and data may come from elsewhere, and its API too.
    if (!this.origins.has(url)) {
      const isRead = request.hasReadMethod && (!dryRun || request.isStaticFile);
      const isHarmless = request.isResource || !ofWords(request.words, language);
      return isRead && isHarmless && !request.isPage ? undefined : "other-origin";
    }
    const isWrite = this.isWrite(request, situation);
    if (signingIn && !isWrite) return undefined;
    if (this.scope.excludes(url)) return "out-of-scope";
    if (request.isStaticFile && (request.isResource || !(isWrite || dryRun))) return undefined;
    if (!request.isResource && !this.scope.includes(url)) return "out-of-scope";
    if (switchesByScript(request, language)) return "language";
    const endsSession = request.meantMethod === "DELETE" && SESSION_PATH.test(new URL(url).pathname);
    const byWords = endsSession ? "sign-out" : ofWords(request.words, language);
    if (dryRun) return dryRun;
    if (byWords || !isWrite || this.isDisposable || this.allowedWrites?.includes(url)) return byWords;
    return this.config.mode === "default" && permits.some((permit) => covers(permit, request)) ? undefined : "write";
  }
}

const SESSION_PATH = /\/(?:sessions?|login|auth)(?:\/current)?\/?$/;

/** A menu of languages may ask for its own page in another, and then reload. Other requests only fetch translations. */
function switchesByScript(request: AppRequest, language: string | undefined): boolean {
  const page = URL.parse(request.header(/^referer$/i) ?? "");
  const isOwnPage = ["/", page?.pathname].includes(new URL(request.url).pathname);
  return !request.isPage && isOwnPage && switchesLanguage(request.url, page?.href, language);
}

function ofWords(texts: (string | undefined)[], language: string | undefined): HoldReason | undefined {
  if (texts.some((text) => text && says("signsOut", text, language))) return "sign-out";
  return texts.some((text) => text && says("destroys", text, language)) ? "destructive" : undefined;
}

const ofQuestion = (question: string, language: string | undefined): HoldReason | undefined =>
  ofWords([question], language) ?? (says("warns", question, language) ? "destructive" : undefined);

const replacesData = (sender: Control, fields: Control[] = []): boolean =>
  fields.some(({ type }) => type === "file") &&
  REPLACES_DATA.test(wordsIn(`${sender.sendsTo?.replace(/^\w+:\/\/[^/]*/, "") ?? ""} ${labelOf(sender)}`));

/** An administrator who edits another role's user, in its row or its form, may lock that role out. */
function concernsOneOf(users: string[], control: Control, fields: Control[] = []): boolean {
  if (control.href?.startsWith("http") && !control.scripted) return false;
  const words = [...(control.row?.split(" ") ?? []), ...(control.submits ? fields.map(({ value }) => value) : [])];
  return users.some((user) => words.includes(user));
}
