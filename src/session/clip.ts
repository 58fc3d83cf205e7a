// Makes data fit a budget as JSON, and says what that took away.
import { fitsIn } from "../snapshot/text/pager.js";

/** The most items of a list, from mild to harsh. A text gets this many characters for each. */
const LIMITS = [1000, 200, 25, 5, 0];
const CHARACTERS_PER_ITEM = 40;
const LEAST_CHARACTERS = 200;

interface ClipOptions {
  /** Paths, such as `reading.text`, that keep their length. What is inside their items may still be clipped. */
  whole?: string[];
  /** No list gets shorter than this. */
  least?: number;
}

/**
 * The data, with long lists and texts cut short if need be. `clipped` then has, for each path, how many items or
 * characters are missing. Gives nothing if it cannot be made to fit.
 */
export function clipToFit<T extends object>(
  data: T,
  tokens: number,
  { whole = [], least = 0 }: ClipOptions = {},
): T | undefined {
  if (tokens === Number.POSITIVE_INFINITY || fitsIn(JSON.stringify(data), tokens)) return data;
  for (const limit of LIMITS.filter((one) => one >= least)) {
    const clipped: Record<string, number> = { ...(data as { clipped?: Record<string, number> }).clipped };
    const shortened = <L extends string | unknown[]>(list: L, most: number, path: string): L => {
      if (list.length <= most || whole.includes(path)) return list;
      clipped[path] = (clipped[path] ?? 0) + list.length - most;
      return list.slice(0, most) as L;
    };
    const clip = (value: unknown, path: string): unknown => {
      if (typeof value === "string")
        return shortened(value, Math.max(LEAST_CHARACTERS, limit * CHARACTERS_PER_ITEM), path).toWellFormed();
      if (Array.isArray(value)) return shortened(value, limit, path).map((item) => clip(item, path));
      if (typeof value !== "object" || value === null) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, part]) => [key, clip(part, path ? `${path}.${key}` : key)]),
      );
    };
    const result = { ...(clip(data, "") as T), clipped };
    if (fitsIn(JSON.stringify(result), tokens)) return result;
  }
  return undefined;
}
