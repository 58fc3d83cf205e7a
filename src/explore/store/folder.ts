import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { type FileContent, readUserFile, writeWhole } from "../../browser/user-file.js";
import { flowText } from "../../flow/format/file.js";
import { PagedeltaError } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import type { Run } from "../coordinator/run.js";
import { type AppFinding, type ExploreResult, RESULT_VERSION, resultSchema } from "../protocol/result.js";
import { logOf } from "../report/har.js";
import { findingFileOf } from "../report/wording.js";
import { conflictBetween, envelope, headerOf, headerSchema, JOURNAL_VERSION, type JournalHeader } from "./header.js";
import { DamagedJournal, firstRecordOf, Journal, PRIVATE } from "./journal.js";
import { holderOf, lock } from "./lock.js";
import { JournalRedactor } from "./redactor.js";

const RESULTS = ["result.json", "traffic.har", "urls.txt", "openapi.json", "report.html"] as const;
const REPLAY = "replay.har";
export const JOURNAL = "journal.jsonl";
const LOCK = "journal.lock";
const harEntries = z.object({ log: z.object({ entries: z.array(z.looseObject({})) }) });
const FULL = new Set(["ENOSPC", "EDQUOT", "EFBIG"]);

/** The folder of one run. Nothing in it is overwritten, but for the results of a run that is resumed. */
export class RunFolder {
  private unlock: (() => void) | undefined;

  constructor(
    private readonly path: string,
    private readonly run: Run,
  ) {}

  /** Tells the run what its journal holds, if it is to be resumed and has one. Otherwise it only checks. */
  async open(): Promise<void> {
    const { run } = this;
    this.assertFree();
    if (!(run.settings.resume && existsSync(this.file(JOURNAL)))) {
      this.assertEmpty();
      if (run.settings.resume)
        run.settings.onNotice?.(`There is no run to resume in ${quote(this.path)}, so a new one begins.`);
      return;
    }
    const header = await this.readHeader();
    const conflict = conflictBetween(header, headerOf(run));
    if (conflict) throw this.fault(`its run began ${conflict}. Resume it in the same way, or pass another --out`);
    this.claim();
    const journal = this.journalOf(header);
    await journal
      .replay((fact) => run.apply(fact))
      .catch((error: unknown) => {
        if (!(error instanceof DamagedJournal)) throw error;
        throw this.fault(`${JOURNAL} is damaged at ${error.message}. Cut it off there to keep what came before`, error);
      });
    run.startedAt = header.startedAt;
    run.journal = journal;
  }

  /** Begins the journal of a new run. */
  async begin(): Promise<void> {
    const { run } = this;
    if (run.journal) return;
    this.claim();
    this.assertEmpty();
    const header = headerOf(run);
    await this.replace(JOURNAL, `${JSON.stringify(header)}\n`, PRIVATE);
    run.journal = this.journalOf(header);
  }

  async write(contents: Record<(typeof RESULTS)[number], FileContent>): Promise<void> {
    for (const name of RESULTS) await this.replace(name, contents[name]);
  }

  /** A resumed run numbers its findings anew, so the flows that it wrote before are removed. */
  async writeFindings(findings: AppFinding[]): Promise<void> {
    for (let number = 1; existsSync(this.file(findingFileOf(`f${number}`))); number++)
      rmSync(this.file(findingFileOf(`f${number}`)));
    for (const { id, flow } of findings) await this.replace(findingFileOf(id), flowText(flow));
  }

  /** It holds logins, so it is its owner's alone. A resumed run adds to it. */
  async writeReplay(entries: object[]): Promise<void> {
    const earlier = existsSync(this.file(REPLAY)) ? await readUserFile(this.file(REPLAY), "HAR file") : undefined;
    const kept = earlier ? harEntries.safeParse(earlier.json()).data?.log.entries : [];
    if (!kept) throw this.fault(`its ${REPLAY} is no HAR file. Move it away, and go on with --resume`);
    await this.replace(REPLAY, JSON.stringify(logOf([...kept, ...entries])), PRIVATE);
  }

  close(): void {
    this.unlock?.();
  }

