// Finds the row or the card that each control belongs to, whose words tell it from its namesakes.
import type { ControlRecord } from "../../model/line.js";
import { hasLetter, tidy } from "../../model/words.js";
import { type Box, isBox, placesIn, shapeOf } from "../walk/box.js";
import { columnOf } from "./captions.js";
import { isRow, type RowWords, wordsOfParts, wordsOfRow } from "./row-words.js";

const ENTRY_LENGTH = 60;
const COUNT = /^\(?\d{1,3}\+?\)?$/;

export interface PlacedControl {
  box: Box;
  record: ControlRecord;
}

/** For each name, the kinds of card that repeat it. The last card keeps its words, or it could pass for any of them. */
let cardKinds = new Map<string, Set<string>>();
/** The words that several rows have shared. The last such row keeps its entry, for the same reason. */
let sharedWords = new Set<string>();

const nameOf = ({ record: { facts, caption = "" } }: PlacedControl): string =>
  `${facts.role} ${facts.label || (facts.hint ?? "")} ${caption}`;

const isField = ({ record }: PlacedControl): boolean => record.facts.value !== undefined;

function give({ record }: PlacedControl, words: RowWords | undefined): void {
  record.row = words?.runs;
  record.ticks = words?.ticks || undefined;
}

export function assignRows(controls: PlacedControl[]): void {
  const namesakes = Map.groupBy(controls, nameOf);
  const repeated = new Set<string>();
  for (const [one, other] of namesakes.values()) if (one && other) repeated.add(one.record.facts.label);
  const rows = new Map<Box, PlacedControl[]>();
  const before = cardKinds;
  cardKinds = new Map();
  for (const [name, equals] of namesakes) {
    const rowless: PlacedControl[] = [];
    for (const control of equals) {
      const row = rowOf(control, repeated);
      give(control, row && wordsOfRow(row));
      control.record.column = undefined;
      if (!row) rowless.push(control);
      else if (rows.get(row)?.push(control) === undefined) rows.set(row, [control]);
    }
    if (rowless.length > 1 || (rowless.length > 0 && before.has(name)))
      cardKinds.set(name, assignCards(rowless, before.get(name), repeated));
  }
  assignEntries(rows);
  for (const held of rows.values()) assignColumns(held);
}

/** The nearest row that says more than its buttons do. An item of a menu says only its own label, and maybe a count. */
function rowOf(control: PlacedControl, repeated: ReadonlySet<string>): Box | undefined {
  const { label } = control.record.facts;
  for (let row: Box | undefined = control.box; row; row = row.parent) {
    if (!isRow(row)) continue;
    const { runs, plain } = wordsOfRow(row);
    const others = runs.filter((run) => !label.includes(run));
    const isMenuItem = hasLetter(label) && others.length < runs.length && others.every((run) => COUNT.test(run));
    if (!isMenuItem && others.some((run) => plain.includes(run) || !repeated.has(run))) return row;
    if (row.controls > 1 && holdsField(row)) return row;
  }
  return undefined;
}

const holdsField = (box: Box): boolean =>
  box.meaning.control?.facts.value !== undefined || box.children.some((child) => isBox(child) && holdsField(child));

/** In rows whose words are alike, what has been typed is all that names each. */
function assignEntries(rows: Map<Box, PlacedControl[]>): void {
  const before = sharedWords;
  sharedWords = new Set();
  const withFields = [...rows].filter(([, held]) => held.some(isField));
  for (const [words, alike] of Map.groupBy(withFields, ([row]) => wordsOfRow(row).runs.join("\n"))) {
    if (alike.length === 1 && words !== "" && !before.has(words)) continue;
    sharedWords.add(words);
    for (const [row, held] of alike) {
      const entry = entryIn(row);
      for (const { record } of entry ? held : []) record.row = [...(record.row ?? []), entry];
    }
  }
}

function entryIn(box: Box): string {
  const { control } = box.meaning;
  if (control?.facts.value && control.secret === undefined) return tidy(control.facts.value.slice(0, ENTRY_LENGTH));
  for (const child of box.children) {
    const entry = isBox(child) && child.controls > 0 ? entryIn(child) : "";
    if (entry) return entry;
  }
  return "";
}

