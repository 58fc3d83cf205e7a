// Turns the phrases of a table into the source of a regular expression. `table.ts` describes their syntax.

/** What stands for a letter where a keyboard or a path lacks it, besides the letter without its accent. */
const SPELLINGS: Record<string, string[]> = {
  ä: ["ae"],
  ö: ["oe"],
  ü: ["ue"],
  ß: ["ss"],
  å: ["aa"],
  æ: ["ae", "a"],
  ø: ["oe", "o"],
  ł: ["l"],
  đ: ["d"],
  // "ÇIKIŞ" has a dotted i once it is in lower case.
  ı: ["i"],
  // Older Romanian text has a cedilla for the comma below.
  ș: ["ş"],
  ț: ["ţ"],
  // Arabic keyboards give other code points for Persian's yeh and kaf.
  ی: ["ي", "ى"],
  ک: ["ك"],
  ة: ["ه"],
};
/** In other scripts a mark makes another letter. */
const MAY_HAVE_ACCENT = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Arabic}]/gu;

/** Every gap is bounded and every other repeat ends with its word, so a match takes linear time. */
const SPACED = { gap: " (?:\\S+ ){0,2}", near: " (?:\\S+ ){0,3}" };
const UNSPACED = { gap: ".{0,8}", near: ".{0,8}" };

export function sourceOf(phrases: string[], isUnspaced = false): string {
  const { gap, near } = isUnspaced ? UNSPACED : SPACED;
  const inEitherOrder = (phrase: string): string => {
    const [one, other] = phrase.split(" & ");
    return other ? `(${one})${near}(${other})|(${other})${near}(${one})` : phrase;
  };
  const any = phrases
    .map(inEitherOrder)
    .join("|")
    .replaceAll(" … ", gap)
    .replaceAll("… ", gap.trimStart())
    // Text is in this form, which splits Thai's sara am in two.
    .normalize("NFKC")
    .replace(/(?<![.\]])\*/g, "\\S*")
    .replace(/\((?!\?)/g, "(?:")
    .replace(MAY_HAVE_ACCENT, spellingsOf);
  return isUnspaced ? any : `(?<!\\S)(?:${any})(?!\\S)`;
}

function spellingsOf(letter: string): string {
  const all = new Set([letter, letter.normalize("NFD").charAt(0), ...(SPELLINGS[letter] ?? [])]);
  return all.size > 1 ? `(?:${[...all].join("|")})` : letter;
}
