export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1);
}

export const median = (values) => quantile(values, 0.5);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Runs each of the named sides once. Each round, another goes first. */
export async function inRound(round, sides) {
  const names = Object.keys(sides);
  const results = {};
  for (const [index] of names.entries()) {
    const name = names[(index + round) % names.length];
    results[name] = await sides[name]();
  }
  return results;
}

export async function inRounds(rounds, sides) {
  const results = [];
  for (let round = 0; round < rounds; round++) results.push(await inRound(round, sides));
  return results;
}

/** One side's median over rounds. */
export const medianOf = (results, side) => median(results.map((result) => result[side]));
