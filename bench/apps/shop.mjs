// The made-up seed shop whose records fill the apps.

const CROPS = "Bean Beet Carrot Chard Kale Leek Lettuce Onion Pea Radish Squash Tomato Turnip".split(" ");
const KINDS = "Early,Golden,Dwarf,Winter,Purple,Giant,Striped,Sweet,Hardy,Late".split(",");

export const SUPPLIERS = ["Brook Farm", "Fen Growers", "Hill Nursery", "Moor Seeds", "Vale Gardens", "Weald Trials"];

/** The items in turn, from the first again after the last. */
export const cycle = (items, n) => items[n % items.length];

export const range = (length) => Array.from({ length }, (_, n) => n);

/** The lists' lengths share no factor, so the first 130 varieties all differ. */
export const variety = (n) => `${cycle(KINDS, n)} ${cycle(CROPS, n)}`;

/** A four-digit number that cannot be guessed from its neighbours, and differs for each record. */
export const codeOf = (n) => 1000 + ((n * n * 37 + n * 611 + 293) % 8999);
