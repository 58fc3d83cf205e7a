// Finds words that the page shows, in all its frames, and what they are the title of.
import type { WordsMatch } from "../../model/actor.js";
import { FITS, type Fit, fitOf } from "../../model/fit.js";
import type { ControlPiece } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import type { Match } from "../../snapshot/targets/query.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { isRefusal } from "../probe/probe.js";

export type NodePlace = Pick<ControlPiece, "document" | "node">;

export type Words = WordsMatch & { document: number };

/** What stands only inside a word is no match. */
export const fits = <T extends { fit: Fit }>(found: T | undefined): found is T & { fit: Exclude<Fit, "inside"> } =>
  found !== undefined && found.fit !== "inside";

/** Lower is better. */
export const orderOf = ({ fit, covered }: Pick<Match, "fit" | "covered">): number =>
  fit === "inside" ? Number.POSITIVE_INFINITY : FITS.indexOf(fit) + (covered ? FITS.length : 0);

/** The places where the page shows some words, best first. */
export async function findWords(
  scanner: PageScanner,
  text: string,
  within?: ControlPiece,
  inFields = false,
): Promise<Words[]> {
  const answers = await scanner.askAll(async (probe, id) => {
    if (within && id !== within.document) return [];
    const found = await probe.call("findWords", text, within?.node ?? null, inFields);
    return isRefusal(found) ? [] : found.map((match) => ({ ...match, document: id }));
  });
  return (
    answers
      .flat()
      .map((match) => ({ ...match, line: scanner.masker.mask(match.line) }))
      // Whether a guess is found must not tell how a secret goes on.
      .filter(({ line }) => !scanner.masker.any || fitOf(line, text) !== undefined)
      .sort((a, b) => Math.sign(orderOf(a) - orderOf(b)) || 0)
  );
}

/** Those of some places that stand in the row, or in the part of the page, that some words are the title of. */
export async function ruledBy<T extends NodePlace>(scanner: PageScanner, words: string, places: T[]): Promise<T[]> {
  const found = await findWords(scanner, tidy(words));
  const titles = found.filter((one) => fits(one) && orderOf(one) === orderOf(found[0] as Words));
  return placesUnder(scanner, titles, places);
}

export async function placesUnder<T extends NodePlace>(
  scanner: PageScanner,
  titles: NodePlace[],
  places: T[],
): Promise<T[]> {
  const answers = await scanner.askAll(async (probe, document) => {
    const nodesOf = (all: NodePlace[]): number[] => all.flatMap((one) => (one.document === document ? one.node : []));
    const ruled = new Set(await probe.call("ruledBy", nodesOf(titles), nodesOf(places)));
    return places.filter((place) => place.document === document && ruled.has(place.node));
  });
  return answers.flat();
}
