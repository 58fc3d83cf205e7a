// The page that a sign-in leads to may write in the user's name as it loads. Those writes are no part of the sign-in.
import type { AppRequest } from "./request.js";

/** Each costs a sign-in, and one with a wrong password counts toward the app's limit on tries. */
const MOST_WIDENINGS = 3;

const endpointOf = ({ method, url }: AppRequest): string => `${method} ${url.split("?")[0]}`;

/** Tells which requests belong to one role's sign-ins by form. */
export class SignInRequests {
  /** The password or code that was typed last. */
  private secret: string | undefined;
  /** A request has carried it, or a new document has been asked for since. */
  private isSent = false;
  /** The endpoints that were withheld in this sign-in, and those without which one has failed. */
  private readonly withheld = new Set<string>();
  private readonly needed = new Set<string>();
  private widenings = MOST_WIDENINGS;

  begin(): void {
    this.withheld.clear();
    this.expect(undefined);
  }

  /** Call it before a secret is typed. */
  expect(secret: string | undefined): void {
    [this.secret, this.isSent] = [secret, false];
  }

  /** Single sign-on passes through pages that post a form, or have a token in their address. */
  includes(request: AppRequest): boolean {
    return !this.isSent || request.isPage || this.carriesSecret(request) || this.needed.has(endpointOf(request));
  }

  /** Call it for each request, once that has been judged. */
  note(request: AppRequest, isWithheld: boolean): void {
    if (isWithheld && !this.includes(request)) this.withheld.add(endpointOf(request));
    this.isSent ||= this.secret !== undefined && (request.isPage || this.carriesSecret(request));
  }

  /** For a sign-in that has failed. Lets the next one send what was withheld, and tells whether that is worth a try. */
  widen(): boolean {
    if (this.withheld.size === 0 || this.widenings === 0) return false;
    this.widenings--;
    for (const endpoint of this.withheld) this.needed.add(endpoint);
    return true;
  }

  /** For one that has worked, which shows that nothing more is needed. */
  settle(): void {
    this.widenings = 0;
  }

  private carriesSecret({ entries }: AppRequest): boolean {
    return entries.some(({ value }) => value === this.secret);
  }
}
