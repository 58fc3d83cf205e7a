import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { OriginList } from "../../browser/navigation/origins.js";
import { PagedeltaError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";
import { Folder } from "./folder.js";

interface FenceOptions {
  /** Without it, each command keeps to its own working folder. */
  folder?: string;
  /** Without them, every site may be opened. */
  origins?: OriginList;
  secretsFile?: string;
}

/** Where an agent may go, which files it may touch, and which origins get the user's headers and credentials. */
export class Fence {
  readonly origins: OriginList | undefined;
  private readonly start: Folder;
  private readonly isNamed: boolean;
  private readonly secretsFile: string | undefined;
  /** By path. A `file:` page goes on loading from the folder that it was opened in, wherever later commands run. */
  private readonly pageFolders = new Map<string, Folder>();
  private first: OriginList | undefined;

  constructor({ folder, origins, secretsFile }: FenceOptions) {
    this.origins = origins;
    this.isNamed = folder !== undefined;
    this.start = folder === undefined ? Folder.working(process.cwd()) : Folder.named(folder);
    this.secretsFile = secretsFile && resolve(secretsFile);
  }

  /** The folder of a command that has no working folder of its own. */
  get folder(): string {
    return this.start.path;
  }

  /** The origins that get the headers and credentials: the allowed ones, or else the first that was opened. */
  get trusted(): OriginList | undefined {
    return this.origins ?? this.first;
  }

  /** The folder to which a command that runs in `cwd` is kept. */
  folderAt(cwd: string): Folder {
    return this.isNamed ? this.start : Folder.working(cwd);
  }

  /** Why the browser may not load a URL, or undefined if it may. */
  objection(url: string): string | undefined {
    const folders = this.pageFolders.size > 0 ? [...this.pageFolders.values()] : [this.start];
    const objections = folders.map((folder) => this.objectionToUrl(url, folder));
    return objections.includes(undefined) ? undefined : objections.at(-1);
  }

  /** For a URL that a command asks for itself. Gives the objection to it, or else notes that it is opened. */
  admit(url: string, cwd = this.folder): string | undefined {
    const folder = this.folderAt(cwd);
    const objection = this.objectionToUrl(url, folder);
    if (objection) return objection;
    const { protocol } = new URL(url);
    if (protocol === "file:") this.pageFolders.set(folder.path, folder);
    if (protocol.startsWith("http")) this.first ??= OriginList.ofSite(url);
    return undefined;
  }

  /** The whole path of a file that a command that runs in `cwd` may use. */
  path(given: string, cwd: string): string {
    const path = resolve(cwd, given);
    const objection = this.objectionToFile(path, this.folderAt(cwd));
    if (objection) throw new PagedeltaError("not-allowed", `Cannot use ${quote(given)}: ${objection}.`);
    return path;
  }

  private objectionToUrl(url: string, folder: Folder): string | undefined {
    if (url === "about:blank") return undefined;
    if (this.origins && !this.origins.has(url))
      return `its origin is not allowed. Stay on ${this.origins}, or ask the user to add it with --allow-origin`;
    if (!url.startsWith("file:")) return undefined;
    const path = localPathOf(url);
    if (path === undefined) return "it names no file on this machine";
    const isListing = (): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
    return (
      this.objectionToFile(path, folder) ??
      (isListing() ? "it is a folder, whose listing would name private files. Open a file" : undefined)
    );
  }

  private objectionToFile(path: string, folder: Folder): string | undefined {
    const isSecrets = (): boolean => this.secretsFile !== undefined && isSameFile(path, this.secretsFile);
    return folder.objection(path) ?? (isSecrets() ? "it is the secrets file. Write {{NAME}} for a secret" : undefined);
  }
}

function localPathOf(url: string): string | undefined {
  try {
    return new URL(url).host === "" ? fileURLToPath(url) : undefined;
  } catch {
    // It has an encoded slash, or an escape that is no UTF-8.
    return undefined;
  }
}

/** Also under another name: a link of either kind, or another letter case. */
function isSameFile(...paths: [string, string]): boolean {
  const [one, other] = paths.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino;
}
