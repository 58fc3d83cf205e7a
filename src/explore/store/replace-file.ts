import { rename, rm, writeFile } from "node:fs/promises";

export type Content = Iterable<string> | AsyncIterable<string>;

/** Whatever stops it, the file is either as it was or whole. */
export async function replaceFile(path: string, content: Content, mode?: number): Promise<void> {
  const draft = `${path}.part`;
  try {
    await writeFile(draft, content, { flush: true, mode });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
