import { rename, rm, writeFile } from "node:fs/promises";

/** Whatever stops it, the file is either as it was or whole. */
export async function replaceFile(path: string, content: string | AsyncIterable<string>, mode?: number): Promise<void> {
  const draft = `${path}.part`;
  try {
    await writeFile(draft, content, { flush: true, mode });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
