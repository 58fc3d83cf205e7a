// Results by name, such as `{ pagedelta: 120, "Playwright MCP": 700 }`.
import { medianOf } from "./timing.mjs";

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** `{ name: tool }` as `{ name: side }`, for a round. */
export const sidesOf = (tools, side) => mapValues(tools, (tool) => () => side(tool));

export const mediansOf = (rounds) => mapValues(rounds[0], (_, name) => medianOf(rounds, name));

export const listed = (results, unit) =>
  Object.entries(results)
    .sort(([, a], [, b]) => a - b)
    .map(([name, value]) => `${name} ${Math.round(value).toLocaleString("en")}${unit}`)
    .join(", ");
