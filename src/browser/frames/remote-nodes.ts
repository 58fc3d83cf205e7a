import type { CDPSession } from "playwright-core";
import { unlessGone } from "./gone.js";
import type { World } from "./world.js";

/** A DOM node in an isolated world. */
export class RemoteNode {
  constructor(readonly objectId: string) {}
}

let groups = 0;

/** Brings nodes into a world for one use. A node that is gone, or out of this frame's reach, is undefined. */
export async function withNodes<T>(
  { channel: { session }, contextId }: World,
  ids: number[],
  use: (nodes: (RemoteNode | undefined)[]) => Promise<T>,
): Promise<T> {
  const objectGroup = `pagedelta-nodes-${++groups}`;
  const resolve = async (backendNodeId: number): Promise<RemoteNode | undefined> => {
    const resolved = await unlessGone(
      session.send("DOM.resolveNode", { backendNodeId, executionContextId: contextId, objectGroup }),
    );
    const objectId = resolved?.object.objectId;
    return objectId === undefined ? undefined : new RemoteNode(objectId);
  };
  try {
    return await use(await Promise.all(ids.map(resolve)));
  } finally {
    letGo(session, objectGroup);
  }
}

export function letGo(session: CDPSession, objectGroup: string): void {
  void unlessGone(session.send("Runtime.releaseObjectGroup", { objectGroup }));
}
