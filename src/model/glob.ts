import { literal } from "./fit.js";

/**
 * A pattern for the whole of a text. `**` stands for any characters, and so does `*` unless the text is a `path`.
 * In a path, `*` stays within a segment, `/**` may stand for no segment, and a slash at the end is ignored.
 */
export function globPattern(glob: string, { path = false, ignoreCase = false } = {}): RegExp {
  const source = glob.split(path ? /(\/\*\*(?=\/|$)|\*+)/ : /(\*+)/).map((piece, index) => {
    if (index % 2 === 0) return literal(piece);
    return piece === "/**" ? "(?:/.*)?" : path && piece === "*" ? "[^/]*" : ".*";
  });
  return new RegExp(`^${source.join("")}${path ? "/?" : ""}$`, ignoreCase ? "is" : "s");
}
