// Whether what a field holds still means what was put in. A field may format a value, but not change it.

/** A figure with any signs, symbols and short units around it. */
const AMOUNT = /^(\D{0,6}?)(\d[\d.,'’\s]*|[.,]\d+)(\D{0,8})$/u;
const PHONE = /^[\d ().-]{6,}$/;
const DIALLING_CODE = /^\+\d{1,3}(?=[ (-])/;
/** Two or three short numbers with one kind of mark between them. */
const DATE_OR_TIME = /^\d{1,4}([/.:-])\d{1,2}(?:\1\d{1,4})?$/;
/** What a mask puts between characters, or in the place of those still missing. */
const SEPARATOR = /[\s()\-./_:]/;
/** What a number or a code is only grouped by. */
const GROUPING = /[\s()\-/]/g;

const digitsIn = (text: string): string => text.replace(/\D/g, "");
const lettersIn = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");

/** A figure in one form, if it is well made with this mark before its decimals. No digit is lost to rounding. */
function plainFigure(figure: string, point: "." | ","): string | undefined {
  const [whole = "", decimals = "", ...more] = figure.trim().split(point);
  const isWellMade = /^\d*$|^[1-9]\d{0,2}(?:\D\d{2,3})*\D\d{3}$/.test(whole) && /^\d*$/.test(decimals);
  if (more.length > 0 || !isWellMade) return undefined;
  return `${digitsIn(whole).replace(/^0+/, "")}.${decimals.replace(/0+$/, "")}`;
}

/** Undefined unless both are amounts. */
function isSameAmount(held: string, wanted: string): boolean | undefined {
  const [, heldBefore = "", heldFigure, heldAfter = ""] = AMOUNT.exec(held) ?? [];
  const [, before = "", figure, after = ""] = AMOUNT.exec(wanted) ?? [];
  // A zero in front makes it a code, such as a postcode.
  if (!heldFigure || !figure || /^0\d\d/.test(figure)) return undefined;
  const heldAs = [plainFigure(heldFigure, "."), plainFigure(heldFigure, ",")];
  const meantAs = [plainFigure(figure, "."), plainFigure(figure, ",")];
  if (!heldAs.some(Boolean) || !meantAs.some(Boolean)) return undefined;
  // "1.250" may be read in two ways. It is read as the field writes its own figures, and else with a decimal point.
  const meant = heldAs[0] === undefined ? (meantAs[1] ?? meantAs[0]) : (meantAs[0] ?? meantAs[1]);
  const isNegative = (prefix: string, suffix: string): boolean => /[-−]/.test(prefix) || /^[-−]/.test(suffix);
  return (
    heldAs.includes(meant) &&
    isNegative(heldBefore, heldAfter) === isNegative(before, after) &&
    lettersIn(heldBefore + heldAfter).includes(lettersIn(before + after))
  );
}

/** `wanted` with only separators added. */
function isSpacedOut(held: string, wanted: string): boolean {
  let found = 0;
  for (const character of held.split("")) {
    if (character === wanted[found]) found++;
    else if (!SEPARATOR.test(character)) return false;
  }
  return found === wanted.length;
}

export function keeps(heldText: string, wantedText: string): boolean {
  const [held = "", wanted = ""] = [heldText, wantedText].map((text) => text.toLowerCase().replace(/\s+/g, " ").trim());
  if (held === wanted) return true;
  if (PHONE.test(wanted) && DIALLING_CODE.test(held) && digitsIn(held.replace(DIALLING_CODE, "")) === digitsIn(wanted))
    return true;
  const isSame = isSameAmount(held, wanted);
  if (isSame !== undefined) return isSame;
  const numbersIn = (text: string): string => String(text.match(/\d+/g)?.map(Number));
  if (DATE_OR_TIME.test(wanted) && DATE_OR_TIME.test(held)) return numbersIn(held) === numbersIn(wanted);
  const isCode = /\d/.test(wanted) && !/\p{L}{5}|@/u.test(wanted);
  const isPhone = /^\d{3}\.\d{3}\.\d{4}$/.test(wanted);
  return isSpacedOut(held, isPhone ? digitsIn(wanted) : isCode ? wanted.replace(GROUPING, "") : wanted);
}

/** Whether a field took some keys, typed between two parts of its text. It may format them, and complete them. */
export function tookKeys(held: string, typed: string, { head, tail }: { head: string; tail: string }): boolean {
  if (keeps(held, head + typed + tail)) return true;
  // The keys may have replaced a selection that the field does not tell of, or a mask's blanks.
  if (held !== head + tail && (keeps(held, typed) || keeps(held, head + typed))) return true;
  // Among letters and digits alone, a mark is the field's own, as where it counts in cents.
  const isPlain = /^[\p{L}\p{N}\s]*$/u.test(typed);
  const bare = (text: string): string => text.toLowerCase().replace(isPlain ? /[^\p{L}\p{N}]/gu : /\s/g, "");
  const times = (text: string): number => bare(text).split(bare(typed)).length;
  return times(held) > times(head + tail);
}
