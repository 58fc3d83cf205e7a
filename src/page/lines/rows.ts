// Gives each control the words of its row or its card, which tell it from its namesakes.
import type { ControlFacts } from "../../model/line.js";
import { hasLetter, tidy } from "../../model/words.js";
import type { PlacedControl } from "../walk/box.js";
import { type Box, cachedFor, isBox } from "../walk/box.js";
import { columnOf } from "./captions.js";
import { type Card, cardsOf, type LabelTest } from "./cards.js";
import { isRow, type RowWords, wordsOfRow } from "./row-words.js";

const ENTRY_LENGTH = 60;
const COUNT = /^\(?\d{1,3}\+?\)?$/;

/** For each name, the kinds of card that repeat it. The last card keeps its words, or it could pass for any of them. */
let cardKinds = new Map<string, Set<string>>();
/** The words that several rows have shared. The last such row keeps its entry, for the same reason. */
let sharedWords = new Set<string>();
/** A string that is made anew must be hashed anew. */
const names = new WeakMap<ControlFacts, string>();

function nameOf({ record }: PlacedControl): string {
  const { facts, caption } = record;
  const name = names.get(facts) ?? `${facts.role} ${facts.label || (facts.hint ?? "")}`;
  names.set(facts, name);
  return caption === undefined ? name : `${name}\n${caption}`;
}

const isField = ({ record }: PlacedControl): boolean => record.facts.value !== undefined;

const isNamelessInput = ({ record: { facts } }: PlacedControl): boolean =>
  !facts.label && (facts.value ?? facts.checked) !== undefined;

function give({ record }: PlacedControl, words: RowWords | undefined): void {
  record.row = words?.runs;
  record.ticks = words?.ticks || undefined;
}

function addTo(holders: Map<Box, PlacedControl[]>, box: Box, control: PlacedControl): void {
  if (!holders.get(box)?.push(control)) holders.set(box, [control]);
}

/** Tells the labels that several controls have. Few pages ask, so they are counted only then. */
function repeatsAmong(controls: PlacedControl[]): LabelTest {
  let labels: Set<string> | undefined;
  return (label) => {
    labels ??= new Set(
      [...Map.groupBy(controls, nameOf).values()].flatMap(([one, other]) =>
        one && other ? one.record.facts.label : [],
      ),
    );
    return labels.has(label);
  };
}

/** `open` are those among `all` that are not final. */
export function assignRows(open: PlacedControl[], all: PlacedControl[]): void {
  const namesakes = Map.groupBy(open, nameOf);
  const repeated = repeatsAmong(all);
  const rows = new Map<Box, PlacedControl[]>();
  const inCards = new Map<Box, PlacedControl[]>();
  const before = cardKinds;
  cardKinds = new Map();
  for (const [name, equals] of namesakes) {
    const rowless: PlacedControl[] = [];
    for (const control of equals) {
      const row = rowOf(control, repeated);
      give(control, row && wordsOfRow(row));
      control.record.column = undefined;
      if (!row) rowless.push(control);
      else addTo(rows, row, control);
    }
    if (rowless.length > 1 || (rowless.length > 0 && before.has(name))) {
      const { kinds, cards } = cardsOf(rowless, before.get(name), repeated);
      cardKinds.set(name, kinds);
      for (const [index, control] of rowless.entries()) {
        const { box, words } = cards[index] as Card;
        give(control, words);
        if (box && box.controls > 1) addTo(inCards, box, control);
      }
    }
  }
  // Fields alone, such as the boxes of a code, are no record that a button could act on.
  const cards = [...inCards].filter(([card, held]) => !held.every(isField) && holdsField(card));
  assignEntries([...[...rows].filter(([, held]) => held.some(isField)), ...cards]);
  for (const held of rows.values()) assignColumns(held);
}

/** It says more than its buttons do. An item of a menu says only its own label, and maybe a count. */
function namesControl(row: Box, label: string, repeated: LabelTest): boolean {
  const isOwn = (run: string): boolean => label.includes(run);
  const { runs, plain } = wordsOfRow(row);
  const isMenuItem = runs.every((run) => isOwn(run) || COUNT.test(run)) && hasLetter(label) && runs.some(isOwn);
  if (!isMenuItem && (!plain.every(isOwn) || runs.some((run) => !isOwn(run) && !repeated(run)))) return true;
  return row.controls > 1 && holdsField(row);
}

function rowOf({ box, record }: PlacedControl, repeated: LabelTest): Box | undefined {
  let row: Box | undefined = box;
  while (row && !(isRow(row) && namesControl(row, record.facts.label, repeated))) row = row.parent;
  return row;
}

/** Each of the controls in `top` goes by its nearest row in it, whatever else the page has, and by no entry or column. */
export function areKnownByRowsIn(top: Box, controls: PlacedControl[]): boolean {
  const isKnown = (control: PlacedControl): boolean => {
    let row = control.box;
    while (row !== top && !isRow(row)) row = row.parent as Box;
    const { label } = control.record.facts;
    return isRow(row) && !isField(control) && !isNamelessInput(control) && namesControl(row, label, () => true);
  };
  return controls.every(isKnown) && new Set(controls.map(nameOf)).size === controls.length;
}

const holdsField: (box: Box) => boolean = cachedFor(
  (box) =>
    box.meaning.control?.facts.value !== undefined ||
    box.children.some((child) => isBox(child) && child.controls > 0 && holdsField(child)),
);

/** In rows whose words are alike, what has been typed is all that names each. */
function assignEntries(withFields: [Box, PlacedControl[]][]): void {
  const before = sharedWords;
  sharedWords = new Set();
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
  // They were added name by name, so namesakes are neighbours.
  held.map(nameOf).forEach((name, index, all) => {
    const control = held[index] as PlacedControl;
    const hasNamesake = all[index - 1] === name || all[index + 1] === name;
    if (hasNamesake || isNamelessInput(control)) control.record.column = columnOf(control.box);
  });
}
