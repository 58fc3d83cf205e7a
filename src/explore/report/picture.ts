// Draws the state graph: a tree of how each state was first reached, with the other ways as faint curves.
import { shorten } from "../../internal.js";
import { type Html, html } from "../../report/html.js";
import { MultiMap } from "../graph/multi-map.js";
import type { ActionRecord, StateRecord } from "../protocol/result.js";

const NODE = { width: 236, height: 20 };
const GRID = { x: 276, y: 25 };
const LABEL_LENGTH = 37;

interface Point {
  x: number;
  y: number;
}

export function pictureOf(
  states: StateRecord[],
  actions: ActionRecord[],
  nameOf: (state: StateRecord) => string,
): Html {
  const children = new MultiMap<StateRecord>();
  for (const state of states) children.add(state.parent ?? "", state);
  const places = new Map<string, Point>();
  let rows = 0;
  const place = ({ id }: StateRecord, column: number): void => {
    places.set(id, { x: column * GRID.x + 1, y: rows * GRID.y + 1 });
    const below = children.get(id);
    for (const child of below) place(child, column + 1);
    if (below.length === 0) rows++;
  };
  for (const root of children.get("")) place(root, 0);

  const ends = (from: string, to: string): [Point, Point] => {
    const [start, end] = [places.get(from), places.get(to)] as [Point, Point];
    return [
      { x: start.x + NODE.width, y: start.y + NODE.height / 2 },
      { x: end.x, y: end.y + NODE.height / 2 },
    ];
  };
  const branches = states.flatMap(({ id, parent }) => {
    if (!parent) return [];
    const [start, end] = ends(parent, id);
    return html`<path d="M${start.x} ${start.y}H${(start.x + end.x) / 2}V${end.y}H${end.x}"/>`;
  });
  const parents = new Map(states.map(({ id, parent }) => [id, parent]));
  const others = new Set(
    actions.flatMap(({ from, to }) => (from && to && from !== to && parents.get(to) !== from ? `${from} ${to}` : [])),
  );
  const curves = [...others].map((pair) => {
    const [start, end] = ends(...(pair.split(" ") as [string, string]));
    return html`<path class="other" d="M${start.x} ${start.y}C${start.x + 60} ${start.y} ${end.x - 60} ${end.y} ${end.x} ${end.y}"/>`;
  });
  const nodes = states.map((state) => {
    const { x, y } = places.get(state.id) as Point;
    const kind = state.dialog !== undefined ? "dialog" : (state.status ?? 0) >= 400 ? "failed" : "page";
    const name = nameOf(state);
    const label = state.dialog || (name.length > LABEL_LENGTH ? `…${name.slice(1 - LABEL_LENGTH)}` : name);
    return html`<a href="#${state.id}" class="${kind}"><title>${name}</title><rect x="${x}" y="${y}" width="${NODE.width}" height="${NODE.height}" rx="4"/><text x="${x + 6}" y="${y + 14}">${shorten(label, LABEL_LENGTH)}</text></a>`;
  });
  const width = Math.max(0, ...[...places.values()].map(({ x }) => x)) + GRID.x;
  return html`<svg width="${width}" height="${rows * GRID.y}" role="group" aria-label="State graph">${curves}${branches}${nodes}</svg>`;
}
