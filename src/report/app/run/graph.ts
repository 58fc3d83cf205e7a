// The states as a tree of how each was first reached, one to a row so that it fits any width. Other ways are arcs beside it.
import type { StateRecord } from "../../../explore/protocol/result.js";
import { type Child, h } from "../dom.js";
import { hrefOf } from "../route.js";
import { local, result, stateName, states } from "./data.js";
import { firstActions, kindOf } from "./states.js";

const ROW = 40;
const GUTTER = 36;
const INDENT = { px: 16, levels: 10 };

const dot = (kind: string, x: number, y: number): HTMLElement =>
  h("g", { class: kind }, h("circle", { cx: x, cy: y, r: 5 }));

const key = (drawing: HTMLElement, meaning: string): Child =>
  h("li", h("svg", { width: 20, height: 14, "aria-hidden": "true" }, drawing), meaning);

export function graphView(): Child {
  const children = Map.groupBy(result.states, ({ parent, id }) =>
    parent !== id && states.has(parent ?? "") ? parent : undefined,
  );
  const places = new Map<string, { x: number; y: number }>();
  const place = ({ id }: StateRecord, level: number): void => {
    if (places.has(id)) return;
    places.set(id, { x: GUTTER + Math.min(level, INDENT.levels) * INDENT.px, y: places.size * ROW + 14 });
    for (const child of children.get(id) ?? []) place(child, level + 1);
  };
  for (const state of [...(children.get(undefined) ?? []), ...result.states]) place(state, 0);

  const branches = result.states.map(({ id, parent }) => {
    const [from, to] = [places.get(parent ?? ""), places.get(id)];
    return from && to && h("path", { d: `M${from.x} ${from.y}V${to.y}H${to.x}` });
  });
  const pairs = new Set(
    result.actions.flatMap(({ from, to }) =>
      from && to && from !== to && states.get(to)?.parent !== from ? `${from} ${to}` : [],
    ),
  );
  const arcs = [...pairs].map((pair) => {
    const [from, to] = pair.split(" ").map((id) => places.get(id));
    return from && to && h("path", { class: "other", d: `M${from.x} ${from.y}C0 ${from.y} 0 ${to.y} ${to.x} ${to.y}` });
  });
  const nodes = [...places].map(([id, { x, y }]) => {
    const state = states.get(id) as StateRecord;
    const action = local(firstActions.get(id)?.description ?? "the start");
    return h(
      "svg:a",
      { href: hrefOf("states", id) },
      h("rect", { x: x - 8, y: y - 13, width: "100%", height: ROW - 2 }),
      dot(kindOf(state), x, y),
      h("text", { class: "name", x: x + 12, y: y + 4 }, `${stateName(state)} `),
      h("text", { class: "action", x: x + 12, y: y + 19 }, action),
    );
  });
  const legend = [
    key(dot("page", 10, 7), "page"),
    key(dot("dialog", 10, 7), "dialog"),
    key(dot("failed", 10, 7), "error status"),
    key(h("path", { d: "M2 0V8H20" }), "first reached, by the action under its name"),
    key(h("path", { class: "other", d: "M18 1C0 1 0 13 18 13" }), "another way"),
  ];
  const frame = { width: "100%", height: places.size * ROW, role: "group", "aria-label": "State graph" };
  return [
    h("ul", { class: "legend", "aria-label": "Legend" }, legend),
    h("div", { class: "graph" }, h("svg", frame, arcs, branches, nodes)),
  ];
}
