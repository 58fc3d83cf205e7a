/** All of a text; or its lines `FROM-TO`; or, numbered, those that match a pattern, with some lines around each. */
export function excerptOf(text, pattern, context = "0") {
  if (pattern === undefined) return text;
  const lines = text.split("\n");
  const [, from, to] = /^(\d+)-(\d+)$/.exec(pattern) ?? [];
  if (from) return lines.slice(Math.max(from - 1, 0), Number(to)).join("\n");
  const wanted = new RegExp(pattern, "i");
  const matches = lines.flatMap((line, at) => (wanted.test(line) ? at : []));
  const isShown = (at) => matches.some((match) => Math.abs(match - at) <= Number(context));
  return lines.flatMap((line, at) => (isShown(at) ? `${at + 1}:${line.trim()}` : [])).join("\n") || "No line matches.";
}
