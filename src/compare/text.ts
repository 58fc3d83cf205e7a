// A comparison in words: short for a terminal or a model, and as Markdown for a pull request.
import { shorten } from "../model/words.js";
import { count } from "../snapshot/style.js";
import { placeText } from "./change.js";
import type { Change, ComparisonResult } from "./format.js";

/** So that a reply stays under a thousand tokens. The report has the rest. */
const BRIEF = { changes: 8, characters: 260 };
/** GitHub takes 65,536 characters in a comment. */
const MARKDOWN = { changes: 30, lines: 4, places: 3, characters: 150 };

const unreached = ({ notReached }: ComparisonResult): number => notReached.reduce((sum, one) => sum + one.count, 0);

function headlineOf(result: ComparisonResult): string {
  const { changes, compared, interrupted } = result;
  const verdict = changes.length > 0 ? count(changes.length, "change") : interrupted ? "No change yet" : "No change";
  const rest = unreached(result) > 0 ? ` ${unreached(result)} more were not reached.` : "";
  return `${verdict} in ${count(compared, "action")}.${rest}`;
}

export function changeLines(changes: Change[], most = Number.POSITIVE_INFINITY): string[] {
  const lines = changes.slice(0, most).map(({ id, kind, summary, places }) => {
    const elsewhere = places.length > 1 ? ` (${places.length} places)` : "";
    return `${id} ${kind}: ${shorten(summary, BRIEF.characters)}${elsewhere}`;
  });
  return [...lines, ...(changes.length > most ? [`and ${changes.length - most} more in the report`] : [])];
}

const notesOf = ({ notes, unsteady }: ComparisonResult): string[] => [
  ...notes,
  ...(unsteady > 0 ? [`Left out as noise: ${count(unsteady, "action")} that did not differ alike each time.`] : []),
];

export function briefOf(result: ComparisonResult): string[] {
  const { id, command } = result.changes.find((change) => change.command) ?? {};
  return [
    headlineOf(result),
    ...changeLines(result.changes, BRIEF.changes),
    ...notesOf(result),
    ...(command ? [`To see ${id} again: ${command}`] : []),
  ];
}

/** In a code span, a page's words are no markup, no link and no mention. https://spec.commonmark.org/0.31.2/#code-spans */
function code(text: string, length = MARKDOWN.characters): string {
  const line = shorten(text.replace(/\s+/g, " "), length);
  const ticks = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${ticks} ${line} ${ticks}`;
}

export function markdownOf(result: ComparisonResult): string {
  const sections = result.changes
    .slice(0, MARKDOWN.changes)
    .map(({ id, kind, summary, before, after, places, flow }) => {
      const items = (title: string, all: string[], most: number): string[] => [
        ...all.slice(0, most).map((line) => `- ${title}: ${code(line)}`),
        ...(all.length > most ? [`- and ${all.length - most} more`] : []),
      ];
      const details = [
        ...items("Before", before, MARKDOWN.lines),
        ...items("After", after, MARKDOWN.lines),
        ...items("Also at", places.slice(1).map(placeText), MARKDOWN.places),
        ...(flow ? [`- Flow: ${code(flow)}`] : []),
      ];
      return [`**${id}, ${kind}:** ${code(summary, BRIEF.characters)}`, "", ...details].join("\n");
    });
  const rest = result.changes.length - sections.length;
  const parts = [
    `## ${headlineOf(result)}`,
    `pagedelta compared ${code(result.old)} with ${code(result.new)}.`,
    ...sections,
    ...(rest > 0 ? [`${rest} more are in the report.`] : []),
    ...notesOf(result).map((note) => code(note, BRIEF.characters)),
  ];
  return `${parts.join("\n\n")}\n`;
}
