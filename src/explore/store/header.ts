// The journal's first line, and whether a run may go on from it.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { OriginList } from "../../browser/navigation/origins.js";
import { fitsMasked } from "../../model/fit.js";
import { quote } from "../../snapshot/style.js";
import type { Run } from "../coordinator/run.js";
import { digestOf } from "../protocol/task.js";

export const JOURNAL_VERSION = 1;

/** All that any release may assume of a journal. */
export const envelope = z.looseObject({ format: z.literal("pagedelta journal"), version: z.int() });

export const headerSchema = envelope.extend({
  id: z.string().regex(/^\w+$/),
  startedAt: z.string(),
  /** Masked. */
  startUrl: z.string(),
  roles: z.array(z.string()),
  /** Digests of the roles that sign in, and of the labels that have values. */
  logins: z.array(z.string()),
  labels: z.array(z.string()),
  origins: z.string(),
  allowDestructive: z.boolean(),
  readOnly: z.boolean(),
  /** A run that was begun before this flag existed goes on with it or without. */
  disposable: z.boolean().optional(),
  allowWrites: z.array(z.string()).default([]),
  include: z.array(z.string()).default([]),
  exclude: z.array(z.string()).default([]),
});

export type JournalHeader = z.output<typeof headerSchema>;

export function headerOf({ config, settings, masker, startedAt }: Run): JournalHeader {
  const { startUrl, roles, origins } = config;
  const { allowDestructive, readOnly, disposable } = settings;
  return {
    format: "pagedelta journal",
    version: JOURNAL_VERSION,
    id: randomBytes(6).toString("hex"),
    startedAt,
    startUrl: masker.mask(startUrl),
    roles: roles.map(({ name }) => name),
    logins: roles.flatMap(({ name, password, saved, recorded }) =>
      password || saved || recorded ? digestOf(name) : [],
    ),
    labels: Object.keys(settings.values).map(digestOf),
    origins: masker.mask(String(new OriginList(origins.toSorted()))),
    allowDestructive,
    readOnly,
    disposable: disposable || allowDestructive,
    allowWrites: config.allowWrites.map((glob) => masker.mask(glob)).sort(),
    include: config.include.map((glob) => masker.mask(glob)).sort(),
    exclude: config.exclude.map((glob) => masker.mask(glob)).sort(),
  };
}

/** Releases differ in what they mask. */
const isSame = (a: string, b: string): boolean => fitsMasked(a, b) || fitsMasked(b, a);

const areSame = (then: string[], now: string[]): boolean =>
  then.length === now.length && then.every((glob) => now.some((other) => isSame(glob, other)));

/** What keeps a run from going on. The rules are not taken from the folder, so that no file can loosen them. */
export function conflictBetween(then: JournalHeader, now: JournalHeader): string | undefined {
  const flag = (name: string, was: boolean): string => `${was ? "with" : "without"} ${name}`;
  const globs = (name: string, were: string[]): string =>
    [flag(name, were.length > 0), ...were.map((glob) => quote(glob))].join(" ");
  const conflicts: [boolean, string][] = [
    [!isSame(then.startUrl, now.startUrl), `at ${quote(then.startUrl)}`],
    [String(then.roles) !== String(now.roles), `as ${then.roles.map((name) => quote(name)).join(" and ")}`],
    [String(then.logins) !== String(now.logins), "with other logins"],
    [!isSame(then.origins, now.origins), `on the origins ${quote(then.origins)}`],
    [then.readOnly !== now.readOnly, flag("--read-only", then.readOnly)],
    [then.allowDestructive !== now.allowDestructive, flag("--allow-destructive", then.allowDestructive)],
    [then.disposable === !now.disposable, flag("--disposable", then.disposable === true)],
    [String(then.allowWrites) !== String(now.allowWrites), globs("--allow-write", then.allowWrites)],
    [!areSame(then.include, now.include), globs("--include", then.include)],
    [!areSame(then.exclude, now.exclude), globs("--exclude", then.exclude)],
    [then.labels.some((label) => !now.labels.includes(label)), "with --values that are now missing"],
  ];
  return conflicts.find(([differs]) => differs)?.[1];
}
