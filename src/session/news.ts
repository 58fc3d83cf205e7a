import { within } from "../browser/time-limit.js";
import { costOf } from "../snapshot/text/pager.js";

/** A page may try a blocked address in a loop. */
const NEWS_KEPT = 20;
/** A reply waits this long for a download to end; a slower one is told with a later reply. */
const DOWNLOAD_PATIENCE_MS = 2000;
const STILL_RUNNING = "a download is still running";

/** What has happened to the browser and its tabs that the caller has not been told yet. */
export class News {
  private lines = new Set<string>();
  private readonly downloads = new Set<Promise<unknown>>();

  add(line: string): void {
    if (this.lines.size < NEWS_KEPT) this.lines.add(line);
  }

  /** For news that makes all earlier news pointless. */
  replaceWith(line: string): void {
    this.lines = new Set([line]);
  }

  addDownload(saving: Promise<string>): void {
    const saved = saving.then((line) => {
      this.downloads.delete(saved);
      this.add(line);
    });
    this.downloads.add(saved);
  }

  /** The oldest lines that fit in some tokens, and at least one. The others wait for the next reply. */
  async take(tokens: number): Promise<string[]> {
    if (this.downloads.size > 0) await within(DOWNLOAD_PATIENCE_MS, Promise.all(this.downloads));
    const taken: string[] = [];
    for (const line of this.lines) {
      if (taken.length > 0 && costOf([...taken, line].join("\n")) > tokens) break;
      taken.push(line);
      this.lines.delete(line);
    }
    return this.downloads.size > 0 ? [...taken, STILL_RUNNING] : taken;
  }

  /** For the lines of a reply that did not arrive. */
  putBack(lines: string[]): void {
    this.lines = new Set([...lines.filter((line) => line !== STILL_RUNNING), ...this.lines]);
  }
}
