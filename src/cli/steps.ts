// The language of --do: an action, a target and a value.
import {
  ACTIONS,
  type ActionName,
  type Destination,
  type Modifier,
  PagedeltaError,
  type Point,
  SCROLL_DIRECTIONS,
  type Step,
} from "../index.js";

/** One argument: in double quotes with JSON's escapes, in single or typographic quotes, or a bare word. */
const ARGUMENT = /^(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’|([^\s"'“‘]\S*))(?:\s+|$)/s;
/** The source of a pattern for the roles that a reading writes. */
export const ROLES = String.raw`button|link|textbox|searchbox|combobox|listbox|checkbox|radio|switch|tab|option|slider|spinbutton|menu\w*|treeitem|clickable`;
const ROLE = new RegExp(String.raw`^(${ROLES})\s+(?=["'“‘])`);

const POINT = String.raw`(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)`;
/** What may follow a target, in any order. */
const CLAUSE = new RegExp(
  String.raw`^(?:(at|via)\s+${POINT}|hold\s+(\d+)|with\s+((?:control|ctrl|shift|alt|meta|cmd|\+)+))(?:\s+|$)`,
  "i",
);

const EXAMPLES: Record<ActionName, string> = {
  click: 'click "Sign in"',
  dblclick: 'dblclick "Notes"',
  hover: 'hover "Products"',
  fill: 'fill "Email" me@example.org',
  select: 'select "Country" Norway',
  check: 'check "Remember me"',
  uncheck: 'uncheck "Remember me"',
  press: 'press Enter, or press "Search" Enter',
  scroll: 'scroll down, or scroll "Imprint"',
  upload: 'upload "Photo" ./me.png',
  drag: 'drag "Task" to "Done", or drag at 20,150 via 120,30 to 300,160',
  rightclick: 'rightclick "budget.ods"',
  type: 'type crane, or type "Note" some more',
  highlight: 'highlight "at seven sharp"',
};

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

/** The last argument needs no quotes, however many words it has. */
function lastOf(source: string): string {
  const argument = firstOf(source);
  return argument?.quoted && argument.rest === "" ? argument.text : source;
}

/** Several values if each is quoted, and otherwise one. */
function listOf(source: string): string | string[] {
  const values: string[] = [];
  for (let argument = firstOf(source); argument?.quoted; argument = firstOf(argument.rest)) {
    values.push(argument.text);
    if (argument.rest === "" && values.length > 1) return values;
  }
  return lastOf(source);
}

/** No message repeats the step, which may hold a password. */
export function parseStep(source: string): Step {
  const [, verb = "", tail = ""] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(source) ?? [];
  const action = ACTIONS.find((name) => name === verb.toLowerCase());
  if (!action) {
    throw new PagedeltaError(
      "bad-input",
      `Unknown action ${JSON.stringify(verb)}. The actions are ${ACTIONS.join(", ")}.`,
    );
  }
  const misspelt = (cause: string): never => {
    throw new PagedeltaError("bad-input", `A ${action} step ${cause}. Write it like: ${EXAMPLES[action]}`);
  };
  if (action === "scroll" && (tail === "" || SCROLL_DIRECTIONS.some((direction) => direction === tail))) {
    return { action, value: tail || "down" };
  }
  if (tail.startsWith("{")) return { ...fieldsOf(tail, misspelt), action };

  const role = ROLE.exec(tail)?.[1];
  const words = tail.replace(ROLE, "");
  const first = CLAUSE.test(words)
    ? undefined
    : (firstOf(words) ?? misspelt(words === "" ? "is incomplete" : "has a quote that is not closed"));
  const takesText = action === "fill" || action === "select" || action === "upload" || action === "type";
  const { clauses, rest } = takesText ? { clauses: {}, rest: first?.rest ?? words } : clausesOf(first?.rest ?? words);
  const step: Step = { action, [action === "highlight" ? "text" : "query"]: first?.text, role, ...clauses };
  const value = (): string => rest || misspelt("is incomplete");
  switch (action) {
    case "fill":
      return { ...step, value: lastOf(value()) };
    case "select":
    case "upload":
      return { ...step, value: listOf(value()) };
    case "drag":
      return { ...step, ...destinationOf(value().replace(/^(?:to|onto)\s+/, "")) };
    case "press":
      return rest === "" ? { action, ...clauses, value: first?.text } : { ...step, value: listOf(rest) };
    case "type":
      return first?.quoted && rest !== "" ? { ...step, value: lastOf(rest) } : { action, value: lastOf(words) };
    default:
      if (rest === "") return step;
      if (first && !first.quoted) return { action, [action === "highlight" ? "text" : "query"]: words };
      return action === "scroll" ? { ...step, value: lastOf(rest) } : misspelt("takes only a label");
  }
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
    else clauses.via = [...(clauses.via ?? []), point];
    rest = rest.slice(all.length);
  }
  return { clauses, rest };
}

/** An `at` after the destination is a point in it. */
function destinationOf(source: string): Partial<Step> {
  const [point, x, y] = new RegExp(String.raw`^${POINT}(?:\s+|$)`).exec(source) ?? [];
  const named = point ? undefined : firstOf(source);
  const {
    clauses: { at, ...clauses },
    rest,
  } = clausesOf(point ? source.slice(point.length) : (named?.rest ?? source));
  if (rest !== "" || !(point || named)) return { to: lastOf(source) };
  const to: Destination = named ? (at ? { text: named.text, ...at } : named.text) : { x: Number(x), y: Number(y) };
  return { ...clauses, to };
}
