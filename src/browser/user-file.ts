import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { PagedeltaError } from "../model/errors.js";

interface UserFile {
  text: string;
  json(): unknown;
  fault(cause: string): PagedeltaError;
}

export const fileFault = (path: string, kind: string, cause: string): PagedeltaError =>
  new PagedeltaError("bad-input", `Cannot use the ${kind} ${JSON.stringify(path)}: ${cause}.`);

/** Reads a file that a user named. No message quotes its content, which may be secret. */
export async function readUserFile(path: string, kind: string): Promise<UserFile> {
  const fault = (cause: string): PagedeltaError => fileFault(path, kind, cause);
  const orFault = <T>(convert: () => T, cause: string): T => {
    try {
      return convert();
    } catch {
      throw fault(cause);
    }
  };
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw fault(code === "ENOENT" ? "there is no such file" : `it cannot be read (${code})`);
  });
  const text = orFault(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes), "it is not saved as UTF-8");
  return { text, fault, json: () => orFault(() => JSON.parse(text), "it is not JSON") };
}

export type FileContent = Iterable<string> | AsyncIterable<string>;

/** Whatever stops the write, the file is either as it was or whole. The error's `cause` is that of the system. */
export async function writeWhole(path: string, content: FileContent, mode?: number): Promise<void> {
  const draft = `${path}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content, { flush: true, mode });
    await rename(draft, path);
  } catch (cause) {
    await Promise.allSettled([rm(draft)]);
    const { code } = cause as NodeJS.ErrnoException;
    throw code
      ? new PagedeltaError("not-allowed", `Cannot write ${JSON.stringify(path)} (${code}).`, { cause })
      : cause;
  }
}
