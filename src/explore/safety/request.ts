// What a request is, to judge by itself: a read or a write, and the words in which it says what it does.
import { unescape as unescapePath } from "node:querystring";
import type { GuardedRequest } from "../../browser/network/guard.js";
import { type Entry, entriesOfBody, entriesOfQuery } from "../../browser/network/payload.js";
import { COMMAND_NAME, CSRF_NAME } from "../../language/hints.js";
import { wordsIn } from "../../language/words.js";
import { holdsToken } from "../../secrets/shapes.js";
import { graphqlOperationsIn } from "../graph/graphql.js";
import { COMMAND } from "../graph/patterns.js";

const READS = new Set(["GET", "HEAD", "OPTIONS"]);
const ASSET_PATH = /\.(?:m?js|css|map|svg|png|jpe?g|gif|webp|ico|woff2?)$/i;
const ASSET_TYPES = /^(?:Script|Stylesheet|Image|Font|Media|Manifest|TextTrack)$/i;
/** A socket's message that is no object begins with its command, as in `42["archive",7]`. */
const MESSAGE_COMMAND = /^\d*\[?"?([\w:./-]{1,80})/;

/** A socket's message is a request with the method `WS`. */
export class AppRequest {
  readonly url: string;
  readonly method: string;
  readonly body: string;
  /** The fields of its query and its body. */
  readonly entries: Entry[];

  constructor(private readonly raw: GuardedRequest) {
    ({ url: this.url, method: this.method } = raw);
    this.body = raw.body ?? "";
    this.entries = [...entriesOfQuery(raw.url), ...entriesOfBody(this.body, this.header(/^content-type$/i) ?? "")];
  }

  static ofLink(url: string): AppRequest {
    return new AppRequest({ url, method: "GET", type: "Document", body: undefined, headers: {} });
  }

  get isPage(): boolean {
    return this.raw.type === "Document";
  }

  /** The page uses it as a script, a picture or the like, whatever its address. */
  get isResource(): boolean {
    return ASSET_TYPES.test(this.raw.type);
  }

  get hasReadMethod(): boolean {
    return READS.has(this.method);
  }

  get isStaticFile(): boolean {
    return this.hasReadMethod && ASSET_PATH.test(new URL(this.url).pathname);
  }

  /** The method that the app will take it for. Frameworks let a header or a field stand in for it. */
  get meantMethod(): string {
    const field = this.entries.find(({ name }) => /^_{1,2}method$/i.test(name))?.value;
    return (this.header(/^x-(?:http-)?method/i) || field || this.method).toUpperCase();
  }

  /** The values in `given` are the user's own, from the start address, and so guard no write. */
  isWrite(given: string[] = []): boolean {
    const graphql = this.method === "WS" ? [] : graphqlOperationsIn(this.entries);
    if (graphql.some(({ writes }) => writes) && !(this.hasReadMethod && graphql.every(({ isStored }) => isStored)))
      return true;
    if (!this.hasReadMethod) return graphql.length === 0;
    // A resource's address often has a digest in it. Elsewhere no name, such as `id`, shows that a token is harmless.
    const isGuard = ({ name, value }: Entry): boolean =>
      CSRF_NAME.test(wordsIn(name))
        ? /^Image$/i.test(this.raw.type) || !this.isResource
        : !this.isResource && holdsToken("", value);
    return (
      !READS.has(this.meantMethod) ||
      this.entries.some((one) => one.value && !given.includes(one.value) && isGuard(one))
    );
  }

  /** Its method, its path and the fields that say what it does. Other values are what somebody typed, and say nothing. */
  get words(): string[] {
    const { pathname, hash } = new URL(this.url);
    const path = unescapePath(pathname);
    const message = this.method === "WS" ? MESSAGE_COMMAND.exec(this.body)?.[1] : undefined;
    const commands = [...commandsIn(this.entries), ...(message ? [message] : [])];
    const inContext = commands.length > 0 ? [[path, ...subjectsIn(this.entries), ...commands].join(" ")] : [];
    return [this.meantMethod, this.header(/^soapaction$/i) ?? "", path, hash, ...commands, ...inContext];
  }

  header(name: RegExp): string | undefined {
    return Object.entries(this.raw.headers).find(([key]) => name.test(key))?.[1];
  }
}

function commandsIn(entries: Entry[]): string[] {
  const named = entries.flatMap(({ name, value }) => {
    const [key = "", ...inBrackets] = name.replace(/.*\.(?=\w+$)/, "").split(/[[\]]+/);
    const isWord = /^[\p{L}\w./:-]{1,80}$/u.test(value);
    if (COMMAND.test(key) || key === "type") return [...inBrackets, isWord ? value : ""];
    // A field that begins with a verb is a button, unless it is switched off.
    const isOn = !/^(?:0|false|off|no)$/i.test(value);
    return isOn ? [key, ...inBrackets.slice(0, 1)].filter((part) => COMMAND_NAME.test(wordsIn(part))) : [];
  });
  const mutations = graphqlOperationsIn(entries).flatMap(({ writes, words }) => (writes ? words : []));
  return [...named, ...mutations];
}

/** `page=extension` says nothing alone, but tells what `enable` is about. */
const subjectsIn = (entries: Entry[]): string[] =>
  entries.flatMap(({ name, value }) =>
    /^(?:page|module|section|tab|controller)$/i.test(name)
      ? value
      : /^(?:plugin|extension|ext)$/i.test(name)
        ? name
        : [],
  );