  private file(name: string): string {
    return join(resolve(this.path), name);
  }

  private assertFree(): void {
    const holder = existsSync(this.file(LOCK)) && holderOf(this.file(LOCK));
    if (holder) throw this.fault(`another run is at work in it (${holder}). If that is not so, remove ${LOCK}`);
  }

  private assertEmpty(): void {
    if (existsSync(this.file(JOURNAL)))
      throw this.fault("it holds another run. Pass --resume to go on with that, or pass another --out");
    const taken = [...RESULTS, REPLAY, findingFileOf("f1")].find((name) => existsSync(this.file(name)));
    if (taken) throw this.fault(`it holds another run's ${taken}, and no journal to resume. Pass another --out`);
  }

  private claim(): void {
    try {
      mkdirSync(this.path, { recursive: true });
      this.unlock = lock(this.file(LOCK));
    } catch (error) {
      const { code = "", syscall } = error as NodeJS.ErrnoException;
      if (code === "EEXIST") throw this.fault(syscall === "mkdir" ? "it is a file" : "another run is at work in it");
      throw FULL.has(code) ? this.writeFault(error) : this.fault(`it cannot be written (${code})`);
    }
  }

  private async readHeader(): Promise<JournalHeader> {
    const first = await firstRecordOf(this.file(JOURNAL)).catch(({ code }: NodeJS.ErrnoException) => {
      throw this.fault(`${JOURNAL} cannot be read (${code})`);
    });
    const version = envelope.safeParse(first).data?.version ?? 0;
    if (version > JOURNAL_VERSION)
      throw this.fault(
        `its run is in format ${version}, and this release reads up to ${JOURNAL_VERSION}. Upgrade pagedelta`,
      );
    const { data } = headerSchema.safeParse(first);
    if (!data) throw this.fault(`its ${JOURNAL} is no journal of pagedelta. Pass another --out`);
    return data;
  }

  private journalOf({ id }: JournalHeader): Journal {
    const { settings, masker } = this.run;
    const redactor = new JournalRedactor(id, settings, masker);
    return new Journal(this.file(JOURNAL), redactor, masker, (error) => this.writeFault(error));
  }

  private replace(name: string, content: FileContent, mode?: number): Promise<void> {
    return writeWhole(this.file(name), content, mode).catch((error: unknown) => {
      throw this.writeFault(error);
    });
  }

  private writeFault(error: unknown): Error {
    const cause = error instanceof PagedeltaError ? error.cause : error;
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) return cause as Error;
    const [what, advice] = FULL.has(code) ? ["there is no room left", "Make room"] : ["it failed", "Mend that"];
    const message = `Cannot write to ${quote(this.path)}: ${what} (${code}). ${advice}, then go on with --resume.`;
    return new PagedeltaError(FULL.has(code) ? "too-large" : "not-allowed", message, { cause });
  }

  private fault(what: string, cause?: unknown): PagedeltaError {
    return new PagedeltaError("bad-input", `Cannot use the folder ${quote(this.path)}: ${what}.`, { cause });
  }
}

/** Puts the files of the run in `source` in the place of those in `path`. */
export async function replaceRun(path: string, source: string): Promise<void> {
  const holder = existsSync(join(path, LOCK)) && holderOf(join(path, LOCK));
  if (holder) throw new PagedeltaError("bad-input", `Another run is at work in ${quote(path)} (${holder}).`);
  for (const name of [JOURNAL, ...RESULTS]) {
    const mode = name === JOURNAL ? PRIVATE : undefined;
    await writeWhole(join(path, name), await readFile(join(source, name), "utf8"), mode);
  }
}

/** Reads the result of a run of this or an earlier release, from its folder or its `result.json`. */
export async function readResult(path: string): Promise<ExploreResult> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = await readUserFile(isFolder ? join(path, "result.json") : path, "result");
  const json = file.json();
  const { data } = resultSchema.safeParse(json);
  if (data) return data;
  const version = z.object({ version: z.int() }).safeParse(json).data?.version ?? 0;
  throw file.fault(
    version > RESULT_VERSION ? `it is in format ${version}; upgrade pagedelta` : "it is no result of pagedelta explore",
  );
}
