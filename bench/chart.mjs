import { median, quantile } from "./timing.mjs";

const [WIDTH, LEFT, TOP, ROW] = [760, 250, 44, 30];
const TICKS = [1, 2, 5, 10, 20, 50];
const SCALE = { from: 0.5, to: 60 };

const xOf = (times) =>
  (LEFT + (Math.log(times / SCALE.from) / Math.log(SCALE.to / SCALE.from)) * (WIDTH - LEFT - 50)).toFixed(1);

/** For each figure with a `chart` label, a bar from the peer's level to ours, with the middle half of the runs. */
export function chartOf(figures) {
  const bars = figures.filter(({ chart }) => chart);
  const bottom = TOP + bars.length * ROW;
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? "#555" : "#ddd"}"/>` +
      `<text x="${xOf(tick)}" y="${bottom + 16}" text-anchor="middle">${tick === 1 ? "peer" : `${tick}×`}</text>`,
  );
  const rows = bars.map(({ chart, values, most }, index) => {
    // A share of the peer's cost is drawn as how many times less it is.
    const gains = values.map((value) => (most ? 1 / value : value));
    const [low, middle, high] = [quantile(gains, 0.25), median(gains), quantile(gains, 0.75)];
    const y = TOP + (index + 0.5) * ROW;
    return (
      `<text x="${LEFT}" y="${y + 4}" text-anchor="end">${chart}</text>` +
      `<path d="M${xOf(1)} ${y}H${xOf(middle)}" stroke="#2f7d5b" stroke-width="16"/>` +
      `<path d="M${xOf(low)} ${y}H${xOf(high)}" stroke="#111"/>` +
      `<text x="${xOf(Math.max(high, 1))}" dx="6" y="${y + 4}" font-weight="bold">${middle.toFixed(1)}×</text>`
    );
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="sans-serif" font-size="13" fill="#222">
<title>How many times faster or smaller pagedelta is than the better peer</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="24" font-weight="bold">Times faster or smaller than the better peer (median, and the middle half of the runs)</text>
${[...grid, ...rows].join("\n")}
</svg>
`;
}
