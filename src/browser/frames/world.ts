import type { CDPSession } from "playwright-core";
import { unlessGone } from "./gone.js";

/** A protocol session with one renderer process: the page's, or that of a cross-site frame. */
export interface Channel {
  session: CDPSession;
  /** The frame at the top of what this process draws. */
  frameId: string;
}

/** An isolated world: the DOM of one frame, out of reach of the page's scripts. */
export interface World {
  channel: Channel;
  contextId: number;
  /** A handle on the frame's document in the page's own world. */
  pageDocument: string;
}

interface FrameTree {
  frame: { id: string };
  childFrames?: FrameTree[];
}

/** The frames that a session's process draws. */
export async function frameIdsOf(session: CDPSession): Promise<string[]> {
  const idsIn = ({ frame, childFrames = [] }: FrameTree): string[] => [frame.id, ...childFrames.flatMap(idsIn)];
  return idsIn((await session.send("Page.getFrameTree")).frameTree);
}

export async function createContext(session: CDPSession, frameId: string): Promise<number> {
  // Frames must not share a world. A node has one wrapper in each, so one that the parent touched
  // first would keep the parent's prototypes, and fail every `instanceof` in its own frame.
  const worldName = `pagedelta ${frameId}`;
  return (await session.send("Page.createIsolatedWorld", { frameId, worldName })).executionContextId;
}

export async function createWorld(channel: Channel, frameId: string): Promise<World> {
  const { session } = channel;
  const isTop = frameId === channel.frameId;
  const context = createContext(session, frameId);
  const [contextId, pageDocument] = await Promise.all([
    context,
    isTop ? topDocument(session) : context.then((id) => documentOf(session, id)),
  ]);
  return { channel, contextId, pageDocument };
}

async function topDocument(session: CDPSession): Promise<string> {
  return (await session.send("Runtime.evaluate", { expression: "document" })).result.objectId as string;
}

/** The page's own world of an inner frame cannot be named, but a node resolves into it by default. */
async function documentOf(session: CDPSession, contextId: number): Promise<string> {
  const { result } = await session.send("Runtime.evaluate", { expression: "document", contextId });
  const { node } = await session.send("DOM.describeNode", { objectId: result.objectId });
  return (await session.send("DOM.resolveNode", { backendNodeId: node.backendNodeId })).object.objectId as string;
}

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
