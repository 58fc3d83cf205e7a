import type { ChangeKind } from "../../../compare/format.js";
import type { ComparisonData } from "../../comparison.js";
import { type Child, h } from "../dom.js";
import { reportData } from "../shell.js";

export const { comparison, boxes } = reportData<ComparisonData>();

export const notReachedCount = comparison.notReached.reduce((sum, { count }) => sum + count, 0);

const roles = new Set(
  [...comparison.changes.flatMap(({ places }) => places), ...comparison.notReached].map(({ role }) => role),
);

/** A column that is left out if there was only one role. */
export const roleColumn = roles.size > 1 && (({ role }: { role: string }): Child => role);

const COLOURS: Record<ChangeKind, string> = { broke: "bad", went: "warn", differs: "accent", came: "good" };

export const kindBadge = (kind: ChangeKind): Child => h("span", { class: `badge ${COLOURS[kind]}` }, kind);
