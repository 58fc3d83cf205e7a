import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const ONE_PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==",
  "base64",
);

/** The only files that are ever uploaded. Of the name that a planner gives, just the extension counts. */
export class SampleFiles {
  /** By default they are in a temporary folder. */
  constructor(private folder?: string) {}

  pathOf(name: string): string {
    const extension = /^\.\w{1,8}$/.exec(extname(name))?.[0] ?? ".txt";
    this.folder ??= mkdtempSync(join(tmpdir(), "pagedelta-"));
    const path = join(this.folder, `sample${extension}`);
    writeFileSync(path, /png|jpe?g|gif|webp/.test(extension) ? ONE_PIXEL : "sample\n");
    return path;
  }

  /** The bytes of the file that a part of a multipart body names in its head. */
  contentAfter(head: Buffer | undefined): Buffer {
    const name = [...String(head).matchAll(/filename="([^"]*)"/g)].at(-1)?.[1];
    return name ? readFileSync(this.pathOf(name)) : Buffer.alloc(0);
  }

  remove(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}