/** Namesakes in one row, and fields with no name, are told apart by their columns. */
function assignColumns(held: PlacedControl[]): void {
  for (const [index, control] of held.entries()) {
    // They were added name by name, so namesakes are neighbours.
    const hasNamesake = [held[index - 1], held[index + 1]].some((other) => other && nameOf(other) === nameOf(control));
    const { label, value, checked } = control.record.facts;
    if (hasNamesake || (!label && (value ?? checked) !== undefined)) control.record.column = columnOf(control.box);
  }
}

/** The same for cards of one list. */
const kindOf = (card: Box, depth: number): string => `${depth} ${shapeOf(card)}`;

/**
 * Where markup names no row, a control's card is the largest box that holds none of its namesakes, provided that
 * other cards are built alike. Gives the kinds of card.
 */
function assignCards(
  equals: PlacedControl[],
  known: Set<string> | undefined,
  repeated: ReadonlySet<string>,
): Set<string> {
  const held = new Map<Box, number>();
  const chains = equals.map(({ box }) => {
    const chain: Box[] = [];
    for (let outer: Box | undefined = box; outer; outer = outer.parent) {
      chain.push(outer);
      held.set(outer, (held.get(outer) ?? 0) + 1);
    }
    return chain;
  });
  const hasTitle = (card: Box, { record }: PlacedControl): boolean => {
    const { runs, plain } = wordsOfRow(card);
    const tells = (run: string): boolean =>
      !record.facts.label.includes(run) && (plain.includes(run) || !repeated.has(run));
    return runs.some((run) => hasLetter(run) && tells(run));
  };
  // A box with only a value beside the control is a cell, and the title is further out.
  const largest = chains.map((chain, index) => {
    const own = Math.max(
      0,
      chain.findLastIndex((box) => held.get(box) === 1),
    );
    const isList = (box: Box): boolean =>
      box.children.some(
        (child) =>
          isBox(child) && child !== chain[own] && hasTitle(child, equals[index] as PlacedControl) && held.has(child),
      );
    const outer = chain[own + 1];
    if (own === 0 || hasTitle(chain[own] as Box, equals[index] as PlacedControl) || !outer) return own;
    return (held.get(outer) ?? 0) < equals.length && outer.children.length < 50 && !isList(outer) ? own + 1 : own;
  });
  const counts = new Map<string, Set<Box>>();
  for (const [index, chain] of chains.entries()) {
    for (let at = 1; at <= (largest[index] as number); at++) {
      const kind = kindOf(chain[at] as Box, chain.length - at);
      counts.set(kind, (counts.get(kind) ?? new Set<Box>()).add(chain[at] as Box));
    }
  }
  const kinds = new Set(known);
  for (const [index, chain] of chains.entries()) {
    const at = largest[index] as number;
    const kind = kindOf(chain[at] as Box, chain.length - at);
    if ((counts.get(kind)?.size ?? 0) > 1) kinds.add(kind);
  }
  for (const [index, chain] of chains.entries()) {
    const control = equals[index] as PlacedControl;
    const cards = chain.filter((box, at) => at > 0 && kinds.has(kindOf(box, chain.length - at)));
    const card = cards.find((box) => hasTitle(box, control)) ?? cards[0];
    const isBare = !card || wordsOfRow(card).runs.every((run) => control.record.facts.label.includes(run));
    const top = chain[largest[index] as number] as Box;
    give(control, isBare ? (equals.length > 1 ? wordsBefore(top, held) : undefined) : wordsOfRow(card));
  }
  return kinds;
}

/** In a list with no wrappers, a record is what stands between the last namesake and this one. */
function wordsBefore(box: Box, held: Map<Box, number>): RowWords | undefined {
  const { parent } = box;
  if (!parent) return undefined;
  const end = placesIn(parent).get(box) ?? 0;
  let start = end;
  for (
    let part = parent.children[start - 1];
    part !== undefined && !(isBox(part) && held.has(part));
    part = parent.children[start - 1]
  ) {
    start--;
    if (isBox(part) && part.role === "heading") break;
  }
  // What stands around another control is that one's label.
  const words = wordsOfParts(
    parent.children
      .slice(start, end)
      .filter((part) => !isBox(part) || part.controls === 0 || part.role === "heading" || part.role === "link"),
    parent,
  );
  return words.plain.length > 0 ? words : undefined;
}
