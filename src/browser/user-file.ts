import { readFile } from "node:fs/promises";
import { PagedeltaError } from "../model/errors.js";

export interface UserFile {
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
