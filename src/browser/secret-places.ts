// Finds where a page draws a secret. The browser's own snapshot is asked, since no script sees into a closed shadow root.

import type { CDPSession } from "playwright-core";
import type { Rect } from "../model/actor.js";
import { rectAround } from "../model/rect.js";
import type { Masker } from "../secrets/masker.js";
import { unlessGone } from "./frames/gone.js";

const TEXT_NODE = 3;

/** A value for some of a document's nodes. Each text is an index of the snapshot's strings. */
interface Sparse {
  index: number[];
  value?: number[];
}

/** https://chromedevtools.github.io/devtools-protocol/tot/DOMSnapshot/#type-DocumentSnapshot */
interface DocumentSnapshot {
  nodes: Partial<Record<"parentIndex" | "nodeType" | "nodeValue" | "backendNodeId", number[]>> &
    Partial<Record<"inputValue" | "textValue" | "optionSelected", Sparse>> & { attributes?: number[][] };
  layout: { nodeIndex: number[]; text: number[] };
}

interface DrawnText {
  text: string;
  /** The element that it is drawn in, as the protocol names it. */
  holder: number;
  isField: boolean;
}

/** The boxes of the elements that show a secret, in the viewport of the session's top frame. */
export async function secretPlaces(session: CDPSession, masker: Masker): Promise<Rect[]> {
  const { documents, strings } = await session.send("DOMSnapshot.captureSnapshot", { computedStyles: [] });
  const holders = documents.flatMap((document) => holdersOfSecrets(drawnTexts(document, strings), masker));
  const boxes = [...new Set(holders)].map((backendNodeId) =>
    unlessGone(session.send("DOM.getContentQuads", { backendNodeId })),
  );
  return (await Promise.all(boxes)).flatMap((found) => found?.quads.map(rectAround) ?? []);
}

/** The texts are joined, since a secret may be spread over several elements or boxes. */
function holdersOfSecrets(texts: DrawnText[], masker: Masker): number[] {
  const whole = texts.map(({ text }) => text).join("");
  const isSecret = new Uint8Array(whole.length);
  for (const [start, end] of masker.placesIn(whole)) isSecret.fill(1, start, end);
  let end = 0;
  return texts.flatMap(({ text, holder, isField }) => {
    end += text.length;
    const isPart = isSecret.subarray(end - text.length, end).includes(1);
    return isPart || masker.wouldMask(text) || (isField && masker.isPassword(text)) ? holder : [];
  });
}

function drawnTexts({ nodes, layout }: DocumentSnapshot, strings: string[]): DrawnText[] {
  const { parentIndex = [], nodeType = [], nodeValue = [], backendNodeId = [], attributes = [] } = nodes;
  const stringAt = (index = -1): string => strings[index] ?? "";
  const drawn = new Set(layout.nodeIndex);
  const holderOf = (node: number): number => {
    let holder = node;
    while (holder > 0 && (nodeType[holder] === TEXT_NODE || !drawn.has(holder))) holder = parentIndex[holder] ?? 0;
    return backendNodeId[holder] ?? 0;
  };
  const attributeOf = (node: number, name: string): string => {
    const pairs = attributes[node] ?? [];
    const at = pairs.findIndex((index, place) => place % 2 === 0 && strings[index] === name);
    return at < 0 ? "" : stringAt(pairs[at + 1]);
  };
  const values = new Map(
    [nodes.inputValue, nodes.textValue].flatMap((sparse) =>
      (sparse?.index ?? []).map((node, at) => [node, stringAt(sparse?.value?.[at])] as const),
    ),
  );
  const inLayout = layout.nodeIndex.flatMap((node, at): DrawnText | [] => {
    const isField = values.has(node);
    const text = isField ? values.get(node) || attributeOf(node, "placeholder") : stringAt(layout.text[at]);
    const isDotted = isField && attributeOf(node, "type").toLowerCase() === "password";
    return text === "" || isDotted ? [] : { text, holder: holderOf(node), isField };
  });
  // A closed dropdown draws its option, whose text is the next node and has no box.
  const chosen = (nodes.optionSelected?.index ?? []).map((node) => ({
    text: stringAt(nodeValue[node + 1]),
    holder: holderOf(node),
    isField: false,
  }));
  return [...inLayout, ...chosen];
}
