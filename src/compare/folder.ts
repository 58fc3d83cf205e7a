// The files of a comparison.
import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { type FileContent, writeWhole } from "../browser/user-file.js";
import { SampleFiles } from "../explore/lane/tab/sample-files.js";
import { writeFlow } from "../flow/format/file.js";
import type { Flow } from "../flow/format/format.js";
import { PagedeltaError } from "../index.js";
import { quote } from "../snapshot/style.js";
import type { ComparisonResult } from "./format.js";
import { markdownOf } from "./text.js";

const FLOWS = "flows";
const OWN = ["changes.json", "summary.md", "report.html", FLOWS, "old", "new"];

/** As a POSIX shell reads it. */
const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export class ComparisonFolder {
  readonly old: string;
  readonly new: string;

  constructor(private readonly path: string) {
    [this.old, this.new] = [join(path, "old"), join(path, "new")];
  }

  /** Whether there is a comparison to go on with. Without `resume`, one that is there is refused. */
  isBegun(resume: boolean): boolean {
    const isBegun = existsSync(join(this.new, "journal.jsonl"));
    const taken = OWN.find((name) => existsSync(join(this.path, name)));
    if (taken === undefined || (resume && isBegun)) return isBegun;
    const cause = isBegun ? "another comparison. Pass --resume to go on with that, or" : `${taken} already. Pass`;
    throw new PagedeltaError(
      "bad-input",
      `Cannot use the folder ${quote(this.path)}: it holds ${cause} another --out.`,
    );
  }

  /** The file of a change's flow, and the command that replays it at an address. */
  flowOf(id: string, needsSecrets: boolean, baseUrl: string): { flow: string; command: string } {
    const flow = `${FLOWS}/${id}.json`;
    const words = ["pagedelta", "replay", join(this.path, flow), "--base-url", baseUrl];
    if (needsSecrets) words.push("--secrets", "secrets.env");
    return { flow, command: words.map(shellWord).join(" ") };
  }

  /** `flows` are by their files' names. Those of an earlier try at the same comparison go. */
  async write(result: ComparisonResult, flows: Map<string, Flow>, report: FileContent): Promise<void> {
    const folder = join(this.path, FLOWS);
    await rm(folder, { recursive: true, force: true });
    if (flows.size > 0) await mkdir(folder, { recursive: true });
    for (const [name, flow] of flows) await writeFlow(join(folder, name), flow);
    const uploads = [...flows.values()].flatMap(({ steps }) =>
      steps.flatMap(({ action, value = [] }) => (action === "upload" ? value : [])),
    );
    for (const name of new Set(uploads)) if (/^sample\.\w+$/.test(name)) new SampleFiles(folder).pathOf(name);
    await writeWhole(join(this.path, "changes.json"), `${JSON.stringify(result, null, 2)}\n`);
    await writeWhole(join(this.path, "summary.md"), markdownOf(result));
    await writeWhole(join(this.path, "report.html"), report);
  }
}
