// The one parser of steps that are written as words: an action, a target and a value.

import { PagedeltaError } from "../model/errors.js";
import { ACTIONS, type ActionName, type Modifier, type Point, SCROLL_DIRECTIONS, type Step } from "../model/step.js";
import { isRef } from "../snapshot/refs/ref-history.js";

/** One argument: in double quotes with JSON's escapes, in single or typographic quotes, or a bare word. */
const ARGUMENT = /^(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’|([^\s"'“‘]\S*))(?:\s+|$)/s;
/** The roles that a reading writes. */
const ROLE =
  /^(button|link|textbox|searchbox|combobox|listbox|checkbox|radio|switch|tab|option|slider|spinbutton|menu\w*|treeitem|gridcell|row|clickable)\s+(?=["'“‘])/;
const POINT = String.raw`(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)`;
/** What may follow a target, in any order. */
const CLAUSE = new RegExp(
  String.raw`^(?:(at|via|by)\s+${POINT}|hold\s+(\d+)|with\s+((?:control|ctrl|shift|alt|meta|cmd|\+)+))(?:\s+|$)`,
  "i",
);

/** The place of a target, as a reading prints it. It takes quotes, or it could be part of a label or a value. */
const PLACE = /^(?:in|for|under|beside)\s+(?=["'“‘])/;

/** For each action: its arguments, what it does, and an example. Each becomes a command, and its usage tells whether it takes a value. */
export const ACTION_HELP: Record<ActionName, [usage: string, description: string, example: string]> = {
  click: ["TARGET", "click a ref, a label or visible words, and print what changed", '"Sign in"'],
  dblclick: ["TARGET", "double-click", '"Notes"'],
  rightclick: ["TARGET", "click with the right button", '"budget.ods"'],
  hover: ["TARGET", "move the pointer there", '"Products"'],
  fill: ["TARGET VALUE", "make a field or an editor hold a value", '"Email" me@example.org'],
  type: ["[TARGET] TEXT", "type keys, adding to what is there", 'crane, or type "Note" some more'],
  press: ["[TARGET] KEY", "press a key, such as Enter or Control+a", 'Enter, or press "Search" Enter'],
  select: ["TARGET OPTION...", "choose in a dropdown", '"Country" Norway'],
  check: ["TARGET", "tick a box, or turn a switch on", '"Remember me"'],
  uncheck: ["TARGET", "clear a box, or turn a switch off", '"Remember me"'],
  scroll: [
    "[TARGET] [DIRECTION]",
    `scroll to a target, or ${SCROLL_DIRECTIONS.join(", ")}`,
    'down, or scroll "Imprint"',
  ],
  upload: ["TARGET FILE...", "give files to a file input, a button or a drop zone", '"Photo" ./me.png'],
  drag: [
    "TARGET DESTINATION",
    "drag and drop",
    '"Task" to "Done", drag "Divider" by -40,0, or drag at 20,150 via 120,30 to 300,160',
  ],
  highlight: ["WORDS", "select words", '"at seven sharp"'],
};

const takesValue = (action: ActionName): boolean =>
  /VALUE|TEXT|KEY|OPTION|FILE|DESTINATION/.test(ACTION_HELP[action][0]);

const isDirection = (word: string | undefined): boolean => SCROLL_DIRECTIONS.some((direction) => direction === word);

interface Argument {
  text: string;
  quoted: boolean;
  rest: string;
}

function firstOf(source: string): Argument | undefined {
  const match = ARGUMENT.exec(source);
  if (!match) return undefined;
  const [all, double, single, curly, curlySingle, bare] = match;
  const text = double === undefined ? (single ?? curly ?? curlySingle ?? bare ?? "") : unescaped(double);
  return { text, quoted: bare === undefined, rest: source.slice(all.length) };
}

/** An escape that JSON does not know stays as it is, as in a Windows path. */
const unescaped = (text: string): string =>
  text.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, (sequence) => JSON.parse(`"${sequence}"`));

/** Several values if each is quoted. Otherwise it is one, which needs no quotes however many words it has. */
function valuesOf(source: string, mayMix = false): string[] {
  const values: Argument[] = [];
  for (let argument = firstOf(source); argument; argument = firstOf(argument.rest)) values.push(argument);
  const quoted = values.filter((value) => value.quoted).length;
  const isList = values.at(-1)?.rest === "" && (mayMix ? values[0]?.quoted || quoted > 1 : quoted === values.length);
  return isList ? values.map(({ text }) => text) : [source];
}

const textOf = (source: string): string => valuesOf(source).join(" ");
/** In a list that begins with quotes, a value of one word needs none. */
const listOf = (source: string, values = valuesOf(source, true)): string | string[] =>
  values.length > 1 ? values : textOf(source);

/** `given` are fields that flags have set. No message repeats the step, which may hold a password. */
export function parseStep(source: string, given: Partial<Step> = {}): Step {
  const [, verb = "", tail = ""] = /^(\S*)\s*(.*)$/s.exec(source.trim()) ?? [];
  const action = ACTIONS.find((name) => name === verb.toLowerCase());
  if (!action)
    throw new PagedeltaError(
      "bad-input",
      `Unknown action ${JSON.stringify(verb)}. The actions are ${ACTIONS.join(", ")}.`,
    );
  const misspelt = (cause: string): never => {
    throw new PagedeltaError(
      "bad-input",
      `A ${action} step ${cause}. Write it like: ${action} ${ACTION_HELP[action][2]}`,
    );
  };
  if (tail.startsWith("{")) return { ...fieldsOf(tail, misspelt), action };
  if (action === "scroll" && (tail === "" || isDirection(tail)))
    return { ...given, action, value: tail || (given.text === undefined ? "down" : undefined) };

  const [, way, after = ""] = (action === "scroll" && /^(\S+)\s+(.*)$/s.exec(tail)) || [];
  if (isDirection(way) && CLAUSE.test(after)) return parseStep(`scroll ${after} ${way}`, given);

  const words = tail.replace(ROLE, "");
  const hasNoTarget = CLAUSE.test(words) || (words === "" && (given.at ?? given.text) !== undefined);
  const first = hasNoTarget
    ? undefined
    : (firstOf(words) ?? misspelt(words === "" ? "is incomplete" : "has a quote that is not closed"));
  const place = first && PLACE.test(first.rest) ? firstOf(first.rest.replace(PLACE, "")) : undefined;
  if (first && place && (place.rest !== "" || !takesValue(action))) {
    const named = tail.slice(0, -first.rest.length);
    return parseStep(`${verb} ${named}${place.rest}`, { ...given, in: place.text });
  }
  const takesText = action === "fill" || action === "select" || action === "upload" || action === "type";
  const { clauses, rest } = takesText ? { clauses: {}, rest: first?.rest ?? words } : clausesOf(first?.rest ?? words);
  const untargeted: Step = { action, role: ROLE.exec(tail)?.[1], ...given, ...clauses };
  // Beside words that a flag gives, the target is the control that they are in.
  const field = given.text !== undefined ? "ref" : action === "highlight" ? "text" : "query";
  const step: Step = first ? { ...untargeted, [field]: first.text } : untargeted;
  const value = (): string => rest || misspelt("is incomplete");
  switch (action) {
    case "fill":
      return { ...step, value: textOf(value()) };
    case "select":
    case "upload":
      return { ...step, value: listOf(value()) };
    case "drag":
      return rest === "" && (step.to ?? step.by)
        ? step
        : { ...step, ...destinationOf(value().replace(/^(?:to|onto)\s+/, ""), given.to) };
    case "press":
      return rest === "" ? { ...untargeted, value: first?.text } : { ...step, value: listOf(rest) };
    case "type":
      return first && (first.quoted || isRef(first.text)) && rest !== ""
        ? { ...step, value: textOf(rest) }
        : { ...untargeted, value: textOf(words) };
    default: {
      if (rest === "") return step;
      const [, named = words, direction] = (action === "scroll" && /^(.*)\s(\S+)$/s.exec(words)) || [];
      if (isDirection(direction) && first)
        return { ...step, [field]: first.rest === rest ? textOf(named) : first.text, value: direction };
      if (first && !first.quoted) return { action, ...given, [field]: words };
      if (action === "scroll" && !firstOf(rest)?.quoted) return { ...step, value: rest };
      return valuesOf(words).length > 1 ? { ...step, [field]: textOf(words) } : misspelt("takes only a label");
    }
  }
}

/** Takes the flags out of a step, each with its value. Inside quotes, a flag is text. */
export function splitFlags(source: string, names: string[]): { flags: string[]; rest: string } {
  const flags: string[] = [];
  let [kept, left] = ["", source.trim()];
  for (let word = firstOf(left); word; word = firstOf(left)) {
    const value = !word.quoted && names.includes(word.text) ? firstOf(word.rest) : undefined;
    if (value) flags.push(word.text, value.text);
    else kept += left.slice(0, left.length - word.rest.length);
    left = (value ?? word).rest;
  }
  return { flags, rest: kept + left };
}

/** A shell has taken the quotes off its arguments. This puts them back on all that is no keyword. */
export function parseArguments(action: ActionName, words: string[], given: Partial<Step>): Step {
  const isKeyword = (word: string, at: number): boolean =>
    (at === 0 && words.length > (takesValue(action) ? 2 : 1) && ROLE.test(`${word} "`)) ||
    (action === "scroll" && at === words.length - 1 && isDirection(word)) ||
    (action === "drag" && at > 0 && at === words.length - 2 && /^(?:on)?to$/.test(word));
  return parseStep(
    [action, ...words.map((word, at) => (isKeyword(word, at) ? word : JSON.stringify(word)))].join(" "),
    given,
  );
}

/** Any step can be written as its fields in JSON. The observer checks them. */
function fieldsOf(json: string, misspelt: (cause: string) => never): Partial<Step> {
  try {
    return JSON.parse(json);
  } catch {
    return misspelt("starts with a brace, but is not JSON");
  }
}

function clausesOf(source: string): { clauses: Partial<Step>; rest: string } {
  const clauses: Partial<Step> = {};
  let rest = source;
  for (let match = CLAUSE.exec(rest); match; match = CLAUSE.exec(rest)) {
    const [all, name, x, y, hold, keys] = match;
    const point: Point = { x: Number(x), y: Number(y) };
    if (hold) clauses.hold = Number(hold);
    else if (keys) clauses.modifiers = keys.split("+") as Modifier[];
    else if (name?.toLowerCase() === "at") clauses.at = point;
    else if (name?.toLowerCase() === "by") clauses.by = point;
    else clauses.via = [...(clauses.via ?? []), point];
    rest = rest.slice(all.length);
  }
  return { clauses, rest };
}

/** An `at` after the destination is a point in it, and so is a point that a flag has given. */
function destinationOf(source: string, given: Step["to"]): Partial<Step> {
  const [point, x, y] = new RegExp(String.raw`^${POINT}(?:\s+|$)`).exec(source) ?? [];
  const named = point ? undefined : firstOf(source);
  const {
    clauses: { at = typeof given === "object" ? given : undefined, ...clauses },
    rest,
  } = clausesOf(point ? source.slice(point.length) : (named?.rest ?? source));
  if (rest !== "" || !(point || named)) return { to: textOf(source) };
  return { ...clauses, to: named ? (at ? { text: named.text, ...at } : named.text) : { x: Number(x), y: Number(y) } };
}
