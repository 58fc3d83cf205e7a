/** Follows the terminal, and `NO_COLOR` and `FORCE_COLOR`. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  const forced = process.env.FORCE_COLOR;
  return forced === undefined ? stream.isTTY && stream.hasColors() : forced !== "0" && forced !== "false";
}
