// Results by name, such as `{ pagedelta: 120, "Playwright MCP": 700 }`.
import { median, medianOf } from "./timing.mjs";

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

/** A figure of pages as two, of the profiled sites and the held-out ones. Its values are the sites' medians, so that each site weighs the same. */
export function bySite({ key, chart, ...figure }, results) {
  return [false, true].flatMap((isHeldOut) => {
    const own = results.filter((result) => (result.isHeldOut ?? false) === isHeldOut);
    const sites = [...new Set(own.map(({ site }) => site))];
    const values = sites.map((site) => median(own.flatMap((result) => (result.site === site ? result[key] : []))));
    const note = sites.map((site, at) => `${site} ${values[at].toFixed(2)}`).join(", ");
    const label = isHeldOut ? { name: "the same on held-out sites" } : { chart };
    return sites.length > 0 ? { ...figure, ...label, values, note } : [];
  });
}
