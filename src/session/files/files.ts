// The files that a session writes. None takes the place of one that is there.
import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";

/** Has `write` fill a new file. If the name is taken it is refused, or with `numbered` gets a number. Gives the path. */
export async function saveNew(
  wanted: string,
  { numbered, mode }: { numbered: boolean; mode?: number },
  write: (path: string) => Promise<unknown>,
): Promise<string> {
  const path = await reserve(wanted, numbered, mode).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EEXIST" ? "exists" : `cannot be written (${error.code})`;
    throw new PagedeltaError("bad-input", `${quote(wanted)} ${cause}. Pass another path.`);
  });
  try {
    await write(path);
    return path;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

async function reserve(wanted: string, numbered: boolean, mode: number | undefined): Promise<string> {
  const { dir, name, ext } = parse(wanted);
  await mkdir(dirname(wanted), { recursive: true });
  for (let copy = 1; ; copy++) {
    const path = join(dir, `${name}${copy > 1 ? `-${copy}` : ""}${ext}`);
    try {
      await (await open(path, "wx", mode)).close();
      return path;
    } catch (error) {
      if (!numbered || (error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export const withExtension = (path: string, extension: string): string =>
  path.toLowerCase().endsWith(extension) ? path : path + extension;
