/** Roughly the pieces into which a byte-pair tokenizer splits text before it merges them. */
const PIECE =
  / ?(?:[A-Z]?[a-z]{1,7}|[A-Z]{1,3}|[!-/:-@[-`{-~]{1,2}\n?)|\d{1,3}|\s+|\p{Script=Cyrillic}{1,3}|\p{Script=Arabic}{1,2}|./gsu;

/** An estimate of a text's tokens in a current model, made with no vocabulary. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  PIECE.lastIndex = 0;
  while (PIECE.test(text)) tokens++;
  return tokens;
}
