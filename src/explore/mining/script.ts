import { type AnyNode, type Comment, parse as parseScript } from "acorn";
import { recursive as walkScript } from "acorn-walk";
import { looksLikeAddress, type Reference, referencesInText } from "./address.js";

/** Stands for the part of a string that only running the script would tell. */
const UNKNOWN = "\0";
const LONGEST_STRING = 10_000;

/** The addresses in a script's strings and comments. `inMarkup` reads a string that is a piece of HTML. */
export function referencesInScript(code: string, inMarkup: (html: string) => Reference[]): Reference[] {
  const comments: Comment[] = [];
  const program = parsed(code, comments);
  if (!program) return referencesInText(code, "script");
  const strings = new Set<string>();
  const constants = new Map<string, string>();

  const textOf = (node: AnyNode): string => {
    if (node.type === "Literal") return String(node.value);
    if (node.type === "Identifier") return constants.get(node.name) ?? UNKNOWN;
    if (node.type === "TemplateLiteral")
      return node.quasis
        .map(({ value }, at) => value.cooked + (node.expressions[at] ? textOf(node.expressions[at]) : ""))
        .join("");
    const isSum = node.type === "BinaryExpression" && node.operator === "+";
    return isSum ? (textOf(node.left) + textOf(node.right)).slice(0, LONGEST_STRING) : UNKNOWN;
  };
  /** A piece of a longer string is no address of its own, but a call among the pieces may hold one. */
  const visitPieces = (node: AnyNode, visit: (node: AnyNode) => void): void => {
    if (node.type === "BinaryExpression" && node.operator === "+")
      for (const side of [node.left, node.right]) visitPieces(side, visit);
    else if (node.type === "TemplateLiteral") for (const part of node.expressions) visitPieces(part, visit);
    else if (node.type !== "Literal") visit(node);
  };
  const visitString = (node: AnyNode, state: null, visit: (node: AnyNode, state: null) => void): void => {
    const isComparison = node.type === "BinaryExpression" && node.operator !== "+";
    if (isComparison) for (const side of [node.left, node.right]) visit(side, state);
    else {
      strings.add(textOf(node));
      visitPieces(node, (piece) => visit(piece, state));
    }
  };
  try {
    walkScript(program, null, {
      Literal: ({ value }) => void (typeof value === "string" && strings.add(value)),
      BinaryExpression: visitString,
      TemplateLiteral: visitString,
      VariableDeclarator({ id, init }, state, visit) {
        if (!init) return;
        // A minifier gives one short name to many variables.
        if (id.type === "Identifier" && id.name.length > 2) constants.set(id.name, textOf(init));
        visit(init, state);
      },
    });
  } catch (error) {
    // A sum of thousands of parts overflows the stack. What came before it is kept.
    if (!(error instanceof RangeError)) throw error;
  }

  const inStrings = [...strings].flatMap((text): Reference[] => {
    if (/<[a-z]+ [^>]*=/i.test(text)) return inMarkup(text).filter(({ href }) => !href.includes(UNKNOWN));
    // With its path whole, an address is worth trying whatever its query lacks.
    const href = text.replace(/(\?[^\0]*)\0.*/s, "$1");
    return !href.includes(UNKNOWN) && looksLikeAddress(href) ? [{ href, source: "script" }] : [];
  });
  const inComments = comments.flatMap(({ value }) => referencesInText(value, "comment"));
  return [...inStrings.map(({ href, label }): Reference => ({ href, label, source: "script" })), ...inComments];
}

function parsed(code: string, comments: Comment[]): AnyNode | undefined {
  try {
    const lenience = { allowImportExportEverywhere: true, allowAwaitOutsideFunction: true };
    return parseScript(code, { ...lenience, ecmaVersion: "latest", onComment: comments });
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}
