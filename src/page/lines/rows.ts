// The words that tell equal controls apart: the first runs of text in the row that each one is in.
import type { ControlRecord } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { attribute } from "../dom/tree.js";
import { type Box, isBox } from "../walk/box.js";

const ROW_WORDS = 6;
/** How far rows that begin alike are read for something that tells them apart. */
const LOOKALIKE_WORDS = 24;
const RUN_LENGTH = 60;
/** Text that is different a moment later in the same row. */
const PASSING_TIME =
  /\b(?:\d+|an?|a few|one) ?[a-z]+ ago\b|\bjust now\b|\b\d+:\d\d:\d\d(?:\.\d+)?\b|\b\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?)\b/gi;

export interface PlacedControl {
  box: Box;
  record: ControlRecord;
}

const leads = new WeakMap<Box, string[]>();
/** For each role and label, the shapes of the cards that repeat it. The last card keeps its words, or it could pass for any of them. */
let cardShapes = new Map<string, Set<string>>();
/** The leads that several rows have shared. The last such row keeps its longer key, for the same reason. */
let sharedLeads = new Set<string>();

const isRow = (box: Box): boolean =>
  box.role === "row" || box.role === "listitem" || box.tag === "li" || box.tag === "tr";

const kindOf = ({ record }: PlacedControl): string => `${record.facts.role} ${record.facts.label}`;

const shapeOf = ({ tag, element }: Box): string => `${tag}.${attribute(element, "class")?.split(" ")[0] ?? ""}`;

export function assignRows(controls: PlacedControl[]): void {
  const rows = Map.groupBy(controls, ({ box }) => rowOf(box));
  const rowless = rows.get(undefined) ?? [];
  for (const { record } of rowless) record.row = undefined;
  keyRows([...rows].flatMap(([row, held]) => (row ? { row, held } : [])));
  const before = cardShapes;
  cardShapes = new Map();
  Map.groupBy(rowless, kindOf).forEach((equals, kind) => {
    if (equals.length > 1 || before.has(kind)) cardShapes.set(kind, assignCards(equals, before.get(kind)));
  });
}

function keyRows(rows: { row: Box; held: PlacedControl[] }[]): void {
  const before = sharedLeads;
  sharedLeads = new Set();
  Map.groupBy(rows, ({ row }) => leadOf(row).join("\n")).forEach((alike, lead) => {
    const shared = alike.length > 1 || before.has(lead);
    if (shared) sharedLeads.add(lead);
    for (const { row, held } of alike) {
      const key = shared ? firstRuns(row, LOOKALIKE_WORDS) : leadOf(row);
      const entry = shared ? held.map(entryOf).find(Boolean) : undefined;
      // A field is not keyed by what is typed in its row, or filling it would change its ref.
      for (const { record } of held) record.row = entry && record.facts.role === "button" ? [...key, entry] : key;
    }
  });
}

/** In a row of fields, what has been typed is all that names the row. */
function entryOf({ record: { facts, secret } }: PlacedControl): string {
  return facts.role === "textbox" && secret === undefined ? tidy((facts.value ?? "").slice(0, RUN_LENGTH)) : "";
}

/** Where markup names no row, containers of one shape that each hold one of some equal controls stand for rows. */
function assignCards(equals: PlacedControl[], known: Set<string> | undefined): Set<string> {
  const cards = [...Map.groupBy(equals, cardOf)].flatMap(([card, held]) => (card ? { card, held } : []));
  const shapes = new Set(known);
  for (const [shape, alike] of Map.groupBy(cards, ({ card }) => shapeOf(card))) {
    if (alike.length > 1) shapes.add(shape);
    if (!shapes.has(shape)) continue;
    for (const { card, held } of alike) for (const { record } of held) record.row = leadOf(card);
  }
  return shapes;
}

function rowOf(box: Box): Box | undefined {
  let row: Box | undefined = box;
  while (row && !isRow(row)) row = row.parent;
  return row;
}

/** The nearest container with words other than the control's own. */
function cardOf({ box, record }: PlacedControl): Box | undefined {
  let card = box.parent;
  while (card && leadOf(card).every((run) => record.facts.label.includes(run))) card = card.parent;
  return card;
}

function leadOf(row: Box): string[] {
  let lead = leads.get(row);
  if (!lead) {
    lead = firstRuns(row, ROW_WORDS);
    leads.set(row, lead);
  }
  return lead;
}

function firstRuns(row: Box, enoughWords: number): string[] {
  const runs: string[] = [];
  let words = 0;
  for (const text of runsIn(row, runs)) {
    const run = tidy(tidy(text).slice(0, RUN_LENGTH).replace(PASSING_TIME, ""));
    if (!/[\p{L}\p{N}]/u.test(run)) continue;
    runs.push(run);
    words += run.split(" ").length;
    if (words >= enoughWords) break;
  }
  return runs;
}

/** Leaves out what changes while the row stays the same: nested rows, menus, messages, and buttons after the first run. */
function* runsIn(box: Box, lead: string[]): Generator<string> {
  for (const child of box.children) {
    if (!isBox(child)) yield child;
    else if (child.showing === 0 || isRow(child) || child.role === "timer" || child.meaning.group) continue;
    else if (child.meaning.image) yield child.meaning.image.label;
    else if (child.role === "generic" || child.role === "link" || !child.meaning.control) yield* runsIn(child, lead);
    else if (lead.length === 0 && child.role === "button") yield* runsIn(child, lead);
  }
}
