import { TokenType, tokenize } from "@csstools/css-tokenizer";
import { type Reference, referencesInText } from "./address.js";

/** What `url()` and `@import` name, and the addresses in comments. */
export function referencesInStyle(css: string): Reference[] {
  const tokens = tokenize({ css }).filter(([type]) => type !== TokenType.Whitespace);
  return tokens.flatMap((token, index): Reference[] => {
    if (token[0] === TokenType.Comment) return referencesInText(token[1].slice(2, -2), "comment");
    const followsUrl = /^(?:url\(|src\(|@import|(?:-webkit-)?image-set\()$/i.test(tokens[index - 1]?.[1] ?? "");
    const isAddress = token[0] === TokenType.URL || (token[0] === TokenType.String && followsUrl);
    return isAddress ? [{ href: token[4].value, source: "style" }] : [];
  });
}
