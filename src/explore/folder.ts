import { constants, existsSync } from "node:fs";
import { access, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PagedeltaError, quote } from "../index.js";

const FILES = ["result.json", "traffic.har", "report.html"] as const;

/** The folder of one run's files. Nothing in it is ever overwritten. */
export class Folder {
  constructor(private readonly path: string) {
    const taken = FILES.find((name) => existsSync(join(path, name)));
    if (taken) throw this.fault(`it holds another run's ${taken}. Pass another --out, or remove that run`);
  }

  async create(): Promise<void> {
    try {
      await mkdir(this.path, { recursive: true });
      await access(this.path, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw this.fault(code === "EEXIST" ? "it is a file" : `it cannot be written (${code})`);
    }
  }

  async write(contents: Record<(typeof FILES)[number], string>): Promise<void> {
    for (const name of FILES) await writeFile(join(this.path, name), contents[name], { flag: "wx" });
  }

  private fault(cause: string): PagedeltaError {
    return new PagedeltaError("bad-input", `Cannot use the folder ${quote(this.path)}: ${cause}.`);
  }
}
