/**
 * Tells a password in a query from data that equals it, as `role=admin` does with the password `admin`. A parameter is data
 * if a link offered it before any address had it. A page's links may repeat its own query, so they count from the next page on.
 */
export class PasswordParameters {
  /** By `name=value`. The first verdict stands. */
  private readonly verdicts = new Map<string, "sent" | "data">();
  private readonly linked = new Set<string>();

  beginPage(): void {
    for (const pair of this.linked) if (!this.verdicts.has(pair)) this.verdicts.set(pair, "data");
    this.linked.clear();
  }

  noteLinked(pair: string): void {
    this.linked.add(pair);
  }

  isSent(pair: string): boolean {
    if (!this.verdicts.has(pair)) this.verdicts.set(pair, "sent");
    return this.verdicts.get(pair) === "sent";
  }
}
