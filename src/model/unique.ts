/** The name of the placeholder whose value is new on each run. */
export const UNIQUE = "unique";

/** Eight letters and digits, which fit in a name, an address and a slug alike. */
export const newUnique = (): string =>
  `u${Math.floor(Math.random() * 10)}${Math.random().toString(36).slice(2, 8).padEnd(6, "0")}`;
