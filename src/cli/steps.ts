// The language of --do: an action, a control's label or ref, and a value.
import { ACTIONS, type ActionName, PagedeltaError, SCROLL_DIRECTIONS } from "../index.js";

export interface Step {
  action: ActionName;
  /** A label or a ref. */
  target?: string;
  role?: string;
  value?: string | string[];
  /** The label or ref that `drag` drops on. */
  to?: string;
}

/** One argument: in double quotes with JSON's escapes, in single or typographic quotes, or a bare word. */
const ARGUMENT = /^(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’|([^\s"'“‘]\S*))(?:\s+|$)/s;
/** A role as a reading writes it, before a quoted label. */
const ROLE =
  /^(button|link|textbox|searchbox|combobox|listbox|checkbox|radio|switch|tab|option|slider|spinbutton|menu\w*|treeitem|clickable)\s+(?=["'“‘])/;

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
  drag: 'drag "Task" to "Done"',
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
      `Unknown action ${JSON.stringify(verb)} in --do. The actions are ${ACTIONS.join(", ")}.`,
    );
  }
  const misspelt = (cause: string): never => {
    throw new PagedeltaError("bad-input", `A ${action} step ${cause}. Write it like: ${EXAMPLES[action]}`);
  };
  if (action === "scroll" && (tail === "" || SCROLL_DIRECTIONS.some((direction) => direction === tail))) {
    return { action, value: tail || "down" };
  }

  const role = ROLE.exec(tail)?.[1];
  const rest = tail.replace(ROLE, "");
  const first = firstOf(rest) ?? misspelt(rest === "" ? "is incomplete" : "has a quote that is not closed");
  const step = { action, target: first.text, role };
  const value = (): string => first.rest || misspelt("is incomplete");
  switch (action) {
    case "fill":
      return { ...step, value: lastOf(value()) };
    case "select":
    case "upload":
      return { ...step, value: listOf(value()) };
    case "drag":
      return { ...step, to: lastOf(value().replace(/^(?:to|onto)\s+/, "")) };
    case "press":
      return first.rest === "" ? { action, value: first.text } : { ...step, value: lastOf(first.rest) };
    default:
      if (!first.quoted) return { ...step, target: rest };
      if (first.rest === "") return step;
      return action === "scroll" ? { ...step, value: lastOf(first.rest) } : misspelt("takes only a label");
  }
}
