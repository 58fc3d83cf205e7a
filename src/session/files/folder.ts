// Which files below a folder an agent may use.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { PagedeltaError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";

export class Folder {
  private constructor(
    readonly path: string,
    /** Why none of its files may be used, if so. */
    private readonly unfit?: string,
  ) {}

  /** The user's word makes any folder fit. */
  static named(path: string): Folder {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return new Folder(realpathSync.native(path));
    throw new PagedeltaError("bad-input", `There is no folder ${quote(path)}.`);
  }

  /** The folder in which a process happens to run. Desktop clients start their servers in the root or the home folder. */
  static working(cwd: string): Folder {
    const path = realPathOf(cwd) ?? cwd;
    if (dirname(path) === path) return new Folder(path, "is the root folder");
    if (holds(path, realPathOf(homedir()) ?? homedir())) return new Folder(path, "is or holds the home folder");
    return new Folder(path, isHidden(basename(path)) ? "is a dot-folder" : undefined);
  }

  /** Why a file may not be used, or undefined if it may. It need not exist. */
  objection(path: string): string | undefined {
    const name = quote(this.path);
    if (this.unfit)
      return `no file may be used, as the working folder ${name} ${this.unfit}. Ask the user to name a folder with --folder DIR`;
    const real = realPathOf(path);
    if (real === undefined || !holds(this.path, real))
      return `it is outside the folder ${name}. Use a file in there, or ask the user for another --folder`;
    // A link may have the dot in its own name, or lead to a file that has.
    const names = [path, real].flatMap((one) => (holds(this.path, one) ? namesBetween(this.path, one) : []));
    if (names.some(isHidden)) return "dotfiles and the files in dot-folders are private. Use another file";
    return undefined;
  }
}

const isHidden = (name: string): boolean => name.startsWith(".");

const namesBetween = (folder: string, path: string): string[] => relative(folder, path).split(sep);

export const holds = (folder: string, path: string): boolean =>
  !isAbsolute(relative(folder, path)) && namesBetween(folder, path)[0] !== "..";

/** Follows the links in a path whose end may not exist yet. A link to nowhere has no real path. */
function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || lstatSync(path, { throwIfNoEntry: false }))
      return undefined;
    const parent = dirname(path) === path ? undefined : realPathOf(dirname(path));
    return parent && join(parent, basename(path));
  }
}
